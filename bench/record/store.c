#include "bench/record/store.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench/record/reader.h"
#include "bench/record/writer.h"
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

static wb_status begin(wb_store *store, const json_t *manifest, wb_error *error) {
    WB_TRY(wb_write_json(path_of(store, "run.json"), manifest, error));
    wb_write_header(&store->results.pending, &store->layout.results);
    wb_write_header(&store->samples.pending, &store->layout.samples);
    return flush(store, error);
}

static wb_status create(wb_store *store, bool overwrite, const json_t *manifest, wb_error *error) {
    WB_TRY(wb_folder_clear(store->folder, overwrite, "--resume or --overwrite", error));
    return begin(store, manifest, error);
}

static const char *machine_of(const json_t *manifest) {
    return wb_json_get(json_array_get(json_object_get(manifest, "machines"), 0), "name");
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
    if (strcmp(machine_of(earlier), machine_of(manifest)) != 0)
        return WB_FAIL(error, WB_BAD_INPUT, "cannot resume %s: it is from another machine, %s",
                       store->folder, machine_of(earlier));
    return WB_OK;
}

/* With no progress.json, the run either completed or stopped before its first row. */
static wb_status resume_unmarked(wb_store *store, const json_t *manifest, wb_error *error) {
    wb_results results = {0};
    struct stat file;
    if (stat(path_of(store, "results.csv"), &file) == 0 && file.st_size > 0)
        WB_TRY(wb_store_read_back(store, NULL, &results, error));
    if (results.count == 0)
        return create(store, true, manifest, error);
    store->points = SIZE_MAX;
    store->complete = true;
    for (size_t row = 0; row < results.count; row++) {
        const wb_outcome outcome = results.items[row].outcome;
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
    wb_status status = WB_OK;
    for (size_t i = 0; i < WB_COUNT(files) && status == WB_OK; i++)
        status = wb_table_file_resume(files[i], json_object_get(progress, files[i]->name), error);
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

wb_status wb_store_open(wb_store *store, const char *folder, wb_store_mode mode, wb_layout layout,
                        json_t *manifest, wb_error *error) {
    *store = (wb_store){.folder = folder,
                        .manifest = manifest,
                        .state = wb_keep_json(json_object()),
                        .layout = layout,
                        .results = wb_table_file_named(folder, "results.csv", layout.results),
                        .samples = wb_table_file_named(folder, "samples.csv", layout.samples)};
    if (mode == WB_ADD)
        return begin(store, manifest, error);
    WB_TRY(wb_folder_lock(folder, error));
    if (mode == WB_RESUME && access(path_of(store, "run.json"), F_OK) == 0)
        return resume(store, manifest, error);
    if (mode == WB_RESUME) /* all that a run stopped at its very start can have left */
        remove(path_of(store, "run.json" WB_PARTIAL));
    return create(store, mode == WB_OVERWRITE, manifest, error);
}

void wb_store_add(wb_store *store, const wb_result *result) {
    wb_write_result(&store->layout, result, &store->results.pending, &store->samples.pending);
    store->failures += wb_outcomes[result->outcome].failed;
    store->samples.rows += result->samples.count;
    store->results.rows++;
    store->sweep_rows++;
}

wb_status wb_store_read_back(const wb_store *store, const char *sweep, wb_results *results,
                             wb_error *error) {
    wb_strings parameters = {0};
    for (size_t i = 0; i < store->layout.results.count; i++)
        if (store->layout.results.items[i].kind == WB_PARAMETER_COLUMN)
            WB_APPEND(parameters, store->layout.results.items[i].name);
    wb_row_file file;
    WB_TRY(wb_open_results(store->folder, &file, error));
    for (size_t row = 0; row < file.csv.rows.count; row++) {
        wb_result result;
        WB_TRY(wb_read_result(&file, row, (wb_row_context){0}, &result, error));
        if (sweep && strcmp(result.sweep, sweep) != 0)
            continue;
        wb_read_parameters(&file, row, &parameters, &result);
        WB_APPEND(*results, result);
    }
    return WB_OK;
}

wb_status wb_store_settle_rows(wb_store *store, const char *sweep, size_t more, wb_error *error) {
    json_object_set_new(wb_manifest_sweep(store->manifest, sweep), "rows",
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
