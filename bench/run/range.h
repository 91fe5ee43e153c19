/* Lists and ranges of a parameter's values. */
#pragma once

#include "core/params.h"
#include "support/memory.h"

typedef WB_ARRAY(wb_value) wb_values;

/* Reads items between commas: a value, A..B:+STEP, A..B:xFACTOR, or A..B for the numbers 1, 2, 5,
 * 10, 20, ... in between, which roughly double but are not the powers of two that flatter matrix
 * powers. Seeds are no sizes, so their A..B has every one. A range
 * includes both ends. A value that is already there is not added again. */
wb_status wb_parse_values(const wb_parameter *parameter, const char *text, wb_values *values,
                          wb_error *error);
