/* Reads every file, and writes a row for each of its benchmarks, with the columns that
 * `run` has. */
#include "bench/import/import.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bench/import/naming.h"
#include "bench/import/sweeps.h"
#include "bench/store/folder.h"
#include "formats/text.h"

/* Google Benchmark writes NaN and Infinity for some counters, which JSON does not have. They become
 * empty lists of the same length, so that a message still has the right place. */
static void blank_infinities(char *text) {
    static const char *const words[] = {"NaN", "-NaN", "Infinity", "-Infinity"};
    for (char *at = text; *(at += strcspn(at, "\":"));) {
        if (*at == '"') {
            while (*++at && *at != '"')
                at += *at == '\\' && at[1];
            at += *at != '\0';
            continue;
        }
        at += 1 + strspn(at + 1, " \t");
        for (size_t i = 0; i < WB_COUNT(words); i++)
            if (strncmp(at, words[i], strlen(words[i])) == 0) {
                memset(at, ' ', strlen(words[i]));
                at[0] = '[', at[1] = ']';
            }
    }
}

static wb_status parse(const char *path, json_t **root, wb_error *error) {
    wb_text text;
    json_error_t fault;
    WB_TRY(wb_text_load(path, &text, error));
    blank_infinities(text.bytes);
    *root = json_loadb(text.bytes, text.length, JSON_DECODE_INT_AS_REAL, &fault);
    const char *first = text.bytes + strspn(text.bytes, " \t\r\n"), *advice = "";
    if (*first != '{')
        advice =
            "; import reads what --benchmark_out=FILE or hyperfine's --export-json FILE writes";
    else if (!*root && json_error_code(&fault) == json_error_premature_end_of_input)
        advice = "; the file is cut short, as when a benchmark crashes or is stopped";
    wb_text_free(&text);
    if (!*root && json_error_code(&fault) == json_error_out_of_memory)
        return WB_FAIL(error, WB_UNABLE, "no memory to read %s", path);
    return *root ? WB_OK
                 : WB_FAIL(error, WB_BAD_INPUT, "%s, line %d: %s%s", path, fault.line,
                           wb_tidy_name(fault.text), advice);
}

static wb_status read_file(const char *path, wb_timings *timings, wb_error *error) {
    const size_t before = timings->items.count;
    json_t *root = NULL;
    WB_TRY(parse(path, &root, error));
    WB_APPEND(timings->files, ((wb_timed_file){.path = path}));
    wb_status status = WB_FAIL(
        error, WB_BAD_INPUT,
        "it has neither Google Benchmark's list \"benchmarks\" nor hyperfine's \"results\"");
    if (json_is_array(json_object_get(root, "benchmarks")))
        status = wb_read_gbench(root, timings, error);
    else if (json_is_array(json_object_get(root, "results")))
        status = wb_read_hyperfine(root, timings, error);
    json_decref(root);
    if (status == WB_OK && timings->items.count == before)
        status = WB_FAIL(error, WB_BAD_INPUT, "it has no benchmark");
    if (status != WB_OK)
        wb_error_prefix(error, "%s: ", path);
    return status;
}

typedef struct {
    wb_interval seconds; /* its ends are NaN for a lone sample */
    double samples;
} summary;

/* A time of 0 is below what its tool can resolve, and no log scale has a place for it. */
static void lift_zeros(wb_timing *timing) {
    double least = INFINITY;
    size_t zeros = 0;
    for (size_t i = 0; i < timing->seconds.count; i++) {
        zeros += timing->seconds.items[i] < WB_LEAST_SECONDS;
        least = timing->seconds.items[i] < WB_LEAST_SECONDS ? least
                                                            : fmin(least, timing->seconds.items[i]);
    }
    const bool none = timing->seconds.count > 0
                          ? 2 * zeros >= timing->seconds.count
                          : !(fmax(timing->median, timing->mean) >= WB_LEAST_SECONDS);
    if (timing->outcome != WB_UNVERIFIED || (zeros == 0 && !none))
        return;
    timing->outcome = none ? WB_UNSUPPORTED : WB_UNVERIFIED;
    timing->note =
        none ? "its time is 0, which is below what its tool can resolve"
             : wb_sprintf("%zu of its times were 0, and count as the least of the others", zeros);
    for (size_t i = 0; i < timing->seconds.count; i++)
        timing->seconds.items[i] = fmax(timing->seconds.items[i], least);
}

/* For normal noise, a median's error is this many times a mean's. */
static summary summary_of_aggregates(const wb_timing *timing) {
    static const double MEDIANS_ERROR = 1.2533;
    static double count, quantile; /* which is slow to find, and mostly the same */
    const double median = timing->median >= WB_LEAST_SECONDS ? timing->median : timing->mean;
    if (!(timing->count >= 2))
        return (summary){{median, NAN, NAN}, 1};
    if (timing->count != count)
        quantile = wb_student_quantile(WB_INTERVAL_RISK, (count = timing->count) - 1);
    const double factor = 1 + quantile * MEDIANS_ERROR * timing->deviation / sqrt(count) / median;
    return (summary){{median, fmax(median / factor, WB_LEAST_SECONDS), median * factor},
                     round(count)};
}

