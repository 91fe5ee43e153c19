#include "bench/import/naming.h"

#include <libgen.h>
#include <string.h>
#include <strings.h>

#include "support/csv.h"
#include "support/dictionary.h"

enum { MOST_PARAMETERS = 200 }; /* each is a column of every row */

static bool is_taken(const wb_named_values *arguments, size_t but, const char *name) {
    bool taken = false;
    for (size_t i = 0; i < arguments->count; i++)
        taken |= i != but && strcasecmp(arguments->items[i].name, name) == 0;
    return taken;
}

/* A heading's case does not count, and its spaces are read as underscores. */
static const char *free_name(const wb_named_values *arguments, size_t index) {
    char *base = wb_sprintf(
        "%s", *arguments->items[index].name ? wb_tidy_name(arguments->items[index].name) : "n");
    for (char *at = base; (at = strchr(at, ' '));)
        *at = '_';
    const char *name = base;
    for (unsigned copy = 2; is_taken(arguments, index, name); copy++)
        name = wb_sprintf("%s%u", base, copy);
    return name;
}

wb_status wb_name_arguments(wb_timings *timings, wb_strings *parameters, wb_error *error) {
    for (wb_timing *each = timings->items.items; each < timings->items.items + timings->items.count;
         each++)
        for (size_t i = 0; i < each->arguments.count; i++) {
            const char *name =
                each->arguments.count <= MOST_PARAMETERS ? free_name(&each->arguments, i) : "";
            const size_t place = wb_csv_column(parameters, name);
            if (place == MOST_PARAMETERS || !*name)
                return WB_FAIL(
                    error, WB_BAD_INPUT,
                    "the benchmarks have over %d names of parameters; import fewer at a time",
                    MOST_PARAMETERS);
            if (place == parameters->count)
                WB_APPEND(*parameters, name);
            each->arguments.items[i].name = parameters->items[place];
        }
    return WB_OK;
}

/* Its arguments are in the order of their names. A sweep knows a case by its axes alone, and `diff`
 * by all of its `columns`. */
static const char *case_of(const wb_timings *timings, const wb_timing *timing, bool columns) {
    const size_t first = columns ? 0 : timing->held;
    wb_buffer key = {0};
    wb_buffer_printf(&key, "%s\n%s\n%u", timings->files.items[timing->file].timer,
                     timing->algorithm, timing->threads);
    const wb_named_value *const end = timing->arguments.items + timing->arguments.count,
                                *last = NULL;
    for (size_t told = first; told < timing->arguments.count; told++) {
        const wb_named_value *next = NULL;
        for (const wb_named_value *each = timing->arguments.items + first; each < end; each++)
            if ((!last || strcmp(each->name, last->name) > 0) &&
                (!next || strcmp(each->name, next->name) < 0))
                next = each;
        if (next)
            wb_buffer_printf(&key, "\n%s=%s", next->name, next->value);
        last = next;
    }
    return wb_buffer_keep(&key);
}

/* Without its folder and its ending, unless another file would then have the same. */
static const char *label_of(const wb_timings *timings, size_t file) {
    const char *path = timings->files.items[file].path;
    char *name = basename(wb_sprintf("%s", path)), *dot = strrchr(name, '.');
    for (size_t i = 0; i < timings->files.count; i++)
        if (i != file &&
            strcmp(basename(wb_sprintf("%s", timings->files.items[i].path)), name) == 0)
            return wb_tidy_name(json_string_value(wb_keep_json(wb_json_text(path))));
    if (dot && dot > name)
        *dot = '\0';
    return wb_tidy_name(json_string_value(wb_keep_json(wb_json_text(name))));
}

typedef enum { BY_FILE, BY_SETTINGS, BY_NUMBER } distinction;

/* Returns whether any two are alike. `confusing` gets, for each timing, whether its algorithm has
 * two that `by` would tell apart. */
static bool find_alike(wb_timings *timings, distinction by, bool columns, bool *confusing) {
    wb_timing *const all = timings->items.items;
    const wb_kept mark = wb_keep_mark();
    wb_dictionary cases = {0}, confused = {0};
    WB_ARRAY(const wb_timing *) latest = {0};
    for (wb_timing *each = all; each < all + timings->items.count; each++) {
        const size_t place = wb_dictionary_add(&cases, case_of(timings, each, columns));
        if (place >= latest.count)
            WB_APPEND(latest, each);
        const wb_timing *twin = latest.items[place];
        each->copy = twin == each ? 0 : twin->copy + 1;
        const bool differ[] = {[BY_FILE] = twin->file != each->file,
                               [BY_SETTINGS] = strcmp(twin->settings, each->settings) != 0,
                               [BY_NUMBER] = twin != each};
        if (differ[by])
            wb_dictionary_add(&confused, each->algorithm);
        latest.items[place] = each;
    }
    for (size_t i = 0; i < timings->items.count; i++)
        confusing[i] = wb_dictionary_find(&confused, all[i].algorithm) < confused.words.count;
    wb_dictionary_close(&cases);
    wb_dictionary_close(&confused);
    wb_keep_release(mark);
    return cases.words.count < timings->items.count;
}

/* Returns whether any two were alike. */
static bool distinguish(wb_timings *timings, distinction by, bool columns) {
    wb_timing *const all = timings->items.items;
    bool *confusing = wb_keep(timings->items.count, sizeof *confusing);
    const bool alike = find_alike(timings, by, columns, confusing);
    const char **labels = wb_keep(timings->files.count, sizeof *labels);
    for (wb_timing *each = all; each < all + timings->items.count; each++) {
        if (!confusing[each - all])
            continue;
        if (by == BY_FILE && !labels[each->file])
            labels[each->file] = label_of(timings, each->file);
        if (by == BY_FILE)
            each->algorithm = wb_sprintf("%s: %s", labels[each->file], each->algorithm);
        else if (by == BY_SETTINGS && *each->settings)
            each->algorithm = wb_sprintf("%s/%s", each->algorithm, each->settings);
        else if (by == BY_NUMBER && each->copy > 0)
            each->algorithm = wb_sprintf("%s #%zu", each->algorithm, each->copy + 1);
    }
    return alike;
}

void wb_tell_apart(wb_timings *timings) {
    bool held = false;
    for (size_t i = 0; i < timings->items.count; i++)
        held |= timings->items.items[i].held > 0;
    for (distinction by = BY_FILE;
         distinguish(timings, by, false) || (held && distinguish(timings, by, true));)
        by = WB_MIN(by + 1, BY_NUMBER);
}
