/* How the report writes numbers and the values of parameters. All text lasts until the program
 * ends. */
#pragma once

#include "support/memory.h"
#include "support/numerals.h"

/* wb_number_text for a number as results.csv spells it. An integer keeps every digit. */
const char *wb_value_text(const char *number);

/* "a", "a and b", or "a, b and c". Of many, the first few and how many more. */
const char *wb_list_text(const wb_strings *words);

typedef struct {
    const char *name, *value;
    bool verbatim; /* the value is a name, even if it looks like a number */
} wb_assignment;

typedef WB_ARRAY(wb_assignment) wb_assignments;

/* "n=1000000 k=8", as results.csv spells the values. */
const char *wb_exact_text(wb_assignments assignments);

/* "n=1e6 k=8". Nothing is rounded. */
const char *wb_readable_text(wb_assignments assignments);
