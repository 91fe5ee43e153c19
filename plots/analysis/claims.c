/* Only wording is decided here. Who leads where is from ranking.h, and the laws from fit.h.
 * tests/cli/test_claims.py reads these sentences back, and holds each against its rows. */
#include "plots/analysis/claims.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/number.h"
#include "plots/analysis/fit.h"

enum { MOST_CLAUSES = 5 }; /* a sentence with more is a table, and the report has that */

/* A second buffer, or a wider integer, doubles memory. Only a larger ratio is news. */
static const double NOTABLE_MEMORY_RATIO = 3;

static const char *name_of(const wb_panel *panel, const wb_row *row) {
    return wb_panel_series(panel, row->series)->name;
}

static const char *names_of(const wb_panel *panel, const wb_series_list *list) {
    wb_strings names = {0};
    for (size_t i = 0; i < list->count; i++)
        WB_APPEND(names, wb_panel_series(panel, list->items[i])->name);
    return wb_list_text(&names);
}

static const char *span_of(const wb_panel *panel, size_t first, size_t last) {
    if (first == last)
        return wb_panel_at_point(panel, first);
    return wb_sprintf(" from %s to %s", wb_panel_point_name(panel, first),
                      wb_panel_point_value(panel, last));
}

const char *wb_crossover_value(const wb_panel *panel, const wb_crossover *crossover, bool *exact) {
    const bool whole = panel->sweep->dimensions.items[panel->dimension].whole;
    const wb_interval at = crossover->at;
    /* The whole number below may as well be the first, if the interval reaches it. */
    const double next = at.low <= floor(at.value) ? round(at.value) : ceil(at.value);
    const double first = whole ? fmax(next, crossover->last_below + 1) : at.value;
    const double rough = strtod(wb_sprintf("%.2g", first), NULL);
    *exact = whole && !crossover->gradual &&
             fmax(ceil(at.low), crossover->last_below + 1) >= ceil(at.high);
    const bool rounds = !*exact && crossover->last_below < rough && rough <= crossover->first_above;
    return wb_number_text(rounds ? rough : fmin(first, crossover->first_above));
}

static const char *from_crossover(const wb_panel *panel, const wb_crossover *crossover) {
    bool exact = false;
    const char *value = wb_crossover_value(panel, crossover, &exact);
    if (exact || !wb_is_vague(crossover))
        return wb_sprintf(" from %s%s = %s", exact ? "" : "about ", panel->parameter, value);
    return wb_sprintf(" from somewhere between %s = %s and %s", panel->parameter,
                      wb_number_text(crossover->last_below),
                      wb_number_text(crossover->first_above));
}

static const char *ties_of(const wb_panel *panel, const wb_lead *lead) {
    const size_t points = lead->last - lead->first + 1;
    if (lead->by_seed)
        return wb_sprintf(" (the winner depends on the seed%s%s)",
                          lead->ties > 0 ? ", and may be " : "", names_of(panel, &lead->tied));
    if (lead->behind > 1)
        return wb_sprintf(" (%s is ever clearly behind by over %.0f%%)",
                          lead->leaders.count == 2 ? "neither" : "none",
                          ceil(100 * (lead->behind - 1)));
    if (lead->ties == 0)
        return "";
    const char *where = span_of(panel, lead->first_tie, lead->last_tie);
    if (lead->ties < lead->last_tie - lead->first_tie + 1)
        where = wb_sprintf(" at %zu of its %zu points", lead->ties, points);
    else if (lead->ties == points && points > 1)
        where = " throughout";
    const char *who =
        lead->tied.count == 1 || lead->ties == 1 ? names_of(panel, &lead->tied) : "others";
    if (lead->tied.count == 2 && lead->ties > 1)
        who = wb_sprintf("%s or %s", wb_panel_series(panel, lead->tied.items[0])->name,
                         wb_panel_series(panel, lead->tied.items[1])->name);
    return wb_sprintf(" (level with %s%s)", who, where);
}

static const char *verb_of(const wb_lead *lead, bool first) {
    if (lead->behind > 1 || (lead->by_seed && lead->leaders.count > 1))
        return " share the lead";
    if (lead->leaders.count == 1)
        return first ? " is fastest" : "";
    if (lead->even)
        return " are level";
    return first ? " are level and fastest" : " together";
}

/* A stretch that ends at a crossover runs up to that, so only the next one names it. */
static const char *extent_of(const wb_panel *panel, const wb_lead *lead, bool open_ended) {
    const char *span = span_of(panel, lead->first, lead->last);
    if (lead->crossed)
        span = wb_sprintf(
            "%s%s", from_crossover(panel, &lead->crossover),
            open_ended ? "" : wb_sprintf(" up to %s", wb_panel_point_value(panel, lead->last)));
    else if (open_ended)
        span = wb_sprintf(" from %s", wb_panel_point_name(panel, lead->first));
    return wb_sprintf("%s%s%s", span, ties_of(panel, lead),
                      lead->unverified && !*panel->sweep->imported ? ", by unverified times" : "");
}

