#include "plots/analysis/phrases.h"

#include <string.h>

#include "plots/analysis/values.h"

const char *wb_series_text(const wb_panel *panel, const wb_series_list *list) {
    wb_strings names = {0};
    for (size_t i = 0; i < list->count; i++)
        WB_APPEND(names, wb_panel_series(panel, list->items[i])->name);
    return wb_list_text(&names);
}

const char *wb_rate_text(const wb_panel *panel, const wb_row *row, size_t point, bool in_full) {
    const wb_quantity *rate = wb_as_named_in(panel, &wb_rate);
    const char *text = wb_text_at(panel, &wb_rate, row->series, point);
    return rate->unit == WB_BYTES_A_SECOND
               ? text
               : wb_sprintf("%.*s%s%s", (int)strcspn(text, "/"), text, in_full ? " " : "",
                            in_full ? rate->name : "");
}

const char *wb_time_text(const wb_panel *panel, const wb_row *row, size_t point) {
    const char *median = wb_amount_text(WB_SECONDS, row->seconds.value);
    if (row->seed_count > 0)
        return wb_sprintf("%s (%s to %s over the seeds)", median,
                          wb_amount_text(WB_SECONDS, row->seconds.low),
                          wb_amount_text(WB_SECONDS, row->seconds.high));
    const wb_facts facts = wb_row_facts(row);
    return wb_is_notable(&wb_rate, &facts)
               ? wb_sprintf("%s (%s)", median, wb_rate_text(panel, row, point, true))
               : median;
}

void wb_add_to_group(wb_groups *all, const char *saying, size_t member) {
    const size_t place = wb_strings_intern(&all->sayings, saying);
    if (place == all->members.count)
        WB_APPEND(all->members, (wb_series_list){0});
    WB_APPEND(all->members.items[place], member);
}
