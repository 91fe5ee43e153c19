/* A results folder as a whole: its run.json, and whose files it holds. */
#pragma once

#include "bench/record/result.h"
#include "core/outcome.h"
#include "support/csv.h"
#include "support/json.h"
#include "support/statistics.h"

enum { WB_FOLDER_FORMAT = 1, WB_MOST_SHARDS = 10000 };

/* It rises when times stop being comparable with earlier ones. A folder that has none is of method
 * 1, which repeated one instance, with one layout and whatever state a solver kept. Method 2 timed
 * Python with its garbage collector on. */
enum { WB_TIMING_METHOD = 3 };

/* The scores in a sweep's entry of run.json, and the other way round. */
wb_quantities wb_scores_in(const json_t *sweep);
json_t *wb_describe_scores(wb_quantities scores);

/* Reads FOLDER/run.json, and refuses a format that is newer than this program. */
wb_status wb_manifest_load(const char *folder, json_t **manifest, wb_error *error);

/* The same, for a folder that may be very large: `take` gets each sweep's entry in turn, and the
 * manifest then has none. */
wb_status wb_manifest_read(const char *folder,
                           wb_status (*take)(void *taker, const json_t *sweep, wb_error *error),
                           void *taker, json_t **manifest, wb_error *error);

/* The entry of the sweep with that name, or null. */
json_t *wb_manifest_sweep(const json_t *manifest, const char *name);

/* The rows that results.csv has when the run is complete. */
json_int_t wb_manifest_rows(const json_t *manifest);

/* Makes the folder if need be, and keeps other processes out of it until this one ends. */
wb_status wb_folder_lock(const char *folder, wb_error *error);

/* Fails unless the folder is empty, or holds walkbench's results and `overwrite` lets those be
 * removed. The user's own files stay, and so does whatever they have changed. */
wb_status wb_folder_clear(const char *folder, bool overwrite, const char *advice, wb_error *error);

/* Lists run.json and the two CSV files in the folder's ledger, once they are complete. */
wb_status wb_folder_claim(const char *folder, wb_error *error);

/* Finds a place for a comparison's results in `*folder`, which may hold anything. An earlier
 * comparison moves into a numbered folder. Beside any other results, `*folder` becomes one below.
 */
wb_status wb_folder_make_room(const char **folder, wb_error *error);
