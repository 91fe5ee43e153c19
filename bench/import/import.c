/* Reads every file, and writes a row for each of its benchmarks, with the columns that
 * `run` has. */
#include "bench/import/import.h"

#include <malloc.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bench/import/format.h"
#include "bench/import/naming.h"
#include "bench/import/sweeps.h"
#include "bench/record/folder.h"
#include "formats/text.h"
#include "support/distributions.h"

static const wb_import_format *const FORMATS[] = {&wb_gbench_format, &wb_hyperfine_format};

static wb_status read_text(wb_text *text, wb_timings *timings, wb_error *error) {
    for (size_t i = 0; i < WB_COUNT(FORMATS); i++)
        if (FORMATS[i]->recognises(text))
            return FORMATS[i]->read(text, timings, error);
    wb_error_set(error, "%s is no file that import reads; it reads those of", text->name);
    for (size_t i = 0; i < WB_COUNT(FORMATS); i++)
        wb_error_append(error, "%s %s",
                        i == 0                      ? ""
                        : i + 1 < WB_COUNT(FORMATS) ? ","
                                                    : " and",
                        FORMATS[i]->writer);
    return WB_BAD_INPUT;
}

static wb_status read_file(const char *path, wb_timings *timings, wb_error *error) {
    const size_t before = timings->items.count;
    wb_text text;
    WB_TRY(wb_text_load(path, &text, error));
    WB_APPEND(timings->files, ((wb_timed_file){.path = path}));
    const wb_status status = read_text(&text, timings, error);
    wb_text_free(&text);
    WB_TRY(status);
    return timings->items.count > before
               ? WB_OK
               : WB_FAIL(error, WB_BAD_INPUT, "%s: it has no benchmark", path);
}

typedef struct {
    wb_interval seconds; /* its ends are NaN for a lone sample */
    double samples;
} summary;

/* A time that no machine can reach is none: its tool could not resolve it, or there was no work.
 * Google Benchmark 1.7 divides a time by the number of threads. */
static void reject_impossible_times(wb_timing *timing, const wb_timed_file *file) {
    const double possible = file->least_seconds / timing->threads;
    wb_repetition *const all = timing->repetitions.items;
    const size_t count = timing->repetitions.count;
    double least = INFINITY, longest = count > 0            ? 0
                                       : timing->median > 0 ? timing->median
                                                            : timing->mean;
    size_t impossible = 0;
    for (size_t i = 0; i < count; i++) {
        impossible += all[i].seconds < possible;
        if (all[i].seconds < possible)
            longest = fmax(longest, all[i].seconds);
        else
            least = fmin(least, all[i].seconds);
    }
    if (timing->outcome != WB_UNVERIFIED)
        return;
    if (count > 0 ? 2 * impossible >= count : longest < possible) {
        timing->outcome = WB_UNSUPPORTED;
        timing->note = longest > 0 ? wb_sprintf("its time of %.2g ns is less than any machine "
                                                "takes; the work may have been optimised away",
                                                1e9 * longest)
                                   : "its time is 0, which is below what its tool can resolve";
    } else if (impossible > 0) {
        timing->note =
            wb_sprintf("%zu of its times were 0 or nearly so, and count as the least of the others",
                       impossible);
        for (size_t i = 0; i < count; i++)
            all[i].seconds = fmax(all[i].seconds, least);
    }
}

/* For normal noise, a median's error is this many times a mean's. */
static summary summary_of_aggregates(const wb_timing *timing) {
    static const double MEDIANS_ERROR = 1.2533;
    const double count = timing->count;
    const double median = timing->median >= WB_LEAST_SECONDS ? timing->median : timing->mean;
    if (!(timing->count >= 2))
        return (summary){{median, NAN, NAN}, 1};
    const double quantile = wb_student_quantile(WB_INTERVAL_RISK, count - 1);
    const double factor = 1 + quantile * MEDIANS_ERROR * timing->deviation / sqrt(count) / median;
    return (summary){{median, fmax(median / factor, WB_LEAST_SECONDS), median * factor},
                     round(count)};
}

