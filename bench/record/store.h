/* Writing a results folder, so that a run can stop at any moment and go on later.
 *
 * The rows of one instance are appended together. progress.json, replaced in one step after that,
 * says how much of each file counts; it is removed when the run is complete. */
#pragma once

#include "bench/record/folder.h"
#include "bench/record/table.h"
#include "support/json.h"

typedef enum {
    WB_CREATE,
    WB_OVERWRITE,
    WB_RESUME,
    WB_ADD /* to a folder that has room, and is locked */
} wb_store_mode;

typedef struct {
    const char *folder;
    json_t *manifest;
    size_t points;           /* instances on disk */
    size_t failures, faults; /* wrong or crashed rows, and instances with a fault of the problem */
    size_t sweep_rows;       /* of the sweep that is under way */
    json_t *state;           /* what the run wants to remember with them */
    wb_layout layout;
    wb_table_file results, samples;
    bool complete; /* it was so already when it was opened */
} wb_store;

wb_status wb_store_open(wb_store *store, const char *folder, wb_store_mode mode, wb_layout layout,
                        json_t *manifest, wb_error *error);

void wb_store_add(wb_store *store, const wb_result *result);

/* Appends the rows that are on disk, without their scores and samples: those of one sweep, or all
 * if that is null. */
wb_status wb_store_read_back(const wb_store *store, const char *sweep, wb_results *results,
                             wb_error *error);

/* Writes run.json again, to say that a sweep is whole with the rows that it has and `more`. */
wb_status wb_store_settle_rows(wb_store *store, const char *sweep, size_t more, wb_error *error);

/* Puts the rows added since the last commit on disk, as one instance. */
wb_status wb_store_commit(wb_store *store, wb_error *error);
wb_status wb_store_complete(const wb_store *store, wb_error *error);
