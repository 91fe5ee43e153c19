/* Choosing a sweep's next value from the rows that it has on disk, so that a resumed run chooses as
 * the first would have. */
#pragma once

#include "bench/run/refine.h"

wb_status wb_choose_value(const char *folder, const wb_sweep *sweep, size_t parameter, wb_gap *best,
                          wb_error *error);
