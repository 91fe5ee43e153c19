#include "bench/record/store.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench/record/folder.h"
#include "bench/run/manifest.h"
#include "support/csv.h"
#include "support/statistics.h"

static const char *path_of(const wb_store *store, const char *file) {
    return wb_sprintf("%s/%s", store->folder, file);
}

static wb_status flush(wb_store *store, wb_error *error) {
    wb_status status = wb_table_file_flush(&store->samples, error);
    if (status == WB_OK)
        status = wb_table_file_flush(&store->results, error);
    wb_buffer_free(&store->results.pending);
    WB_TRY(status);
    json_t *progress =
        json_pack("{s:I,s:I,s:I,s:I,s:o,s:o,s:O}", "points", (json_int_t)store->points, "failures",
                  (json_int_t)store->failures, "faults", (json_int_t)store->faults, "sweep_rows",
                  (json_int_t)store->sweep_rows, "results.csv", wb_table_file_mark(&store->results),
                  "samples.csv", wb_table_file_mark(&store->samples), "state", store->state);
    status = wb_write_json(path_of(store, "progress.json"), progress, error);
    json_decref(progress);
    return status;
}

static void add_headers(wb_store *store) {
    wb_add_header(&store->results.pending, &store->parameters, store->usual, WB_RESULT_COLUMNS);
    wb_add_header(&store->samples.pending, &store->parameters, store->usual, WB_SAMPLE_COLUMNS);
}

static wb_status create(wb_store *store, bool overwrite, const json_t *manifest, wb_error *error) {
    WB_TRY(wb_folder_clear(store->folder, overwrite, "--resume or --overwrite", error));
    WB_TRY(wb_write_json(path_of(store, "run.json"), manifest, error));
    add_headers(store);
    return flush(store, error);
}

static wb_status require_same_sources(const wb_store *store, const json_t *earlier,
                                      const json_t *manifest, wb_error *error) {
    const json_t *sweeps = json_object_get(manifest, "sweeps");
    for (size_t i = 0; i < json_array_size(sweeps); i++) {
        const json_t *is = json_object_get(json_array_get(sweeps, i), "source"),
                     *was = json_object_get(json_array_get(json_object_get(earlier, "sweeps"), i),
                                            "source");
        const char *path = wb_json_get(is, "path");
        if (strcmp(path, wb_json_get(was, "path")) != 0)
            continue;
        if (strcmp(wb_json_get(is, "sha256"), wb_json_get(was, "sha256")) != 0)
            return WB_FAIL(error, WB_BAD_INPUT,
                           "cannot resume %s: the source %s has changed since the run began",
                           store->folder, path);
        if (strcmp(wb_json_get(is, "compiler"), wb_json_get(was, "compiler")) != 0)
            return WB_FAIL(error, WB_BAD_INPUT,
                           "cannot resume %s: %s was built by another compiler, %s", store->folder,
                           path, wb_json_get(was, "compiler"));
    }
    return WB_OK;
}

/* Takes over the folder's own manifest, which has the time of the start. */
static wb_status require_same_run(wb_store *store, const json_t *manifest, wb_error *error) {
    json_t *earlier = NULL;
    WB_TRY(wb_manifest_load(store->folder, &earlier, error));
    WB_TRY(require_same_sources(store, earlier, manifest, error));
    store->manifest = earlier;
    static const char *const keys[] = {"work", "shards", "shard_count"};
    for (size_t i = 0; i < WB_COUNT(keys); i++)
        if (!json_equal(json_object_get(earlier, keys[i]), json_object_get(manifest, keys[i])))
            return WB_FAIL(error, WB_BAD_INPUT,
                           "cannot resume %s: it is from a different command, or from other input "
                           "files or sources: %s",
                           store->folder, wb_json_get(earlier, "command"));
    if (strcmp(wb_json_get(earlier, "build"), wb_json_get(manifest, "build")) != 0)
        return WB_FAIL(error, WB_BAD_INPUT,
                       "cannot resume %s: it is from a different build of walkbench",
                       store->folder);
    const char *machine =
        wb_json_get(json_array_get(json_object_get(earlier, "machines"), 0), "name");
    if (strcmp(machine, wb_machine_name()) != 0)
        return WB_FAIL(error, WB_BAD_INPUT, "cannot resume %s: it is from another machine, %s",
                       store->folder, machine);
    return WB_OK;
}

