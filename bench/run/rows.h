/* From what a point measured to rows of results. */
#pragma once

#include "bench/record/columns.h"
#include "bench/run/point.h"

/* The columns that the rows of those sweeps need. */
wb_layout wb_layout_for(const wb_sweeps *sweeps);

/* The row of one case. It outlasts the point. */
wb_result wb_row_of(const wb_point *point, size_t which);
