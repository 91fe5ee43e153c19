/* What the writer and the readers of a results folder agree on. */
#pragma once

#include "support/files.h"

enum { WB_FOLDER_FORMAT = 1 };

/* Both CSV files start with the first of these, then one column for each parameter, then the
 * second. */
#define WB_COLUMNS_BEFORE "sweep problem algorithm"
#define WB_COLUMNS_AFTER "machine threads isa timer"
#define WB_RESULT_COLUMNS                                                                          \
    "status answer verified_by median_s low_s high_s samples peak_bytes meter note"
#define WB_SAMPLE_COLUMNS "round iterations seconds"

/* Reads FOLDER/run.json, and refuses a format that is newer than this program. */
wb_status wb_manifest_load(const char *folder, json_t **manifest, wb_error *error);

/* Makes the folder if need be, and keeps other processes out of it until this one ends. */
wb_status wb_folder_lock(const char *folder, wb_error *error);

/* Fails unless the folder is empty, or `overwrite` lets the files of an earlier run be removed. */
wb_status wb_folder_clear(const char *folder, bool overwrite, const char *advice, wb_error *error);
