/* One CSV file of a run that is under way. Rows are only ever appended to it. */
#pragma once

#include "bench/record/columns.h"
#include "support/hash.h"
#include "support/json.h"

typedef struct {
    const char *folder, *name;
    wb_columns columns;
    wb_buffer pending; /* not yet on disk */
    size_t rows;       /* on disk or pending */
    size_t bytes;      /* on disk */
    wb_digest digest;  /* of those bytes */
} wb_table_file;

wb_table_file wb_table_file_named(const char *folder, const char *name, wb_columns columns);

/* Appends what is pending. It fails if something else has changed the file's length. */
wb_status wb_table_file_flush(wb_table_file *file, wb_error *error);

/* What progress.json says of the file. */
json_t *wb_table_file_mark(const wb_table_file *file);

/* Takes the file back to `mark`. If a spreadsheet has saved it again,
 * that copy is kept under a number, and the rows are written back in walkbench's own form. */
wb_status wb_table_file_resume(wb_table_file *file, const json_t *mark, wb_error *error);