/* With no progress.json, the run either completed or stopped before its first row. */
static wb_status resume_unmarked(wb_store *store, const json_t *manifest, wb_error *error) {
    wb_csv results = {0};
    if (access(path_of(store, "results.csv"), F_OK) == 0)
        WB_TRY(wb_csv_load(path_of(store, "results.csv"), "", &results, error));
    if (results.rows.count == 0)
        return create(store, true, manifest, error);
    store->points = SIZE_MAX;
    store->complete = true;
    for (size_t row = 0; row < results.rows.count; row++) {
        wb_outcome outcome = WB_VERIFIED;
        WB_TRY(wb_outcome_of_row(&results, row, &outcome, error));
        store->failures += wb_outcomes[outcome].failed;
        store->faults += outcome == WB_PROBLEM_FAULT;
    }
    return WB_OK;
}

static wb_status resume(wb_store *store, const json_t *manifest, wb_error *error) {
    WB_TRY(require_same_run(store, manifest, error));
    if (access(path_of(store, "progress.json"), F_OK) != 0)
        return resume_unmarked(store, manifest, error);
    json_t *progress = NULL;
    WB_TRY(wb_read_json(path_of(store, "progress.json"), &progress, error));
    wb_table_file *const files[] = {&store->results, &store->samples};
    add_headers(store);
    wb_status status = WB_OK;
    for (size_t i = 0; i < WB_COUNT(files); i++) {
        if (status == WB_OK)
            status =
                wb_table_file_resume(files[i], json_object_get(progress, files[i]->name), error);
        wb_buffer_free(&files[i]->pending);
    }
    if (status != WB_OK)
        wb_error_prefix(error, "cannot resume %s: ", store->folder);
    WB_TRY(status);
    store->points = (size_t)json_integer_value(json_object_get(progress, "points"));
    store->failures = (size_t)json_integer_value(json_object_get(progress, "failures"));
    store->faults = (size_t)json_integer_value(json_object_get(progress, "faults"));
    store->sweep_rows = (size_t)json_integer_value(json_object_get(progress, "sweep_rows"));
    json_object_update(store->state, json_object_get(progress, "state"));
    return flush(store, error);
}

/* Spreadsheets may change the case of a heading, so N and n share a column. */
static void add_column(wb_store *store, const char *name) {
    if (wb_csv_column(&store->parameters, name) == store->parameters.count)
        WB_APPEND(store->parameters, wb_sprintf("%s", name));
}

/* Columns that were released keep their places, so others come after all of those. */
static void choose_columns(wb_store *store, const wb_sweeps *sweeps) {
    for (size_t s = 0; s < sweeps->count; s++) {
        const char *columns = sweeps->items[s].source.problem->columns;
        for (wb_listed_word word; columns && wb_next_word(&columns, &word);)
            add_column(store, word.name);
    }
    const size_t released = store->parameters.count;
    for (size_t s = 0; s < sweeps->count; s++)
        for (const wb_parameter *p = sweeps->items[s].source.problem->parameters; p->name; p++)
            add_column(store, p->name);
    store->usual = released > 0 ? released : store->parameters.count;
}

wb_status wb_store_open(wb_store *store, const char *folder, wb_store_mode mode,
                        const wb_sweeps *sweeps, json_t *manifest, wb_error *error) {
    *store = (wb_store){.folder = folder,
                        .manifest = manifest,
                        .state = wb_keep_json(json_object()),
                        .results = wb_table_file_named(folder, "results.csv"),
                        .samples = wb_table_file_named(folder, "samples.csv")};
    choose_columns(store, sweeps);
    WB_TRY(wb_folder_lock(folder, error));
    if (mode == WB_RESUME && access(path_of(store, "run.json"), F_OK) == 0)
        return resume(store, manifest, error);
    if (mode == WB_RESUME) /* all that a run stopped at its very start can have left */
        remove(path_of(store, "run.json" WB_PARTIAL));
    return create(store, mode == WB_OVERWRITE, manifest, error);
}

static void add_values(const wb_store *store, wb_buffer *out, const wb_params *params, size_t first,
                       size_t end) {
    for (size_t column = first; column < end; column++) {
        const char *text = "";
        for (size_t i = 0; params->table[i].name; i++)
            if (strcasecmp(params->table[i].name, store->parameters.items[column]) == 0)
                text = params->values[i].text;
        wb_csv_text(out, text);
    }
}

static void start_row(const wb_store *store, wb_buffer *out, const wb_sweep *sweep,
                      const wb_params *params, const wb_case *config) {
    wb_csv_text(out, sweep->name);
    wb_csv_text(out, sweep->source.problem->name);
    wb_csv_text(out, wb_case_name(config));
    add_values(store, out, params, 0, store->usual);
    wb_csv_text(out, wb_machine_name());
    wb_csv_number(out, config->threads);
    wb_csv_text(out, wb_isa_names[config->isa]);
    wb_csv_text(out, wb_timer_names[config->timer]);
}

