#include "bench/record/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/file.h>
#include <unistd.h>

#include "support/hash.h"
#include "support/json_list.h"
#include "support/ledger.h"

bool wb_is_fixed_column(const char *name) {
    static const char ALL[] =
        " " WB_COLUMNS_BEFORE " " WB_COLUMNS_AFTER " " WB_RESULT_COLUMNS " " WB_SAMPLE_COLUMNS " ";
    const size_t length = strlen(name);
    for (const char *at = ALL; at[1]; at = strchr(at + 1, ' '))
        if (strncasecmp(at + 1, name, length) == 0 && at[1 + length] == ' ')
            return true;
    return false;
}

const char *wb_parameter_column(const char *name) {
    return wb_is_fixed_column(name) ? wb_sprintf("%s_parameter", name) : name;
}

void wb_add_header(wb_buffer *out, const wb_strings *parameters, size_t usual,
                   const char *own_columns) {
    wb_csv_names(out, WB_COLUMNS_BEFORE);
    for (size_t i = 0; i < usual; i++)
        wb_csv_text(out, wb_parameter_column(parameters->items[i]));
    wb_csv_names(out, WB_COLUMNS_AFTER);
    wb_csv_names(out, own_columns);
    for (size_t i = usual; i < parameters->count; i++)
        wb_csv_text(out, wb_parameter_column(parameters->items[i]));
    wb_csv_end(out);
}

/* The first release had no column skipped_for, and told the reason only in the note. */
static wb_outcome skip_in_note(const char *note) {
    if (strncmp(note, "unsupported", strlen("unsupported")) == 0)
        return WB_UNSUPPORTED;
    return strstr(note, "memory") ? WB_TOO_LARGE : WB_TOO_SLOW;
}

wb_status wb_outcome_of_row(const wb_csv *results, size_t row, wb_outcome *outcome,
                            wb_error *error) {
    const char *status = wb_csv_cell(results, row, "status"),
               *reason = wb_csv_cell(results, row, "skipped_for");
    if (!*reason)
        reason = wb_outcomes[skip_in_note(wb_csv_cell(results, row, "note"))].skipped_for;
    for (*outcome = 0; *outcome < WB_OUTCOMES; ++*outcome) {
        const wb_outcome_traits *traits = &wb_outcomes[*outcome];
        if (strcasecmp(traits->status, status) == 0 &&
            (!*traits->skipped_for || strcasecmp(traits->skipped_for, reason) == 0))
            return WB_OK;
    }
    wb_strings statuses = {0}, reasons = {0};
    for (wb_outcome each = 0; each < WB_OUTCOMES; each++) {
        wb_strings_intern(&statuses, wb_outcomes[each].status);
        if (*wb_outcomes[each].skipped_for)
            WB_APPEND(reasons, wb_outcomes[each].skipped_for);
    }
    if (strcasecmp(status, wb_outcomes[WB_TOO_SLOW].status) == 0)
        wb_error_unknown(error, "skipped_for", reason, reasons.items, reasons.count);
    else
        wb_error_unknown(error, "status", status, statuses.items, statuses.count);
    wb_error_prefix(error, "%s, line %zu: ", results->path, results->rows.items[row].line);
    return WB_BAD_INPUT;
}

wb_status wb_seconds_of_row(const wb_csv *results, size_t row, wb_interval *seconds,
                            wb_error *error) {
    WB_TRY(
        wb_csv_require_number(results, row, "median_s", WB_LEAST_SECONDS, &seconds->value, error));
    seconds->low = seconds->high = seconds->value;
    if (!*wb_csv_cell(results, row, "low_s") &&
        strcmp(wb_csv_cell(results, row, "samples"), "1") == 0)
        return WB_OK;
    WB_TRY(wb_csv_require_number(results, row, "low_s", WB_LEAST_SECONDS, &seconds->low, error));
    WB_TRY(wb_csv_require_number(results, row, "high_s", WB_LEAST_SECONDS, &seconds->high, error));
    if (seconds->low > seconds->value || seconds->value > seconds->high)
        return WB_FAIL(
            error, WB_BAD_INPUT,
            "%s, line %zu: median_s is outside its interval; a spreadsheet may have changed them",
            results->path, results->rows.items[row].line);
    return WB_OK;
}

static wb_status add_to_array(void *array, const json_t *item, wb_error *error) {
    (void)error;
    json_array_append(array, (json_t *)item);
    return WB_OK;
}

wb_status wb_manifest_load(const char *folder, json_t **manifest, wb_error *error) {
    json_t *sweeps = wb_keep_json(json_array());
    WB_TRY(wb_manifest_read(folder, add_to_array, sweeps, manifest, error));
    json_object_set(*manifest, "sweeps", sweeps);
    return WB_OK;
}

