/* A sentence for a slide has at most three clauses and three names. The longest stretches get the
 * clauses, the table has the rest, and a group of leaders that would need more names is counted. */
#include <math.h>
#include <string.h>

#include "plots/analysis/claims.h"
#include "plots/analysis/phrases.h"

enum { MOST_CLAUSES = 3, MOST_NAMES = 3 };

static const char ELSEWHERE[] = "; the table has the rest";

typedef struct {
    wb_series_list leaders;
    size_t index; /* among all that could have been told */
    const char *subject;
    bool named; /* or else only counted */
} clause;
typedef WB_ARRAY(clause) clauses;

/* The places of the greatest weights, ascending. Of equal ones, it takes the later. */
static clauses heaviest(const size_t *weights, size_t count) {
    bool *taken = wb_keep(count, sizeof *taken);
    for (size_t round = 0; round < WB_MIN(count, MOST_CLAUSES); round++) {
        size_t best = SIZE_MAX;
        for (size_t i = 0; i < count; i++)
            best = !taken[i] && (best == SIZE_MAX || weights[i] >= weights[best]) ? i : best;
        taken[best] = true;
    }
    clauses chosen = {0};
    for (size_t i = 0; i < count; i++)
        if (taken[i])
            WB_APPEND(chosen, ((clause){.index = i}));
    return chosen;
}

/* Lone leaders get their names first. */
static void name_subjects(const wb_panel *panel, clauses all) {
    wb_strings named = {0};
    for (size_t size = 1; size <= MOST_NAMES; size++)
        for (clause *each = all.items; each < all.items + all.count; each++) {
            const size_t before = named.count;
            for (size_t i = 0; i < size && each->leaders.count == size; i++)
                wb_strings_intern(&named, wb_panel_series(panel, each->leaders.items[i])->name);
            if (named.count > MOST_NAMES)
                named.count = before;
            else if (each->leaders.count == size)
                each->subject = wb_series_text(panel, &each->leaders);
        }
    for (clause *each = all.items; each < all.items + all.count; each++)
        if (!(each->named = each->subject))
            each->subject = wb_sprintf("%zu algorithms", each->leaders.count);
}

static const char *verb_of(const wb_lead *lead, bool alone) {
    if (lead->leaders.count == 1)
        return alone ? " is fastest" : " leads";
    if (lead->behind > 1 || lead->by_seed || !alone)
        return " share the lead";
    return lead->even ? " are level" : " are level and fastest";
}

/* Where `next` takes over from the clause before it, or NaN if no one value tells that. */
static double takeover(const wb_panel *panel, wb_leads leads, const clause *next, bool *exact) {
    const wb_lead *lead = &leads.items[next->index];
    if (!lead->crossed || next[-1].index + 1 != next->index)
        return NAN;
    const double value = wb_crossover_value(panel, &lead->crossover, exact);
    return *exact || !wb_is_vague(&lead->crossover) ? value : NAN;
}

static const char *extent_of(const wb_panel *panel, wb_leads leads, clauses all, size_t i) {
    const wb_lead *lead = &leads.items[all.items[i].index];
    const char *name = panel->parameter;
    bool exact_start = false, exact_end = false;
    const double start = i > 0 ? takeover(panel, leads, &all.items[i], &exact_start) : NAN,
                 end = i + 1 < all.count ? takeover(panel, leads, &all.items[i + 1], &exact_end)
                                         : NAN;
    const char *from =
                   isnan(start) ? wb_panel_point_value(panel, lead->first) : wb_number_text(start),
               *to = isnan(end) ? wb_panel_point_value(panel, lead->last)
                                : wb_number_text(end - exact_end);
    const bool rough_start = !isnan(start) && !exact_start, rough_end = !isnan(end) && !exact_end;
    if (!rough_start && !rough_end && strcmp(from, to) == 0)
        return wb_sprintf(" at %s = %s", name, to);
    if (rough_start && !rough_end)
        return wb_sprintf(" from there to %s = %s", name, to);
    if (rough_start || (lead->first == 0 && all.count > 1))
        return wb_sprintf(" up to %s %s %s", name, rough_end ? "≈" : "=", to);
    return wb_sprintf(" from %s = %s to %s%s", name, from, rough_end ? "about " : "", to);
}

