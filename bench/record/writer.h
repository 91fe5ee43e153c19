/* The one writer of results.csv and samples.csv. */
#pragma once

#include "bench/record/columns.h"

void wb_write_header(wb_buffer *out, const wb_columns *columns);

/* Appends its line to the one, and a line for each sample to the other. */
void wb_write_result(const wb_layout *layout, const wb_result *result, wb_buffer *results,
                     wb_buffer *samples);

/* A cell with all digits of an amount that has no noise. NaN is an empty one. */
void wb_write_amount(wb_buffer *out, const wb_quantity *quantity, double value);