const char *wb_claim_leads(const wb_panel *panel, wb_leads leads) {
    if (leads.count > MOST_CLAUSES) {
        wb_lead last = leads.items[leads.count - 1];
        last.crossed = false;
        return wb_sprintf("%s%s%s, after %zu other leads", names_of(panel, &last.leaders),
                          verb_of(&last, true), extent_of(panel, &last, false), leads.count - 1);
    }
    wb_buffer out = {0};
    for (const wb_lead *lead = leads.items; lead < leads.items + leads.count; lead++) {
        const wb_lead *before = lead > leads.items ? lead - 1 : NULL;
        const char *names = names_of(panel, &lead->leaders);
        if (before && strcmp(names, names_of(panel, &before->leaders)) == 0 &&
            strcmp(verb_of(lead, true), verb_of(before, true)) == 0)
            wb_buffer_printf(&out, ", and"); /* after points at which nothing could be compared */
        else
            wb_buffer_printf(&out, "%s%s%s", before ? "; then " : "", names,
                             verb_of(lead, !before || before->even));
        wb_buffer_printf(
            &out, "%s",
            extent_of(panel, lead, lead + 1 < leads.items + leads.count && lead[1].crossed));
    }
    return wb_buffer_keep(&out);
}

static const char *seconds_of(const wb_row *row) {
    const char *median = wb_sprintf("%s", wb_seconds_label(row->seconds.value).text);
    if (row->seed_count == 0)
        return median;
    return wb_sprintf("%s (%s to %s over the seeds)", median,
                      wb_seconds_label(row->seconds.low).text,
                      wb_seconds_label(row->seconds.high).text);
}

const char *wb_claim_winners(const wb_panel *panel, wb_leads leads) {
    const wb_lead *lead = leads.items;
    if (panel->points > 1 && leads.count == 1 && lead->first == 0 &&
        lead->last + 1 == panel->points && lead->ties == 0 && lead->behind <= 1)
        return wb_sprintf("%s%s for each %s", names_of(panel, &lead->leaders), verb_of(lead, true),
                          panel->parameter);
    wb_buffer out = {0};
    for (size_t point = 0, told = 0; point < panel->points && told < MOST_CLAUSES; point++) {
        const wb_series_list front = wb_front_at(panel, point, WB_AMONG_ALL);
        const wb_winner winner = wb_winner_at(panel, point, WB_AMONG_ALL);
        if (winner.next && front.count > 0)
            wb_buffer_printf(&out, "%s%s %s%s%s", told++ ? "; " : "", names_of(panel, &front),
                             front.count > 1 ? "are level and fastest" : "is fastest",
                             wb_panel_at_point(panel, point),
                             front.count > 1
                                 ? ""
                                 : wb_sprintf(", in %s", seconds_of(wb_panel_cell(
                                                             panel, front.items[0], point))));
    }
    return wb_buffer_keep(&out);
}

const char *wb_claim_times(const wb_panel *panel) {
    const wb_row *first = NULL, *last = NULL;
    size_t first_point = 0, last_point = 0;
    for (size_t s = 0; s < panel->sweep->series.count && !first; s++)
        for (size_t point = 0; point < panel->points; point++)
            if (wb_panel_timed(panel, s, point)) {
                last = wb_panel_cell(panel, s, point);
                last_point = point;
                first_point = first ? first_point : point;
                first = first ? first : last;
            }
    if (!first)
        return "";
    const char *end = first == last ? ""
                                    : wb_sprintf(", and %s%s", seconds_of(last),
                                                 wb_panel_at_point(panel, last_point));
    return wb_sprintf(
        "%s takes %s%s%s%s", name_of(panel, first), seconds_of(first),
        wb_panel_at_point(panel, first_point), end,
        panel->sweep->series.count > 1 ? "; no other code has a result on the same instance" : "");
}

static const char *ratio_claim(const wb_panel *panel, const wb_row *faster, const wb_row *slower,
                               const char *who, size_t point) {
    if (!wb_beats(faster, slower))
        return "";
    return wb_sprintf("%s is %s times as fast as %s, %s%s", name_of(panel, faster),
                      wb_rough_text(slower->seconds.value / faster->seconds.value),
                      name_of(panel, slower), who, wb_panel_at_point(panel, point));
}

/* Each at the last point where both have a time. */
const char *wb_claim_margin(const wb_panel *panel) {
    for (size_t point = panel->points; point-- > 0;) {
        const wb_row *plain = wb_winner_at(panel, point, WB_AMONG_PLAIN).row,
                     *tuned = wb_winner_at(panel, point, WB_AMONG_TUNED).row;
        if (plain && tuned)
            return ratio_claim(panel, tuned, plain, "the best plain algorithm", point);
    }
    for (size_t point = panel->points; point-- > 0;) {
        const wb_winner winner = wb_winner_at(panel, point, WB_AMONG_ALL);
        if (winner.next && wb_row_timed(winner.next))
            return ratio_claim(panel, winner.row, winner.next, "the next best", point);
    }
    return "";
}

/* Series of which the same is to be said, in the order of the first of each. */
typedef struct {
    wb_strings sayings;
    WB_ARRAY(wb_series_list) series;
} groups;