wb_status wb_manifest_read(const char *folder,
                           wb_status (*take)(void *taker, const json_t *sweep, wb_error *error),
                           void *taker, json_t **manifest, wb_error *error) {
    const char *path = wb_sprintf("%s/run.json", folder);
    wb_buffer text = {0};
    wb_status status = wb_read_file(path, &text, error);
    wb_buffer_add(&text, "", 0);
    wb_json_list list = {path,     text.bytes,   strncmp(text.bytes, "\xEF\xBB\xBF", 3) ? 0 : 3,
                         "sweeps", .take = take, .taker = taker};
    if (status == WB_OK)
        status = wb_read_json_list(&list, error);
    wb_buffer_free(&text);
    WB_TRY(status);
    *manifest = list.rest;
    const json_int_t format = json_integer_value(json_object_get(*manifest, "format"));
    if (format > WB_FOLDER_FORMAT)
        return WB_FAIL(error, WB_BAD_INPUT,
                       "%s has format %lld; this walkbench reads up to %d, so update it", path,
                       format, WB_FOLDER_FORMAT);
    if (format < 1 || !json_is_array(json_object_get(*manifest, "sweeps")))
        return WB_FAIL(error, WB_BAD_INPUT, "%s is not from walkbench: it lacks format or sweeps",
                       path);
    return WB_OK;
}

json_t *wb_manifest_sweep(const json_t *manifest, const char *name) {
    return wb_json_named(json_object_get(manifest, "sweeps"), name);
}

json_int_t wb_manifest_rows(const json_t *manifest) {
    const json_t *sweeps = json_object_get(manifest, "sweeps");
    json_int_t rows = 0;
    for (size_t i = 0; i < json_array_size(sweeps); i++)
        rows += json_integer_value(json_object_get(json_array_get(sweeps, i), "rows"));
    return rows;
}

wb_status wb_folder_lock(const char *folder, wb_error *error) {
    WB_TRY(wb_make_folder(folder, error));
    const int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0)
        return WB_FAIL(error, WB_UNABLE, "cannot open %s: %s", folder, strerror(errno));
    /* Some network file systems have no locks; only a held lock is a reason to stop. */
    if (flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return WB_FAIL(error, WB_UNABLE, "another walkbench is writing to %s", folder);
    return WB_OK;
}

static bool is_empty(const char *folder) {
    DIR *listing = opendir(folder);
    bool empty = listing != NULL;
    for (const struct dirent *entry; empty && (entry = readdir(listing));)
        empty = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0;
    if (listing)
        closedir(listing);
    return empty;
}

static const char *const MEASURED[] = {"results.csv", "samples.csv", "run.json"};

/* An edited script is of no use without its data. */
static bool serves_users_script(const wb_ledger *ledger, const char *name) {
    const char *ending = strrchr(name, '.');
    if (!ending || strcmp(ending, ".dat") != 0)
        return false;
    const char *script = wb_sprintf("%.*s.gp", (int)(ending - name), name);
    return wb_exists(wb_sprintf("%s/%s", ledger->folder, script)) &&
           !wb_ledger_owns(ledger, script);
}

static wb_status remove_results(const char *folder, wb_error *error) {
    wb_ledger ledger = wb_ledger_open(folder);
    wb_strings ours = {0};
    const char *name = NULL;
    json_t *sum = NULL;
    json_object_foreach(ledger.sums, name, sum) {
        if (wb_strings_find(&(wb_strings){(const char **)MEASURED, WB_COUNT(MEASURED)}, name) ==
                WB_COUNT(MEASURED) &&
            wb_ledger_owns(&ledger, name) && !serves_users_script(&ledger, name))
            WB_APPEND(ours, wb_sprintf("%s", name));
    }
    for (size_t i = 0; i < ours.count; i++)
        WB_TRY(wb_ledger_vacate(&ledger, ours.items[i], error));
    remove(wb_sprintf("%s/progress.json", folder));
    /* The ledger lacks these if the run was stopped, or if it is older than ledgers. */
    for (size_t i = 0; i < WB_COUNT(MEASURED); i++)
        if (json_object_get(ledger.sums, MEASURED[i]))
            WB_TRY(wb_ledger_vacate(&ledger, MEASURED[i], error));
        else
            remove(wb_sprintf("%s/%s", folder, MEASURED[i]));
    return wb_ledger_save(&ledger, error);
}

static wb_status pass_over(void *nothing, const json_t *sweep, wb_error *error) {
    (void)nothing, (void)sweep, (void)error;
    return WB_OK;
}

wb_status wb_folder_clear(const char *folder, bool overwrite, const char *advice, wb_error *error) {
    json_t *manifest = NULL;
    if (is_empty(folder))
        return WB_OK;
    if (wb_manifest_read(folder, pass_over, NULL, &manifest, error) != WB_OK ||
        !json_is_array(json_object_get(manifest, "machines")))
        return WB_FAIL(
            error, WB_UNABLE,
            "%s is not empty, and is no results folder of walkbench's; choose another --out",
            folder);
    if (!overwrite)
        return WB_FAIL(error, WB_UNABLE,
                       "%s already holds results; choose another --out, or give %s", folder,
                       advice);
    return remove_results(folder, error);
}

wb_status wb_folder_claim(const char *folder, wb_error *error) {
    wb_ledger ledger = wb_ledger_open(folder);
    for (size_t i = 0; i < WB_COUNT(MEASURED); i++)
        wb_ledger_claim(&ledger, MEASURED[i],
                        wb_sha256_of_file(wb_sprintf("%s/%s", folder, MEASURED[i])));
    return wb_ledger_save(&ledger, error);
}