const char *wb_claim_leads(const wb_panel *panel, wb_leads leads) {
    size_t *lengths = wb_keep(leads.count, sizeof *lengths);
    for (size_t i = 0; i < leads.count; i++) /* the largest instances matter most */
        lengths[i] = i + 1 < leads.count ? leads.items[i].last - leads.items[i].first : SIZE_MAX;
    const clauses all = heaviest(lengths, leads.count);
    for (size_t i = 0; i < all.count; i++)
        all.items[i].leaders = leads.items[all.items[i].index].leaders;
    name_subjects(panel, all);
    wb_buffer out = {0};
    const char *verb = "";
    bool unverified = false, by_seed = false;
    for (size_t i = 0; i < all.count; i++) {
        const wb_lead *lead = &leads.items[all.items[i].index];
        const char *earlier = verb, *link = i + 1 < all.count ? ", " : ", and ";
        verb = verb_of(lead, leads.count == 1);
        const clause *told = &all.items[i];
        const bool same_verb = strcmp(verb, earlier) == 0,
                   again = same_verb && told->named && strcmp(told->subject, told[-1].subject) == 0;
        wb_buffer_printf(&out, "%s%s%s%s", i ? link : "", again ? "again" : told->subject,
                         again || (same_verb && lead->leaders.count == 1) ? "" : verb,
                         extent_of(panel, leads, all, i));
        unverified |= lead->unverified && !*panel->sweep->imported;
        by_seed |= lead->by_seed;
    }
    wb_buffer_printf(&out, "%s%s%s", by_seed ? " (the winner depends on the seed)" : "",
                     unverified ? ", by unverified times" : "",
                     all.count < leads.count ? ELSEWHERE : "");
    return wb_buffer_keep(&out);
}

/* The points, by who is in front there; and a clause for each of the largest groups. */
static clauses group_points(const wb_panel *panel, wb_groups *groups) {
    for (size_t point = 0; point < panel->points; point++) {
        const wb_series_list front = wb_front_at(panel, point, WB_AMONG_ALL);
        wb_buffer key = {0};
        for (size_t i = 0; i < front.count; i++)
            wb_buffer_printf(&key, "%zu ", front.items[i]);
        const char *saying = wb_buffer_keep(&key);
        if (front.count > 0 && wb_winner_at(panel, point, WB_AMONG_ALL).next)
            wb_add_to_group(groups, saying, point);
    }
    size_t *sizes = wb_keep(groups->members.count, sizeof *sizes);
    for (size_t i = 0; i < groups->members.count; i++)
        sizes[i] = groups->members.items[i].count;
    const clauses all = heaviest(sizes, groups->members.count);
    for (clause *each = all.items; each < all.items + all.count; each++)
        each->leaders =
            wb_front_at(panel, groups->members.items[each->index].items[0], WB_AMONG_ALL);
    name_subjects(panel, all);
    return all;
}

static const char *subject_and_verb(const clause *told) {
    return wb_sprintf("%s %s", told->subject,
                      told->leaders.count > 1 ? "are level and fastest" : "is fastest");
}

static const char *caveat_of(const wb_panel *panel, const clause *told, wb_series_list points) {
    bool unverified = false;
    for (size_t i = 0; i < told->leaders.count; i++)
        for (size_t p = 0; p < points.count; p++)
            unverified |= wb_panel_cell(panel, told->leaders.items[i], points.items[p])->outcome ==
                          WB_UNVERIFIED;
    return unverified && !*panel->sweep->imported ? ", by unverified times" : "";
}

const char *wb_claim_winners(const wb_panel *panel, wb_leads leads) {
    wb_groups groups = {0};
    const clauses all = group_points(panel, &groups);
    if (panel->points > 1 && leads.count == 1 && all.count == 1 &&
        groups.members.items->count == panel->points)
        return wb_sprintf("%s%s for each %s%s", all.items->subject, verb_of(leads.items, true),
                          panel->parameter, caveat_of(panel, all.items, groups.members.items[0]));
    wb_buffer out = {0};
    for (const clause *each = all.items; each < all.items + all.count; each++) {
        const wb_series_list points = groups.members.items[each->index];
        wb_strings values = {0};
        for (size_t i = 0; i < points.count; i++)
            WB_APPEND(values, wb_panel_point_value(panel, points.items[i]));
        wb_buffer_printf(&out, "%s%s", out.length ? "; " : "", subject_and_verb(each));
        if (*panel->parameter)
            wb_buffer_printf(&out, " at %s = %s", panel->parameter, wb_list_text(&values));
        if (points.count == 1 && each->leaders.count == 1)
            wb_buffer_printf(
                &out, ", in %s",
                wb_time_text(panel, wb_panel_cell(panel, each->leaders.items[0], points.items[0]),
                             points.items[0]));
        wb_buffer_printf(&out, "%s", caveat_of(panel, each, points));
    }
    wb_buffer_printf(&out, "%s", all.count < groups.members.count ? ELSEWHERE : "");
    return wb_buffer_keep(&out);
}

const char *wb_claim_files(const wb_panel *panel) {
    wb_groups groups = {0};
    const clauses all = group_points(panel, &groups);
    wb_buffer out = {0};
    for (const clause *each = all.items; each < all.items + all.count; each++) {
        const size_t files = groups.members.items[each->index].count;
        wb_buffer_printf(&out, "%s%s on %s", out.length ? "; " : "", subject_and_verb(each),
                         files == panel->points ? "each" : wb_sprintf("%zu", files));
        if (each == all.items)
            wb_buffer_printf(&out, " of the %zu files", panel->points);
        wb_buffer_printf(&out, "%s", caveat_of(panel, each, groups.members.items[each->index]));
    }
    return wb_buffer_keep(&out);
}
