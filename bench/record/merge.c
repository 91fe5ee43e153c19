/* Rows are copied as text, so a folder from any release keeps all that it has. */
#include "bench/record/merge.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bench/record/folder.h"
#include "support/csv.h"
#include "support/dictionary.h"

static const char *const FILES[] = {"results.csv", "samples.csv"};

typedef struct {
    const char *folder;
    json_t *manifest;
    wb_csv files[WB_COUNT(FILES)];
} shard;

static wb_status load_shard(const char *folder, shard *s, wb_error *error) {
    s->folder = folder;
    WB_TRY(wb_manifest_load(folder, &s->manifest, error));
    if (json_array_size(json_object_get(s->manifest, "shards")) != 1)
        return WB_FAIL(error, WB_BAD_INPUT, "%s is already merged", folder);
    for (size_t i = 0; i < WB_COUNT(FILES); i++) {
        WB_TRY(wb_csv_load(wb_sprintf("%s/%s", folder, FILES[i]), "sweep", &s->files[i], error));
        if (s->files[i].separator != ',')
            return WB_FAIL(
                error, WB_BAD_INPUT,
                "%s has been saved again with another separator; merge needs it as it was written",
                s->files[i].path);
    }
    const json_int_t planned = wb_manifest_rows(s->manifest);
    if ((json_int_t)s->files[0].rows.count != planned)
        return WB_FAIL(error, WB_BAD_INPUT,
                       "%s is unfinished: it has %zu of its %lld rows; run it again with --resume",
                       folder, s->files[0].rows.count, planned);
    return WB_OK;
}

/* Puts each shard in its place, and names all that are missing or doubled at once. */
static wb_status arrange(const shard *given, size_t count, const shard **places, size_t total,
                         wb_error *error) {
    wb_error_set(error, "cannot merge");
    const size_t clean = strlen(error->text);
    for (size_t i = 0; i < count; i++) {
        const json_int_t number =
            json_integer_value(json_array_get(json_object_get(given[i].manifest, "shards"), 0));
        if (!json_equal(json_object_get(given[i].manifest, "work"),
                        json_object_get(given[0].manifest, "work")) ||
            json_integer_value(json_object_get(given[i].manifest, "shard_count")) !=
                (json_int_t)total ||
            number < 1 || number > (json_int_t)total)
            wb_error_append(error, "; %s is from a different run than %s", given[i].folder,
                            given[0].folder);
        else if (places[number - 1])
            wb_error_append(error, "; shard %lld/%zu is doubled, in %s and %s", number, total,
                            places[number - 1]->folder, given[i].folder);
        else
            places[number - 1] = &given[i];
    }
    for (size_t i = 0; i < total; i++)
        if (!places[i])
            wb_error_append(error, "; shard %zu/%zu is missing", i + 1, total);
    const bool complete = !error->text[clean];
    error->text[complete ? 0 : clean] = complete ? '\0' : ':';
    return complete ? WB_OK : WB_BAD_INPUT;
}

typedef WB_ARRAY(size_t) row_list;

/* The rows of a file, for each sweep. */
typedef struct {
    wb_dictionary sweeps;
    WB_ARRAY(row_list) rows;
} rows_by_sweep;

static rows_by_sweep group_rows(const wb_csv *csv) {
    rows_by_sweep groups = {0};
    for (size_t row = 0; row < csv->rows.count; row++) {
        const size_t place = wb_dictionary_add(&groups.sweeps, wb_csv_cell(csv, row, "sweep"));
        if (place >= groups.rows.count)
            WB_APPEND(groups.rows, (row_list){0});
        WB_APPEND(groups.rows.items[place], row);
    }
    return groups;
}

