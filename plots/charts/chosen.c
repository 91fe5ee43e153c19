/* Each thing to show gets a frame for each panel of the sweep. If that makes too many, only the
 * last panel is shown, which is the largest. */
#include "plots/charts/chosen.h"

#include <string.h>

#include "plots/charts/kinds.h"

enum { MOST_FRAMES = 4 };

enum { WINNERS = WB_PER_ITEM + 1, COMMITS, SHOWS };

static const char *word_of(size_t show) {
    return show < WINNERS ? wb_quantity_words[show] : show == WINNERS ? "winners" : "commits";
}

static wb_status parse_show(const char *word, size_t *show, wb_error *error) {
    wb_strings words = {0};
    for (size_t i = 0; i < SHOWS; i++)
        WB_APPEND(words, word_of(i));
    *show = wb_strings_find(&words, word);
    if (*show < SHOWS)
        return WB_OK;
    wb_error_unknown(error, "--show", word, words.items, words.count);
    return WB_BAD_INPUT;
}

static size_t most_telling(const wb_sweep_data *sweep) {
    const size_t upward = wb_main_dimension(sweep, wb_main_dimension(sweep, WB_NO_DIMENSION));
    if (wb_commit_ranges_of(sweep).count > 0)
        return COMMITS;
    const bool grid =
        upward != WB_NO_DIMENSION && sweep->dimensions.items[upward].values.count > MOST_FRAMES;
    return grid && sweep->series.count > 1 ? WINNERS : WB_TIME;
}

/* Frames of one quantity have one scale, so that they can be compared. Speed-ups may each have
 * another baseline. */
static const wb_axis *shared_axis(const wb_panel *first, const wb_panel *end, size_t show) {
    if (show >= WINNERS || show == WB_SPEEDUP)
        return NULL;
    const wb_quantity quantity = {.kind = (wb_quantity_kind)show};
    wb_axis *axis = wb_keep(1, sizeof *axis);
    axis->unit = wb_quantity_unit(quantity);
    for (const wb_panel *panel = first; panel < end; panel++)
        for (size_t i = 0; i < panel->points * panel->sweep->series.count; i++) {
            const wb_interval value =
                wb_quantity_at(panel, quantity, i / panel->points, i % panel->points);
            wb_axis_include(axis, value.low);
            wb_axis_include(axis, value.high);
        }
    return axis;
}

static wb_status add_frame(wb_frames *frames, const wb_panel *panel, size_t show,
                           const wb_axis *shared, const char *baseline, wb_error *error) {
    const wb_commit_ranges ranges = wb_commit_ranges_of(panel->sweep);
    wb_quantity quantity = {.kind = (wb_quantity_kind)WB_MIN(show, WB_PER_ITEM), .shared = shared};
    if (show == COMMITS && ranges.count == 0)
        return WB_FAIL(error, WB_BAD_INPUT,
                       "commits needs a run of a range, such as mine.c@v1..HEAD");
    if (show == WB_PER_ITEM && !wb_panel_has_curves(panel))
        return WB_FAIL(error, WB_BAD_INPUT,
                       "per-item divides the time by a swept number, but %s sweeps none here",
                       panel->sweep->name);
    if (show == WB_SPEEDUP && !wb_speedup_of(panel, baseline, &quantity))
        return WB_OK;
    if (show == WB_SPEEDUP && baseline &&
        strcmp(wb_panel_series(panel, quantity.baseline)->name, baseline) != 0)
        return WB_FAIL(error, WB_BAD_INPUT, "the baseline %s has no time here", baseline);
    for (size_t i = 0; show == COMMITS && i < ranges.count; i++)
        wb_add_commits(frames, panel, ranges.items[i]);
    if (show != COMMITS)
        wb_add_quantity(frames, panel, quantity);
    return WB_OK;
}

/* Returns a panel that stands for the map. */
static wb_panel add_map(wb_frames *frames, wb_panels panels, bool *partial) {
    const wb_sweep_data *sweep = panels.items->sweep;
    size_t upward = wb_main_dimension(sweep, panels.items->dimension);
    for (size_t d = 0; d < sweep->dimensions.count && upward == WB_NO_DIMENSION; d++)
        upward = d != panels.items->dimension ? d : upward;
    const wb_panels rows = wb_take_grid(&panels, upward);
    *partial |= panels.count > 0;
    wb_add_winner_map(frames, rows, upward, WB_AMONG_ALL);
    return wb_panel_without(rows.items, upward);
}

static const char *title_of(const wb_frames *frames, const wb_panel *panel,
                            const wb_strings *subjects) {
    if (subjects->count == 1)
        return wb_sprintf("%s: %s", panel->sweep->problem, frames->items[0].title);
    return wb_sprintf("%s: %s%s%s", panel->sweep->problem, wb_list_text(subjects),
                      *panel->parameter ? " by " : "", panel->parameter);
}

wb_status wb_choose_figure(const wb_sweep_data *sweep, wb_wish wish, wb_figure *figure,
                           const char **left_out, wb_error *error) {
    const wb_panels all = wb_slice(sweep, wb_main_dimension(sweep, WB_NO_DIMENSION));
    if (all.count == 0)
        return WB_FAIL(error, WB_UNABLE, "%s has no rows to draw", sweep->name);
    if (wish.shown.count == 0)
        WB_APPEND(wish.shown, word_of(most_telling(sweep)));
    size_t first = all.count * wish.shown.count > MOST_FRAMES ? all.count - 1 : 0;
    const bool only_one = first > 0;
    while (first > 0 && wb_panel_timed_series(&all.items[first]) == 0)
        first--;
    const size_t end = only_one ? first + 1 : all.count;
    wb_frames *frames = &figure->frames;
    wb_strings keys = {0};
    bool partial = false;
    for (size_t i = 0, show = 0; i < wish.shown.count; i++) {
        const size_t before = frames->count;
        WB_TRY(parse_show(wish.shown.items[i], &show, error));
        const wb_axis *shared = shared_axis(all.items + first, all.items + end, show);
        for (size_t p = first; p < (show == WINNERS ? first + 1 : end); p++) {
            const size_t earlier = frames->count;
            const wb_panel drawn = show == WINNERS ? add_map(frames, all, &partial) : all.items[p];
            if (show != WINNERS)
                WB_TRY(add_frame(frames, &all.items[p], show, shared, wish.baseline, error));
            partial |= show != WINNERS && only_one;
            for (size_t f = earlier; f < frames->count; f++)
                wb_strings_intern(&keys, frames->items[f].heading = wb_readable_text(drawn.key));
        }
        if (frames->count == before)
            return WB_FAIL(error, WB_UNABLE, "%s has nothing to show for %s%s", sweep->name,
                           word_of(show),
                           show == WB_SPEEDUP ? ", which needs two algorithms with times"
                                              : ", as nothing here was measured for it; the report "
                                                "lists the cases without a time");
    }
    const char *fixed = wb_readable_text(sweep->fixed),
               *common = keys.count == 1 ? keys.items[0] : "";
    for (size_t f = 0; f < frames->count && keys.count == 1; f++)
        frames->items[f].heading = NULL;
    const char *usual =
        figure->sheet.style == WB_PAPER ? "" : title_of(frames, all.items, &wish.shown);
    figure->title = wish.title ? wish.title : usual;
    figure->subtitle = wb_sprintf("%s%s%s", fixed, *fixed && *common ? " " : "", common);
    *left_out =
        partial ? wb_sprintf("%s has more than fits one figure; words such as %s choose the part",
                             sweep->name, wb_readable_text(all.items[first].key))
                : NULL;
    return WB_OK;
}