/* Too few samples for a 95% interval give their range. */
static summary summary_of(const wb_timing *timing) {
    const size_t count = timing->repetitions.count;
    if (timing->outcome != WB_UNVERIFIED)
        return (summary){{NAN, NAN, NAN}, NAN};
    if (count == 0)
        return summary_of_aggregates(timing);
    double *sorted = wb_resize(NULL, count, sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        sorted[i] = timing->repetitions.items[i].seconds;
    summary made = {wb_median_interval(sorted, count, WB_INTERVAL_RISK), (double)count};
    if (count < WB_FEWEST_SAMPLES)
        made.seconds = (wb_interval){made.seconds.value, count > 1 ? sorted[0] : NAN,
                                     count > 1 ? sorted[count - 1] : NAN};
    free(sorted);
    return made;
}

typedef struct {
    const wb_timings *timings;
    wb_strings parameters;
    wb_buffer manifest, results, samples;
} tables;

static void start_row(const tables *t, wb_buffer *out, const wb_imported_sweep *sweep,
                      const wb_timing *timing) {
    const wb_timed_file *file = &t->timings->files.items[timing->file];
    wb_csv_text(out, sweep->name);
    wb_csv_text(out, sweep->problem);
    wb_csv_text(out, timing->algorithm);
    for (size_t i = 0; i < t->parameters.count; i++)
        wb_csv_text(out, wb_timing_value(timing, t->parameters.items[i]));
    wb_csv_text(out, wb_json_get(file->machine, "name"));
    wb_csv_number(out, timing->threads);
    wb_csv_text(out, "unknown");
    wb_csv_text(out, file->timer);
}

static void add_rows(tables *t, const wb_imported_sweep *sweep, wb_timing *timing) {
    reject_impossible_times(timing, &t->timings->files.items[timing->file]);
    const summary time = summary_of(timing);
    const bool timed = timing->outcome == WB_UNVERIFIED, weighed = timed && timing->peak_bytes > 0;
    for (size_t i = 0; timed && i < timing->repetitions.count; i++) {
        start_row(t, &t->samples, sweep, timing);
        wb_csv_number(&t->samples, (double)i + 1);
        wb_csv_number(&t->samples, timing->repetitions.items[i].iterations);
        wb_csv_number(&t->samples, timing->repetitions.items[i].seconds);
        wb_csv_text(&t->samples, "");
        wb_csv_end(&t->samples);
    }
    wb_buffer *out = &t->results;
    start_row(t, out, sweep, timing);
    wb_csv_text(out, wb_outcomes[timing->outcome].status);
    wb_csv_names(out, " "); /* answer, verified_by */
    wb_csv_number(out, time.seconds.value);
    wb_csv_number(out, time.seconds.low);
    wb_csv_number(out, time.seconds.high);
    wb_csv_number(out, time.samples);
    wb_csv_number(out, weighed ? timing->peak_bytes : NAN);
    wb_csv_text(out, weighed ? "max_bytes_used" : "");
    wb_csv_text(out,
                timed && timing->repetitions.count == 0 ? "from aggregates alone" : timing->note);
    wb_csv_text(out, wb_outcomes[timing->outcome].skipped_for);
    wb_csv_names(out, "   "); /* instances, timed_calls, start_up_s, ran */
    wb_csv_end(out);
}

/* Up to where its sweeps begin. */
static void start_manifest(const wb_timings *timings, const char *command, wb_buffer *out) {
    json_t *machines = json_array();
    for (size_t i = 0; i < timings->files.count; i++) {
        json_object_set_new(timings->files.items[i].machine, "file",
                            wb_json_text(timings->files.items[i].path));
        json_array_append(machines, timings->files.items[i].machine);
    }
    wb_buffer_printf(
        out, "{\n  \"format\": %d,\n  \"imported\": true,\n  \"command\": ", WB_FOLDER_FORMAT);
    wb_json_print(out, wb_json_text(command));
    wb_buffer_printf(out, ",\n  \"machines\": ");
    wb_json_print(out, machines);
    wb_buffer_printf(out, ",\n  \"sweeps\": [");
}

static wb_status write_folder(const tables *t, const char *folder, bool overwrite,
                              wb_error *error) {
    WB_TRY(wb_folder_lock(folder, error));
    WB_TRY(wb_folder_clear(folder, overwrite, "--overwrite", error));
    WB_TRY(wb_write_file(wb_sprintf("%s/run.json", folder), t->manifest.bytes, t->manifest.length,
                         error));
    WB_TRY(wb_write_file(wb_sprintf("%s/samples.csv", folder), t->samples.bytes, t->samples.length,
                         error));
    WB_TRY(wb_write_file(wb_sprintf("%s/results.csv", folder), t->results.bytes, t->results.length,
                         error));
    return wb_folder_claim(folder, error);
}

static wb_status convert(const wb_strings *paths, const char *command, wb_timings *timings,
                         tables *t, wb_error *error) {
    wb_strings parameters = {0};
    for (size_t i = 0; i < paths->count; i++)
        WB_TRY(read_file(paths->items[i], timings, error));
    WB_TRY(wb_name_arguments(timings, &parameters, error));
    wb_tell_apart(timings);
    t->timings = timings;
    t->parameters = parameters;
    start_manifest(timings, command, &t->manifest);
    const wb_imported_sweep **sweeps = wb_gather_sweeps(timings, &t->manifest);
    wb_buffer_printf(&t->manifest, "\n  ]\n}\n");
    wb_add_header(&t->results, &parameters, parameters.count, WB_RESULT_COLUMNS);
    wb_add_header(&t->samples, &parameters, parameters.count, WB_SAMPLE_COLUMNS);
    for (size_t i = 0; i < timings->items.count; i++)
        add_rows(t, sweeps[i], &timings->items.items[i]);
    return WB_OK;
}

/* All is freed again, since the report that follows takes as much memory. */
wb_status wb_import(const wb_strings *paths, const char *command, const char *folder,
                    bool overwrite, wb_error *error) {
    const wb_kept mark = wb_keep_mark();
    wb_timings timings = {0};
    tables t = {0};
    wb_status status = convert(paths, command, &timings, &t, error);
    if (status == WB_OK)
        status = write_folder(&t, folder, overwrite, error);
    free(timings.items.items);
    wb_buffer_free(&t.manifest);
    wb_buffer_free(&t.results);
    wb_buffer_free(&t.samples);
    wb_keep_release(mark);
    malloc_trim(0);
    return status;
}
