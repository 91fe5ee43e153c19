/* The front at a point is the contenders that nothing beats there. A stretch goes on for as long as
 * some of them have been in every front, so two that are level do not trade places by noise, and a
 * claim about a stretch holds at each of its points. Stretches whose leaders are never far apart
 * are then joined, since a disturbed timing or two can make those. */
#include "plots/analysis/ranking.h"

#include <math.h>
#include <string.h>

/* Leaders that are never beaten by more than this ratio share the lead. */
static const double NEAR_RATIO = 1.25;

static bool is_among(const wb_panel *panel, size_t series, wb_among among) {
    return among == WB_AMONG_ALL ||
           wb_panel_series(panel, series)->kind ==
               (among == WB_AMONG_PLAIN ? WB_SERIES_PLAIN : WB_SERIES_TUNED);
}

/* Lower is better, among rows of the same code. */
static size_t right_to_name(const wb_panel *panel, const wb_row *row) {
    const wb_series *series = wb_panel_series(panel, row->series);
    if (strcmp(series->name, row->code) == 0)
        return 0;
    return 1 + row->series + (series->kind == WB_SERIES_AUTO ? panel->sweep->series.count : 0);
}

const wb_row *wb_contender(const wb_panel *panel, size_t series, size_t point, wb_among among) {
    const wb_row *row = wb_panel_timed(panel, series, point);
    if (!row || !is_among(panel, series, among))
        return NULL;
    const size_t right = right_to_name(panel, row);
    for (size_t s = 0; right > 0 && s < panel->sweep->series.count; s++) {
        const wb_row *other = wb_panel_timed(panel, s, point);
        if (other && strcmp(other->code, row->code) == 0 && right_to_name(panel, other) < right)
            return NULL;
    }
    return row;
}

static const wb_row *rival_at(const wb_panel *panel, size_t series, size_t point, wb_among among) {
    return is_among(panel, series, among) ? wb_panel_cell(panel, series, point) : NULL;
}

static bool is_in_front(const wb_panel *panel, size_t series, size_t point, wb_among among) {
    const wb_row *row = wb_contender(panel, series, point, among);
    for (size_t s = 0; row && s < panel->sweep->series.count; s++)
        if (wb_beats(rival_at(panel, s, point, among), row))
            return false;
    return row;
}

wb_series_list wb_front_at(const wb_panel *panel, size_t point, wb_among among) {
    wb_series_list front = {0};
    for (size_t s = 0; s < panel->sweep->series.count; s++)
        if (is_in_front(panel, s, point, among))
            WB_APPEND(front, s);
    return front;
}

wb_winner wb_winner_at(const wb_panel *panel, size_t point, wb_among among) {
    wb_winner winner = {0};
    for (size_t s = 0; s < panel->sweep->series.count; s++) {
        const wb_row *row = wb_contender(panel, s, point, among);
        if (row && (!winner.row || row->seconds.value < winner.row->seconds.value))
            winner.row = row;
    }
    bool level = false;
    for (size_t s = 0; winner.row && s < panel->sweep->series.count; s++) {
        const wb_row *row = rival_at(panel, s, point, among), *next = winner.next;
        if (!row || !(wb_row_timed(row) || wb_row_too_slow(row)) ||
            strcmp(row->code, winner.row->code) == 0)
            continue;
        level |= !wb_beats(winner.row, row);
        if (wb_row_timed(row) && !wb_contender(panel, s, point, among))
            continue;
        if (!next || !wb_row_timed(next) ||
            (wb_row_timed(row) && row->seconds.value < next->seconds.value))
            winner.next = row;
    }
    winner.clear = winner.next && !level;
    return winner;
}

static bool has(const wb_series_list *list, size_t series) {
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == series)
            return true;
    return false;
}

/* Leaves those that are in the front at `point`. False, and no change, if there are none. */
static bool narrow(const wb_panel *panel, size_t point, wb_among among, wb_series_list *leaders) {
    size_t kept = 0;
    for (size_t i = 0; i < leaders->count; i++)
        if (is_in_front(panel, leaders->items[i], point, among))
            leaders->items[kept++] = leaders->items[i];
    leaders->count = kept > 0 ? kept : leaders->count;
    return kept > 0;
}

/* The largest ratio by which one of them is beaten there; infinite if one is no contender. */
static double furthest_behind(const wb_panel *panel, wb_among among, const wb_series_list *leaders,
                              size_t first, size_t last) {
    double behind = 0;
    for (size_t point = first; point <= last && behind <= NEAR_RATIO; point++)
        for (size_t i = 0; i < leaders->count; i++) {
            const wb_row *row = wb_contender(panel, leaders->items[i], point, among);
            if (!row)
                return INFINITY;
            for (size_t s = 0; s < panel->sweep->series.count; s++)
                if (wb_beats(rival_at(panel, s, point, among), row))
                    behind = fmax(behind, row->seconds.value /
                                              wb_panel_cell(panel, s, point)->seconds.value);
        }
    return behind;
}

/* False, and no change, unless the leaders of each stay near the front in the other. */
static bool join(const wb_panel *panel, wb_among among, wb_lead *lead, const wb_lead *next) {
    wb_series_list newcomers = {0};
    for (size_t i = 0; i < next->leaders.count; i++)
        if (!has(&lead->leaders, next->leaders.items[i]))
            WB_APPEND(newcomers, next->leaders.items[i]);
    const double behind = fmax(
        furthest_behind(panel, among, &lead->leaders, next->first, next->last),
        newcomers.count > 0 ? furthest_behind(panel, among, &newcomers, lead->first, lead->last)
                            : 0);
    if (lead->last + 1 != next->first || behind > NEAR_RATIO)
        return false;
    for (size_t i = 0; i < newcomers.count; i++)
        WB_APPEND(lead->leaders, newcomers.items[i]);
    lead->last = next->last;
    lead->behind = fmax(lead->behind, behind);
    return true;
}

