/* The part of a folder that a user asks to see. Whatever is not there is refused with what is. */
#pragma once

#include "plots/analysis/dataset.h"

wb_status wb_find_sweep(const wb_dataset *data, const char *name, const wb_sweep_data **sweep,
                        wb_error *error);

wb_strings wb_series_names(const wb_sweep_data *sweep);

/* Each makes `sweep` a narrower copy of itself. */
wb_status wb_keep_series(wb_sweep_data *sweep, const wb_strings *names, wb_error *error);
wb_status wb_rename_series(wb_sweep_data *sweep, const wb_strings *names, const wb_strings *labels,
                           wb_error *error);
wb_status wb_keep_value(wb_sweep_data *sweep, const char *dimension, const char *value,
                        wb_error *error);
