/* Seeds and files name instances and measure nothing, so their rows are taken together. */
#pragma once

#include "plots/analysis/dataset.h"

/* Loads a folder, and in each sweep that has several seeds or files makes one row of their rows.
 * Over seeds, its time is the median of their medians, and its interval is their range. Over files,
 * it is their total. It has a time only if each has one, since the quick ones alone would flatter
 * it; but a file on which no solver has a time is left out. */
wb_status wb_load_pooled(const char *folder, wb_dataset *data, wb_error *error);