/* Too few samples for a 95% interval give their range. */
static summary summary_of(const wb_timing *timing) {
    const size_t count = timing->seconds.count;
    if (timing->outcome != WB_UNVERIFIED)
        return (summary){{NAN, NAN, NAN}, NAN};
    if (count == 0)
        return summary_of_aggregates(timing);
    double *sorted = memcpy(wb_resize(NULL, count, sizeof *sorted), timing->seconds.items,
                            count * sizeof *sorted);
    summary made = {wb_median_interval(sorted, count, WB_INTERVAL_RISK), (double)count};
    if (count < WB_FEWEST_SAMPLES)
        made.seconds = (wb_interval){made.seconds.value, count > 1 ? sorted[0] : NAN,
                                     count > 1 ? sorted[count - 1] : NAN};
    free(sorted);
    return made;
}

typedef struct {
    const wb_timings *timings;
    const wb_words *parameters;
    wb_buffer results, samples;
} tables;

static void start_row(const tables *t, wb_buffer *out, const json_t *sweep,
                      const wb_timing *timing) {
    const wb_timed_file *file = &t->timings->files.items[timing->file];
    wb_csv_text(out, wb_json_get(sweep, "name"));
    wb_csv_text(out, wb_json_get(sweep, "problem"));
    wb_csv_text(out, timing->algorithm);
    for (size_t i = 0; i < t->parameters->count; i++)
        wb_csv_text(out, wb_timing_value(timing, t->parameters->items[i]));
    wb_csv_text(out, wb_json_get(file->machine, "name"));
    wb_csv_number(out, timing->threads);
    wb_csv_text(out, "unknown");
    wb_csv_text(out, file->timer);
}

static void add_rows(tables *t, const json_t *sweep, wb_timing *timing) {
    lift_zeros(timing);
    const summary time = summary_of(timing);
    const bool timed = timing->outcome == WB_UNVERIFIED, weighed = timed && timing->peak_bytes > 0;
    for (size_t i = 0; timed && i < timing->seconds.count; i++) {
        start_row(t, &t->samples, sweep, timing);
        wb_csv_number(&t->samples, (double)i + 1);
        wb_csv_number(&t->samples, timing->iterations.items[i]);
        wb_csv_number(&t->samples, timing->seconds.items[i]);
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
    wb_csv_text(out, timed && timing->seconds.count == 0 ? "from aggregates alone" : timing->note);
    wb_csv_text(out, wb_outcomes[timing->outcome].skipped_for);
    wb_csv_names(out, "   "); /* instances, timed_calls, start_up_s, ran */
    wb_csv_end(out);
}

static json_t *manifest_of(const wb_timings *timings, const char *command, json_t *sweeps) {
    json_t *machines = json_array();
    for (size_t i = 0; i < timings->files.count; i++) {
        json_object_set_new(timings->files.items[i].machine, "file",
                            wb_json_text(timings->files.items[i].path));
        json_array_append(machines, timings->files.items[i].machine);
    }
    return wb_keep_json(json_pack("{s:i,s:b,s:o,s:o,s:O}", "format", WB_FOLDER_FORMAT, "imported",
                                  true, "command", wb_json_text(command), "machines", machines,
                                  "sweeps", sweeps));
}

static wb_status write_folder(const tables *t, const json_t *manifest, const char *folder,
                              bool overwrite, wb_error *error) {
    WB_TRY(wb_folder_lock(folder, error));
    WB_TRY(wb_folder_clear(folder, overwrite, "--overwrite", error));
    WB_TRY(wb_write_json(wb_sprintf("%s/run.json", folder), manifest, error));
    WB_TRY(wb_write_file(wb_sprintf("%s/samples.csv", folder), t->samples.bytes, t->samples.length,
                         error));
    WB_TRY(wb_write_file(wb_sprintf("%s/results.csv", folder), t->results.bytes, t->results.length,
                         error));
    return wb_folder_claim(folder, error);
}

wb_status wb_import(const wb_words *paths, const char *command, const char *folder, bool overwrite,
                    wb_error *error) {
    wb_timings timings = {0};
    wb_words parameters = {0};
    for (size_t i = 0; i < paths->count; i++)
        WB_TRY(read_file(paths->items[i], &timings, error));
    WB_TRY(wb_name_arguments(&timings, &parameters, error));
    wb_tell_apart(&timings);
    size_t *sweep_of = wb_keep(timings.items.count, sizeof *sweep_of);
    json_t *sweeps = wb_gather_sweeps(&timings, sweep_of);
    tables t = {&timings, .parameters = &parameters};
    wb_add_header(&t.results, t.parameters, t.parameters->count, WB_RESULT_COLUMNS);
    wb_add_header(&t.samples, t.parameters, t.parameters->count, WB_SAMPLE_COLUMNS);
    for (size_t i = 0; i < timings.items.count; i++)
        add_rows(&t, json_array_get(sweeps, sweep_of[i]), &timings.items.items[i]);
    const wb_status status =
        write_folder(&t, manifest_of(&timings, command, sweeps), folder, overwrite, error);
    wb_buffer_free(&t.results);
    wb_buffer_free(&t.samples);
    return status;
}
