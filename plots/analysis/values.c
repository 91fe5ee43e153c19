#include "plots/analysis/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* "" if it has no work, and "item" if its families count different things. */
static const char *work_unit_of(const wb_panel *panel) {
    const char *unit = "";
    for (size_t i = 0; i < panel->points * panel->sweep->series.count; i++) {
        const char *own = panel->cells[i] ? panel->cells[i]->work_unit : "";
        if (*own && *unit && strcmp(own, unit) != 0)
            return "item";
        unit = *own ? own : unit;
    }
    return unit;
}

/* Without work, whatever is swept stands for it. */
static const char *size_name(const wb_panel *panel, bool has_work) {
    const char *size = panel->sweep->size;
    return wb_panel_has_curves(panel) && !(has_work && (*size || panel->sweep->of_files))
               ? panel->parameter
               : size;
}

static double size_at(const wb_panel *panel, size_t point, bool has_work) {
    const char *name = size_name(panel, has_work);
    if (*name && strcmp(name, panel->parameter) == 0)
        return panel->x[point];
    for (size_t i = 0; i < panel->fixed.count; i++)
        if (strcmp(panel->fixed.items[i].name, name) == 0)
            return strtod(panel->fixed.items[i].value, NULL);
    return 0;
}

const wb_quantity *wb_as_named_in(const wb_panel *panel, const wb_quantity *quantity) {
    const char *unit = quantity->adapt ? work_unit_of(panel) : "";
    return wb_quantity_in(quantity, (wb_terms){unit, size_name(panel, *unit)});
}

wb_interval wb_value_at(const wb_panel *panel, const wb_quantity *quantity, size_t series,
                        size_t point) {
    const wb_row *row = wb_panel_timed(panel, series, point);
    if (!row)
        return wb_exactly(NAN);
    const wb_facts facts = {row->guessed ? wb_exactly(row->seconds.value) : row->seconds,
                            row->amounts, size_at(panel, point, *row->work_unit)};
    return wb_value_of(quantity, &facts);
}

const char *wb_text_at(const wb_panel *panel, const wb_quantity *quantity, size_t series,
                       size_t point) {
    const double value = wb_value_at(panel, quantity, series, point).value;
    return isnan(value) ? "" : wb_amount_text(wb_as_named_in(panel, quantity)->unit, value);
}

bool wb_panel_has(const wb_panel *panel, const wb_quantity *quantity) {
    for (size_t i = 0; i < panel->points * panel->sweep->series.count; i++)
        if (!isnan(wb_value_at(panel, quantity, i / panel->points, i % panel->points).value))
            return true;
    return false;
}

static bool is_notable_in(const wb_panel *panel, const wb_quantity *quantity) {
    for (size_t i = 0; quantity->is_notable && i < panel->points * panel->sweep->series.count;
         i++) {
        const wb_row *row = wb_panel_timed(panel, i / panel->points, i % panel->points);
        const wb_facts facts = row ? wb_row_facts(row) : (wb_facts){0};
        if (row && wb_is_notable(quantity, &facts))
            return true;
    }
    return false;
}

/* The rate and the scores are what a user has asked for, so they come first. */
wb_quantities wb_notable_quantities(const wb_panel *panel) {
    const wb_quantities all = wb_all_quantities(panel->sweep->scores);
    wb_quantities notable = {0};
    for (int asked = 1; asked >= 0; asked--)
        for (size_t i = 0; i < all.count; i++)
            if ((all.items[i]->has_interval || all.items[i]->trades_off) == asked &&
                is_notable_in(panel, all.items[i]))
                WB_APPEND(notable, all.items[i]);
    return notable;
}

const wb_quantity *wb_speed_in(const wb_panel *panel) {
    return is_notable_in(panel, &wb_rate) ? &wb_rate : &wb_time;
}

const wb_quantity *wb_memory_in(const wb_panel *panel) {
    return wb_panel_has(panel, &wb_setup_memory) ? &wb_total_memory : &wb_peak_memory;
}
