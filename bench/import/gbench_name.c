#include "bench/import/gbench_name.h"

#include <stdlib.h>
#include <string.h>

#include "core/params.h"

/* Up to the first slash outside brackets. One that is never closed is none, as in operator<. */
static size_t part_length(const char *name) {
    size_t length = 0, depth = 0;
    for (; name[length] && (name[length] != '/' || depth > 0); length++)
        if (strchr("<(", name[length]))
            depth++;
        else if (depth > 0 && strchr(">)", name[length]))
            depth--;
    return depth > 0 ? strcspn(name, "/") : length;
}

static wb_strings split_name(const char *name) {
    wb_strings parts = {0};
    for (bool more = true; more;) {
        const size_t length = part_length(name);
        WB_APPEND(parts, wb_sprintf("%.*s", (int)length, name));
        more = name[length] == '/';
        name += length + more;
    }
    return parts;
}

static bool is_setting(const char *part) {
    const char *colon = strchr(part, ':');
    if (!colon)
        return wb_lists_word("real_time manual_time process_time", part);
    return wb_lists_word("min_time min_warmup_time iterations repeats",
                         wb_sprintf("%.*s", (int)(colon - part), part));
}

/* Tells a part with that name apart from those of other functions, and from others of this one. */
static const char *key_of(const wb_strings *parts, size_t index, double family) {
    const char *part = parts->items[index];
    return wb_sprintf("%.0f %s %zu %.*s", family, parts->items[0], index, (int)strcspn(part, ":"),
                      part);
}

static bool contradicts(const char *part, const char *start, const json_t *entry, const char *key) {
    const json_t *value = json_object_get(entry, key);
    return strncmp(part, start, strlen(start)) == 0 && json_is_number(value) &&
           strtod(part + strlen(start), NULL) != json_number_value(value);
}

void wb_note_arguments(const char *name, const json_t *entry, wb_dictionary *arguments) {
    if (!strstr(name, "/threads:") && !strstr(name, "/repeats:") && !strstr(name, "/iterations:"))
        return;
    const bool own_iterations = !json_object_get(entry, "aggregate_name") &&
                                json_number_value(json_object_get(entry, "threads")) <= 1;
    const wb_kept mark = wb_keep_mark();
    const wb_strings parts = split_name(name);
    wb_buffer key = {0};
    for (size_t i = 1; i < parts.count; i++)
        if (contradicts(parts.items[i], "threads:", entry, "threads") ||
            contradicts(parts.items[i], "repeats:", entry, "repetitions") ||
            (own_iterations && contradicts(parts.items[i], "iterations:", entry, "iterations"))) {
            wb_buffer_clear(&key); /* only the last matters, as all before it are arguments too */
            wb_buffer_printf(
                &key, "%s",
                key_of(&parts, i, json_number_value(json_object_get(entry, "family_index"))));
        }
    wb_keep_release(mark);
    if (key.length > 0 && wb_dictionary_find(arguments, key.bytes) == arguments->words.count)
        wb_dictionary_add(arguments, wb_buffer_keep(&key));
    wb_buffer_free(&key);
}

static bool is_argument(const wb_strings *parts, size_t index, double family,
                        const wb_dictionary *arguments) {
    return arguments->words.count > 0 &&
           wb_dictionary_find(arguments, key_of(parts, index, family)) < arguments->words.count;
}

/* Counts the parts before the settings. `*threads` is the place of that one, or 0. */
static size_t count_named_parts(const wb_strings *parts, double family,
                                const wb_dictionary *arguments, size_t *threads) {
    size_t count = parts->count;
    *threads = 0;
    if (count > 1 && strncmp(parts->items[count - 1], "threads:", strlen("threads:")) == 0 &&
        !is_argument(parts, count - 1, family, arguments))
        *threads = --count;
    while (count > 1 && is_setting(parts->items[count - 1]) &&
           !is_argument(parts, count - 1, family, arguments))
        count--;
    return count;
}

void wb_split_run_name(wb_timing *timing, const wb_dictionary *arguments) {
    const wb_strings parts = split_name(timing->algorithm);
    size_t threads = 0;
    const size_t named = count_named_parts(&parts, timing->family, arguments, &threads);
    if (threads)
        timing->threads =
            (unsigned)WB_MAX(strtoul(parts.items[threads] + strlen("threads:"), NULL, 10), 1);
    for (size_t i = named; i < (threads ? threads : parts.count); i++)
        timing->settings =
            i > named ? wb_sprintf("%s/%s", timing->settings, parts.items[i]) : parts.items[i];
    wb_buffer function = {0};
    for (size_t i = 0; i < named; i++) {
        const char *part = parts.items[i], *colon = strrchr(part, ':');
        if (i > 0 && wb_is_numeral(colon ? colon + 1 : part))
            WB_APPEND(timing->arguments,
                      ((wb_named_value){colon ? wb_sprintf("%.*s", (int)(colon - part), part) : "",
                                        colon ? colon + 1 : part}));
        else
            wb_buffer_printf(&function, "%s%s", i ? "/" : "", part);
    }
    timing->algorithm = wb_tidy_name(wb_buffer_text(&function));
    wb_buffer_free(&function);
    if (strstr(timing->settings, "manual_time") && !*timing->note)
        timing->note = "timed by the benchmark itself";
}
