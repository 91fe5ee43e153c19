/* The one reader of results.csv and samples.csv, as any release wrote them and as spreadsheets save
 * them again. What a spreadsheet has destroyed is refused. */
#pragma once

#include "bench/record/columns.h"
#include "support/csv.h"

/* Lasts until the program ends. */
typedef struct {
    wb_csv csv;
    wb_columns columns; /* those that it has, apart from parameters and scores */
    size_t *places;     /* of each in the file */
} wb_row_file;

wb_status wb_open_results(const char *folder, wb_row_file *file, wb_error *error);
wb_status wb_open_samples(const char *folder, wb_row_file *file, wb_error *error);

/* The headings that are none of walkbench's own. In samples.csv, those are the parameters. */
wb_strings wb_other_headings(const wb_row_file *file);

/* Only what tells its case: the sweep, the algorithm and so on. It works on either file. */
wb_result wb_read_case(const wb_row_file *file, size_t row);

/* What the reader has to know of a row's sweep. */
typedef struct {
    bool imported; /* so that it may have no peak of memory */
    wb_quantities scores;
} wb_row_context;

/* All but its parameters and its samples. If it has no interval, both ends are the median. */
wb_status wb_read_result(const wb_row_file *file, size_t row, wb_row_context context,
                         wb_result *result, wb_error *error);

/* Adds the values of those parameters, as they stand in the file. */
void wb_read_parameters(const wb_row_file *file, size_t row, const wb_strings *names,
                        wb_result *result);

wb_status wb_read_sample(const wb_row_file *file, size_t row, wb_sample *sample, wb_error *error);
