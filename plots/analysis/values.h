/* What the rows of a panel have of each quantity. */
#pragma once

#include "plots/analysis/panel.h"

/* A score may be any number, but the ratios that span an axis must not overflow. */
#define WB_LARGEST_DRAWN 1e100

/* With the name and the unit that it has in this panel, such as "lookups per second". */
const wb_quantity *wb_as_named_in(const wb_panel *panel, const wb_quantity *quantity);

/* NaN if the cell has none. Both ends are the value itself if it has no interval. */
wb_interval wb_value_at(const wb_panel *panel, const wb_quantity *quantity, size_t series,
                        size_t point);

/* The same value as text, such as "410 MB/s"; or "". */
const char *wb_text_at(const wb_panel *panel, const wb_quantity *quantity, size_t series,
                       size_t point);

bool wb_panel_has(const wb_panel *panel, const wb_quantity *quantity);

/* Those beside time and peak memory that a summary shows unasked. */
wb_quantities wb_notable_quantities(const wb_panel *panel);

/* The rate if the panel has work, and otherwise the time. */
const wb_quantity *wb_speed_in(const wb_panel *panel);

/* With that of set-ups, if the panel has any. */
const wb_quantity *wb_memory_in(const wb_panel *panel);