static void add_to_group(groups *all, const char *saying, size_t series) {
    const size_t place = wb_strings_intern(&all->sayings, saying);
    if (place == all->series.count)
        WB_APPEND(all->series, (wb_series_list){0});
    WB_APPEND(all->series.items[place], series);
}

static const char *law_in_words(wb_fit fit, const char *parameter) {
    const char *text = wb_law_text(fit, parameter);
    if (fit.model == WB_POWER && strcmp(text, parameter) == 0)
        return "linear";
    return fit.model == WB_LOG ? "logarithmic" : text;
}

const char *wb_claim_laws(const wb_panel *panel) {
    groups laws = {0};
    wb_fit *fits = wb_keep(panel->sweep->series.count, sizeof *fits);
    for (size_t s = 0; s < panel->sweep->series.count && wb_panel_has_growth(panel); s++) {
        fits[s] = wb_fit_series(panel, s);
        if (fits[s].good && wb_panel_series(panel, s)->kind != WB_SERIES_AUTO)
            add_to_group(&laws, law_in_words(fits[s], panel->parameter), s);
    }
    wb_buffer out = {0};
    for (size_t i = 0; i < WB_MIN(laws.sayings.count, MOST_CLAUSES); i++) {
        /* Those of one law are named together where their ranges overlap. */
        const wb_series_list *all = &laws.series.items[i];
        wb_series_list named = {0};
        double from = 0, to = INFINITY;
        for (size_t j = 0; j < all->count; j++) {
            const wb_fit fit = fits[all->items[j]];
            if (fmax(from, fit.from) >= fmin(to, fit.to))
                continue;
            from = fmax(from, fit.from);
            to = fmin(to, fit.to);
            WB_APPEND(named, all->items[j]);
        }
        wb_buffer_printf(&out, "%s about %s for %s (%s = %s to %s)", i ? ";" : "Growth is",
                         laws.sayings.items[i], names_of(panel, &named), panel->parameter,
                         wb_number_text(from), wb_number_text(to));
    }
    return wb_buffer_keep(&out);
}

/* Of those that are at a limit from some point on, and at this kind there. */
static void add_limit(wb_buffer *out, const wb_panel *panel, bool of_time) {
    groups stops = {0};
    for (size_t s = 0; s < panel->sweep->series.count; s++) {
        size_t first = panel->points;
        while (first > 0 && wb_panel_cell(panel, s, first - 1) &&
               wb_outcomes[wb_panel_cell(panel, s, first - 1)->outcome].at_limit)
            first--;
        if (first < panel->points && wb_row_too_slow(wb_panel_cell(panel, s, first)) == of_time)
            add_to_group(&stops, wb_panel_point_name(panel, first), s);
    }
    if (stops.sayings.count > 0)
        wb_buffer_printf(out, "%s %s limit stops ", out->length ? "; the" : "The",
                         of_time ? "time" : "memory");
    for (size_t i = 0; i < WB_MIN(stops.sayings.count, MOST_CLAUSES); i++)
        wb_buffer_printf(out, "%s%s from %s", i ? ", " : "",
                         names_of(panel, &stops.series.items[i]), stops.sayings.items[i]);
}

const char *wb_claim_limits(const wb_panel *panel) {
    wb_buffer out = {0};
    if (wb_panel_has_curves(panel)) {
        add_limit(&out, panel, true);
        add_limit(&out, panel, false);
    }
    return wb_buffer_keep(&out);
}

typedef struct {
    const wb_row *least, *most;
    size_t point;
    double ratio; /* 0 if no row has any memory */
} memory_range;

/* Meters count different things, so only rows with the first one's meter are compared. */
static memory_range memory_range_at(const wb_panel *panel, size_t point) {
    memory_range range = {.point = point};
    for (size_t s = 0; s < panel->sweep->series.count; s++) {
        const wb_row *row = wb_contender(panel, s, point, WB_AMONG_ALL);
        if (!row || !(row->peak_bytes > 0) ||
            (range.most && strcmp(row->meter, range.most->meter) != 0))
            continue;
        if (!range.most || row->peak_bytes > range.most->peak_bytes)
            range.most = row;
        if (!range.least || row->peak_bytes < range.least->peak_bytes)
            range.least = row;
        range.ratio = range.most->peak_bytes / range.least->peak_bytes;
    }
    return range;
}

const char *wb_claim_memory(const wb_panel *panel) {
    memory_range widest = {0};
    for (size_t point = 0; point < panel->points; point++) {
        const memory_range range = memory_range_at(panel, point);
        if (range.ratio > widest.ratio)
            widest = range;
    }
    if (!widest.most || widest.ratio < NOTABLE_MEMORY_RATIO)
        return "";
    return wb_sprintf("%s needs %s times the memory of %s%s (%s against %s)",
                      name_of(panel, widest.most), wb_rough_text(widest.ratio),
                      name_of(panel, widest.least), wb_panel_at_point(panel, widest.point),
                      wb_bytes_label(widest.most->peak_bytes).text,
                      wb_bytes_label(widest.least->peak_bytes).text);
}