static void copy_rows(const wb_csv *csv, const rows_by_sweep *groups, const char *sweep,
                      const wb_strings *columns, wb_buffer *out) {
    const size_t place = wb_dictionary_find(&groups->sweeps, sweep);
    const row_list rows = place < groups->rows.count ? groups->rows.items[place] : (row_list){0};
    for (size_t row = 0; row < rows.count; row++) {
        for (size_t i = 0; i < columns->count; i++)
            wb_csv_text(out, wb_csv_cell(csv, rows.items[row], columns->items[i]));
        wb_csv_end(out);
    }
}

/* Sweeps were dealt out in turn, so they are gathered in turn. */
static const json_t *sweep_at(const shard **places, size_t total, size_t index) {
    return json_array_get(json_object_get(places[index % total]->manifest, "sweeps"),
                          index / total);
}

static wb_status write_rows(const shard **places, size_t total, size_t file, const char *folder,
                            wb_error *error) {
    wb_strings columns = {0};
    wb_buffer out = {0};
    for (size_t s = 0; s < total; s++)
        for (size_t i = 0; i < places[s]->files[file].columns.count; i++)
            wb_strings_intern(&columns, places[s]->files[file].columns.items[i]);
    for (size_t i = 0; i < columns.count; i++)
        wb_csv_text(&out, columns.items[i]);
    wb_csv_end(&out);
    rows_by_sweep *groups = wb_keep(total, sizeof *groups);
    for (size_t s = 0; s < total; s++)
        groups[s] = group_rows(&places[s]->files[file]);
    for (size_t i = 0; sweep_at(places, total, i); i++)
        copy_rows(&places[i % total]->files[file], &groups[i % total],
                  wb_json_get(sweep_at(places, total, i), "name"), &columns, &out);
    const wb_status status =
        wb_write_file(wb_sprintf("%s/%s", folder, FILES[file]), out.bytes, out.length, error);
    wb_buffer_free(&out);
    return status;
}

static json_t *merged_manifest(const shard **places, size_t total) {
    json_t *manifest = wb_keep_json(json_copy(places[0]->manifest)), *shards = json_array(),
           *machines = json_array(), *sweeps = json_array();
    for (size_t s = 0; s < total; s++) {
        json_array_extend(shards, json_object_get(places[s]->manifest, "shards"));
        json_array_extend(machines, json_object_get(places[s]->manifest, "machines"));
    }
    for (size_t i = 0; sweep_at(places, total, i); i++)
        json_array_append(sweeps, (json_t *)sweep_at(places, total, i));
    json_object_set_new(manifest, "shards", shards);
    json_object_set_new(manifest, "machines", machines);
    json_object_set_new(manifest, "sweeps", sweeps);
    return manifest;
}

wb_status wb_merge_folders(const wb_strings *parts, const char *folder, bool overwrite,
                           wb_error *error) {
    shard *given = wb_keep(parts->count, sizeof *given);
    char target[4096], source[4096];
    for (size_t i = 0; i < parts->count; i++) {
        WB_TRY(load_shard(parts->items[i], &given[i], error));
        if (realpath(folder, target) && realpath(parts->items[i], source) &&
            strcmp(target, source) == 0)
            return WB_FAIL(error, WB_BAD_INPUT,
                           "--out is one of the shards; choose another folder");
    }
    const json_int_t claimed =
        json_integer_value(json_object_get(given[0].manifest, "shard_count"));
    const size_t total = (size_t)WB_MIN(WB_MAX(claimed, 1), WB_MOST_SHARDS);
    const shard **places = wb_keep(total, sizeof(shard *));
    WB_TRY(arrange(given, parts->count, places, total, error));
    WB_TRY(wb_folder_lock(folder, error));
    WB_TRY(wb_folder_clear(folder, overwrite, "--overwrite", error));
    WB_TRY(wb_write_json(wb_sprintf("%s/run.json", folder), merged_manifest(places, total), error));
    for (size_t i = 0; i < WB_COUNT(FILES); i++)
        WB_TRY(write_rows(places, total, i, folder, error));
    return wb_folder_claim(folder, error);
}