/* One that is in the front at most points, and near it at the others, shares the lead too. This
 * also puts the leaders in their order. */
static void admit_near(const wb_panel *panel, wb_among among, wb_lead *lead) {
    wb_series_list leaders = {0};
    for (size_t s = 0; s < panel->sweep->series.count; s++) {
        size_t fronts = 0;
        for (size_t point = lead->first; point <= lead->last; point++)
            fronts += is_in_front(panel, s, point, among);
        const bool mostly = 3 * fronts >= 2 * (lead->last - lead->first + 1);
        const double behind = mostly ? furthest_behind(panel, among, &(wb_series_list){&s, 1},
                                                       lead->first, lead->last)
                                     : INFINITY;
        if (behind <= NEAR_RATIO)
            lead->behind = fmax(lead->behind, behind);
        if (behind <= NEAR_RATIO || has(&lead->leaders, s))
            WB_APPEND(leaders, s);
    }
    lead->leaders = leaders;
}

static bool is_unverified(const wb_panel *panel, const wb_series_list *leaders, size_t point) {
    bool any = false;
    for (size_t i = 0; i < leaders->count; i++)
        any |= wb_panel_cell(panel, leaders->items[i], point)->outcome != WB_VERIFIED;
    return any;
}

/* The new leaders must all be in the front from there on, or the sentence would overreach. A vague
 * crossover with points inside it says less than those points do. */
static void find_takeover(const wb_panel *panel, wb_among among, const wb_lead *before,
                          wb_lead *lead) {
    wb_crossovers found = {0};
    wb_find_crossovers(panel, before->leaders.items[0], lead->leaders.items[0], &found);
    for (size_t i = 0; i < found.count && before->last + 1 == lead->first; i++) {
        const wb_crossover *c = &found.items[i];
        bool holds = c->faster_above == lead->leaders.items[0] &&
                     c->last_below >= panel->x[before->first] &&
                     c->first_above == panel->x[lead->first];
        for (size_t point = before->last; holds && panel->x[point] > c->last_below; point--)
            for (size_t l = 0; l < lead->leaders.count; l++)
                holds &=
                    !wb_is_vague(c) && is_in_front(panel, lead->leaders.items[l], point, among);
        if (holds) {
            lead->crossed = true;
            lead->crossover = *c;
            for (size_t point = before->last; panel->x[point] > c->last_below; point--)
                lead->unverified |= is_unverified(panel, &lead->leaders, point);
        }
    }
}

static bool differ_by_seed(const wb_row *a, const wb_row *b) {
    static const double FAR = 2;
    bool differ = false;
    for (size_t i = 0; i < a->seed_count; i++)
        if (wb_beats(a->seeds[i], b->seeds[i]) || wb_beats(b->seeds[i], a->seeds[i]))
            differ |= fabs(log(a->seeds[i]->seconds.value / b->seeds[i]->seconds.value)) > log(FAR);
    return differ;
}

static void describe_company(const wb_panel *panel, wb_among among, wb_lead *lead) {
    lead->even = true;
    for (size_t point = lead->first; point <= lead->last; point++) {

        lead->unverified |= is_unverified(panel, &lead->leaders, point);
        for (size_t s = 0; s < panel->sweep->series.count; s++) {
            const wb_row *row = rival_at(panel, s, point, among);
            const bool leads = has(&lead->leaders, s), front = is_in_front(panel, s, point, among);
            lead->even &=
                front || !(wb_contender(panel, s, point, among) || (row && wb_row_too_slow(row)));
            for (size_t i = 0; front && i < lead->leaders.count; i++)
                lead->by_seed |=
                    differ_by_seed(row, wb_panel_cell(panel, lead->leaders.items[i], point));
            lead->tied |= front && !leads;
        }
    }
}

wb_leads wb_find_leads(const wb_panel *panel, wb_among among) {
    enum { MOST_TAKEOVERS = 12 }; /* each takes a pass over the panel, and more are never told */
    wb_leads leads = {0};
    for (size_t point = 0; point < panel->points; point++) {
        wb_lead *current = leads.count ? &leads.items[leads.count - 1] : NULL;
        if (!wb_winner_at(panel, point, among).next)
            continue;
        if (current && current->last + 1 == point &&
            narrow(panel, point, among, &current->leaders)) {
            current->last = point;
            continue;
        }
        const wb_lead lead = {wb_front_at(panel, point, among), point, .last = point};
        if (lead.leaders.count > 0)
            WB_APPEND(leads, lead);
    }
    size_t kept = 0;
    for (size_t i = 0; i < leads.count; i++)
        if (kept == 0 || !join(panel, among, &leads.items[kept - 1], &leads.items[i]))
            leads.items[kept++] = leads.items[i];
    leads.count = kept;
    for (size_t i = 0; i < leads.count; i++)
        admit_near(panel, among, &leads.items[i]);
    for (size_t i = 1;
         i < leads.count && leads.count <= MOST_TAKEOVERS && wb_panel_has_curves(panel); i++)
        find_takeover(panel, among, &leads.items[i - 1], &leads.items[i]);
    for (size_t i = 0; i < leads.count; i++)
        describe_company(panel, among, &leads.items[i]);
    return leads;
}
