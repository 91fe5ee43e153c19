/* Choosing a sweep's next value from the rows that it has so far. */
#pragma once

#include "bench/record/result.h"
#include "bench/run/refine.h"

wb_gap wb_choose_value(const wb_results *rows, const wb_sweep *sweep, size_t parameter);
