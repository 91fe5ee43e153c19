/* What the writer and the readers of a results folder agree on. */
#pragma once

#include "core/outcome.h"
#include "support/csv.h"
#include "support/json.h"
#include "support/statistics.h"

enum { WB_FOLDER_FORMAT = 1, WB_MOST_SHARDS = 10000 };

/* It rises when times stop being comparable with earlier ones. A folder that has none is of method
 * 1, which repeated one instance, with one layout and whatever state a solver kept. */
enum { WB_TIMING_METHOD = 2 };

/* Both CSV files have the first of these, columns of parameters, the second, and their own. Any
 * further parameters follow, since new columns go at the end. */
#define WB_COLUMNS_BEFORE "sweep problem algorithm"
#define WB_COLUMNS_AFTER "machine threads isa timer"
#define WB_RESULT_COLUMNS                                                                          \
    "status answer verified_by median_s low_s high_s samples peak_bytes meter note skipped_for "   \
    "instances timed_calls start_up_s ran"
#define WB_SAMPLE_COLUMNS "round iterations seconds pace_s"

/* No call takes a femtosecond, so a time below that has been rounded away. */
#define WB_LEAST_SECONDS 1e-15

/* The chance that a stored interval misses the median. */
#define WB_INTERVAL_RISK 0.05

/* Fewer give no 95% interval for the median. */
enum { WB_FEWEST_SAMPLES = 6 };

/* Whether `name`, in any case, is one of the columns above. */
bool wb_is_fixed_column(const char *name);

/* The column that holds a parameter: its name, with "_parameter" after it if that is taken. */
const char *wb_parameter_column(const char *name);

/* Appends the header of a CSV file. The first `usual` parameters stand before `own_columns`. */
void wb_add_header(wb_buffer *out, const wb_strings *parameters, size_t usual,
                   const char *own_columns);

/* Reads a row of results.csv, from this release or an earlier one. */
wb_status wb_outcome_of_row(const wb_csv *results, size_t row, wb_outcome *outcome,
                            wb_error *error);

/* The median and the interval of a row that has a time. An imported one may have no interval, and
 * then both ends are the median. */
wb_status wb_seconds_of_row(const wb_csv *results, size_t row, wb_interval *seconds,
                            wb_error *error);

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
