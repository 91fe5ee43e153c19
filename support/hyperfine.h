/* One entry of "results" in hyperfine's JSON, as versions 1.15 to 2 write it. */
#pragma once

#include <jansson.h>

#include "core/error.h"

typedef struct {
    double seconds;
    int exit_code; /* or WB_NO_EXIT_CODE */
} wb_hyperfine_run;

enum { WB_NO_EXIT_CODE = -1 }; /* a signal ended it */

size_t wb_hyperfine_run_count(const json_t *result);

/* Its seconds are NaN if the file has no such number, or has it in another unit. */
wb_hyperfine_run wb_hyperfine_run_at(const json_t *result, size_t index);

/* A statistic of the times, such as "median", or 0 if there is none. */
double wb_hyperfine_statistic(const json_t *result, const char *name);

/* The mean of user and system time, or NaN if the file has none. */
double wb_hyperfine_cpu_seconds(const json_t *result);

/* What --command-name gave it, or else its command. Null if it has neither. */
const char *wb_hyperfine_name(const json_t *result);

/* The value of a member of its "parameters". */
const json_t *wb_hyperfine_value(const json_t *parameter);
