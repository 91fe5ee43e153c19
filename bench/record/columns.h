/* The columns of results.csv and samples.csv. writer.h and reader.h both work from these lists.
 *
 * A column never moves or changes its name, and a new one goes after all others. So a parameter
 * that is named like one of the first columns becomes NAME_parameter, and a later column that is
 * named like a parameter becomes walkbench_NAME. */
#pragma once

#include "bench/record/result.h"

typedef enum {
    WB_TEXT_COLUMN,   /* a member of wb_result */
    WB_NUMBER_COLUMN, /* likewise */
    WB_SAMPLE_COLUMN, /* a number in wb_sample */
    WB_STATUS_COLUMN,
    WB_SKIPPED_FOR_COLUMN,
    WB_ROUND_COLUMN,
    WB_PARAMETER_COLUMN,
    WB_QUANTITY_COLUMN
} wb_column_kind;

typedef struct {
    const char *heading;
    wb_column_kind kind;
    size_t offset;               /* of its member */
    const wb_quantity *quantity; /* or null */
    const char *name; /* of its parameter, or its usual heading if it is a later column */
} wb_column;
typedef WB_ARRAY(wb_column) wb_columns;

typedef struct {
    wb_columns results, samples;
} wb_layout;

/* The first `usual` parameters stand near the start of a row, and the others after the first
 * columns. */
wb_layout wb_layout_of(const wb_strings *parameters, size_t usual, wb_quantities scores);

/* Whether `name`, in any case, is one of the first columns of either file. */
bool wb_is_first_column(const char *name);

const char *wb_parameter_column(const char *name);

/* The heading of a later column in a file with that header, or null if the file is older than
 * those or lacks it. */
const char *wb_later_column(const wb_strings *header, const char *name);
