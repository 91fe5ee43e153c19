/* Other tools' timings, between their files and a results folder. All of it lasts until the program
 * ends. */
#pragma once

#include "core/outcome.h"
#include "support/json.h"

typedef struct {
    const char *name, *value;
} wb_named_value;

typedef WB_ARRAY(wb_named_value) wb_named_values;

typedef struct {
    double seconds, iterations;
} wb_repetition;

/* One benchmark with one set of arguments, from one file. */
typedef struct {
    const char *algorithm;
    wb_named_values arguments;
    size_t
        held; /* how many of those, from the first, are in the algorithm's name, and so no axis */
    unsigned threads;

    /* What tells it from another with the same name and arguments: */
    size_t file, copy;    /* its place among the files, and among such cases of its file */
    const char *settings; /* such as "real_time", or "" */

    double family, instance; /* its numbers in Google Benchmark, by which it is sorted */
    wb_outcome outcome;
    const char *note;
    WB_ARRAY(wb_repetition) repetitions;
    double median, mean, deviation, count; /* where a file has only these; otherwise 0 */
    double peak_bytes;                     /* or 0 */
} wb_timing;

typedef struct {
    const char *path;
    const char *tool, *timer;
    const char *subject;  /* what the results call its problem */
    json_t *machine;      /* as run.json has them */
    double least_seconds; /* that its kind of work takes on any machine, in one thread */
} wb_timed_file;

typedef struct {
    WB_ARRAY(wb_timed_file) files;
    struct {
        wb_timing *items; /* from malloc, as there may be millions */
        size_t count;
    } items;
} wb_timings;

/* Appends one of the latest file, with no name or times yet. It moves when the next is added. */
wb_timing *wb_add_timing(wb_timings *timings);

/* Of a number of seconds: it is not negative, and under some thirty years. */
static inline bool wb_is_duration(double seconds) {
    return seconds >= 0 && seconds < 1e9;
}

/* "" if it has no such argument. */
const char *wb_timing_value(const wb_timing *timing, const char *name);

/* Text from a file, as a name that comes back from CSV as it went in. */
const char *wb_tidy_name(const char *text);

/* Whether it is a plain number, such as -8 or 2.5e3. */
bool wb_is_numeral(const char *text);