static void end_row(const wb_store *store, wb_buffer *out, const wb_params *params) {
    add_values(store, out, params, store->usual, store->parameters.count);
    wb_csv_end(out);
}

static const char *timed_calls(const wb_trial *trial) {
    const bool alone = trial->config.timer == WB_HYPERFINE || !wb_trial_warms_up(trial);
    return trial->first_calls || alone ? "first" : "repeated";
}

/* "" if the row's own name says it. A function with two names goes by the first. */
static const char *code_that_ran(const wb_problem *problem, const wb_trial *trial) {
    const wb_solver *ran = trial->forecast.solver;
    for (size_t i = problem->solvers.count; ran->form == WB_DEFINED && i-- > 0;)
        if (problem->solvers.items[i]->index == ran->index)
            ran = problem->solvers.items[i];
    return strcmp(ran->name, wb_case_name(&trial->config)) != 0 ? ran->name : "";
}

void wb_store_add(wb_store *store, const wb_sweep *sweep, const wb_params *params,
                  const wb_trial *trial, const wb_sample *samples) {
    enum {
        LONGEST_ANSWER = 1000
    }; /* characters; a cell is for reading, and `solve` has the rest */
    const bool timed = wb_trial_is_valid(trial);
    const size_t count = sweep->samples;
    double *seconds = wb_resize(NULL, count, sizeof *seconds);
    for (size_t i = 0; timed && i < count; i++) {
        seconds[i] = samples[i].seconds;
        start_row(store, &store->samples.pending, sweep, params, &trial->config);
        wb_csv_number(&store->samples.pending, (double)i + 1);
        wb_csv_number(&store->samples.pending, (double)samples[i].iterations);
        wb_csv_number(&store->samples.pending, samples[i].seconds);
        wb_csv_number(&store->samples.pending, samples[i].pace_seconds);
        end_row(store, &store->samples.pending, params);
        store->samples.rows++;
    }
    const wb_interval time =
        timed ? wb_median_interval(seconds, count, WB_INTERVAL_RISK) : (wb_interval){NAN, NAN, NAN};
    free(seconds);

    wb_buffer *out = &store->results.pending;
    start_row(store, out, sweep, params, &trial->config);
    wb_csv_text(out, wb_outcomes[trial->outcome].status);
    wb_csv_text(out, trial->has_answer && !(trial->answer.in_place && wb_trial_failed(trial))
                         ? wb_label_answer(&trial->answer, LONGEST_ANSWER).text
                         : "");
    wb_csv_text(out,
                trial->outcome == WB_VERIFIED ? wb_sweep_name_of(sweep, trial->verified_by) : "");
    wb_csv_number(out, time.value);
    wb_csv_number(out, time.low);
    wb_csv_number(out, time.high);
    wb_csv_number(out, timed ? (double)count : NAN);
    wb_csv_number(out, timed ? (double)trial->peak_bytes : NAN);
    wb_csv_text(out, timed ? wb_trial_meter(trial) : "");
    wb_csv_text(out, trial->note.text);
    wb_csv_text(out, wb_outcomes[trial->outcome].skipped_for);
    wb_csv_number(out, timed ? (double)trial->instances : NAN);
    wb_csv_text(out, timed ? timed_calls(trial) : "");
    wb_csv_number(out, timed && trial->start_up_seconds > 0 ? trial->start_up_seconds : NAN);
    wb_csv_text(out, code_that_ran(sweep->source.problem, trial));
    end_row(store, out, params);
    store->failures += wb_trial_failed(trial);
    store->results.rows++;
    store->sweep_rows++;
}

wb_status wb_store_settle_rows(wb_store *store, const wb_sweep *sweep, size_t more,
                               wb_error *error) {
    json_object_set_new(wb_manifest_sweep(store->manifest, sweep->name), "rows",
                        json_integer((json_int_t)store->sweep_rows + (json_int_t)more));
    return wb_write_json(path_of(store, "run.json"), store->manifest, error);
}

wb_status wb_store_commit(wb_store *store, wb_error *error) {
    store->points++;
    return flush(store, error);
}

wb_status wb_store_complete(const wb_store *store, wb_error *error) {
    remove(path_of(store, "progress.json"));
    return store->complete ? WB_OK : wb_folder_claim(store->folder, error);
}
