#include "bench/record/likeness.h"

#include <string.h>

#include "bench/record/folder.h"
#include "bench/solvers/word.h"

static bool agree(const json_t *a, const json_t *b, const char *key) {
    const json_t *x = json_object_get(a, key), *y = json_object_get(b, key);
    return x == y || json_equal(x, y);
}

static json_t *by_name(const json_t *array) {
    json_t *found = json_object();
    for (size_t i = 0; i < json_array_size(array); i++)
        json_object_set(found, wb_json_get(json_array_get(array, i), "name"),
                        json_array_get(array, i));
    return found;
}

wb_indexed_manifest wb_index_manifest(json_t *manifest) {
    const wb_indexed_manifest index = {manifest,
                                       wb_keep_json(by_name(json_object_get(manifest, "sweeps"))),
                                       wb_keep_json(json_object())};
    const char *name = NULL;
    json_t *sweep = NULL;
    json_object_foreach(index.sweeps, name, sweep) {
        json_object_set_new(index.algorithms, name, by_name(json_object_get(sweep, "algorithms")));
    }
    return index;
}

static const json_t *algorithm_in(const wb_indexed_manifest *index, const char *sweep,
                                  const char *name) {
    return json_object_get(json_object_get(index->algorithms, sweep), name);
}

void wb_note_mismatch(wb_unlikeness *found, const char *what, const char *was, const char *is) {
    if (strcmp(was, is) != 0)
        wb_dictionary_add(&found->mismatches,
                          wb_sprintf("%s: '%s' before, '%s' now", what, was, is));
}

static const char *of_all_machines(const json_t *manifest, const char *key) {
    wb_strings values = {0};
    wb_buffer out = {0};
    const json_t *machines = json_object_get(manifest, "machines");
    for (size_t i = 0; i < json_array_size(machines); i++) {
        const char *value = wb_json_get(json_array_get(machines, i), key);
        const size_t known = values.count;
        if (wb_strings_intern(&values, value) == known)
            wb_buffer_printf(&out, "%s%s", known ? ", " : "", value);
    }
    return wb_buffer_keep(&out);
}

/* Of a problem or a candidate, if both folders tell of it. */
static void compare_builds(const json_t *old, const json_t *new, wb_unlikeness *found) {
    static const char *const keys[] = {"compiler", "flags"};
    const json_t *was = json_object_get(old, "source"), *is = json_object_get(new, "source");
    for (size_t i = 0; was && is && i < WB_COUNT(keys); i++)
        wb_note_mismatch(found, wb_sprintf("%s of %s", keys[i], wb_json_get(is, "path")),
                         wb_json_get(was, keys[i]), wb_json_get(is, keys[i]));
}

static const char *instances_asked(const json_t *sweep) {
    const json_int_t count = json_integer_value(json_object_get(sweep, "instances"));
    return count > 0 ? wb_sprintf("--instances %lld", count) : "the default instances";
}

static void compare_sweeps(const wb_indexed_manifest *olds, const json_t *new,
                           wb_unlikeness *found) {
    const char *name = wb_json_get(new, "name");
    const json_t *old = json_object_get(olds->sweeps, name);
    if (!old)
        return;
    wb_note_mismatch(found, "timing method", instances_asked(old), instances_asked(new));
    compare_builds(old, new, found);
    const json_t *algorithms = json_object_get(new, "algorithms");
    for (size_t i = 0; i < json_array_size(algorithms); i++) {
        const json_t *algorithm = json_array_get(algorithms, i);
        compare_builds(algorithm_in(olds, name, wb_json_get(algorithm, "name")), algorithm, found);
    }
    /* A problem's source may well differ, as that is what is being tested, but it may have changed
     * the instances too. */
    const json_t *was = json_object_get(old, "source"), *is = json_object_get(new, "source");
    if (was && is && !agree(was, is, "with_headers"))
        wb_dictionary_add(&found->changed_sources, wb_json_get(is, "path"));
    if (!agree(old, new, "programs"))
        wb_dictionary_add(&found->changed_sources, wb_json_get(new, "problem"));
    if (json_object_get(old, "files") && json_object_get(new, "files") && !agree(old, new, "files"))
        wb_dictionary_add(&found->mismatches, "the files of --files, or their bytes, differ");
}

static const char *method_of(const json_t *manifest) {
    const json_int_t method = json_integer_value(json_object_get(manifest, "method"));
    if (method < 2)
        return "one instance, repeated";
    return method == 2 ? "a pool of instances" : wb_sprintf("number %lld", method);
}

void wb_compare_manifests(const wb_indexed_manifest *olds, const wb_indexed_manifest *news,
                          wb_unlikeness *found) {
    const json_t *old = olds->manifest, *new = news->manifest;
    static const char *const keys[][2] = {{"name", "machine"},
                                          {"isa", "instruction set"},
                                          {"compiler", "compiler"},
                                          {"flags", "flags"}};
    for (size_t i = 0; i < WB_COUNT(keys); i++)
        wb_note_mismatch(found, keys[i][1], of_all_machines(old, keys[i][0]),
                         of_all_machines(new, keys[i][0]));
    wb_note_mismatch(found, "timing method", method_of(old), method_of(new));
    const json_t *sweeps = json_object_get(new, "sweeps");
    for (size_t s = 0; s < json_array_size(sweeps) && !json_object_get(new, "imported"); s++)
        compare_sweeps(olds, json_array_get(sweeps, s), found);
}

bool wb_is_rerun(const wb_indexed_manifest *old, const wb_indexed_manifest *new, const char *sweep,
                 const char *algorithm) {
    const json_t *was = json_object_get(old->sweeps, sweep),
                 *is = json_object_get(new->sweeps, sweep);
    const char *unlabelled = wb_json_get(algorithm_in(new, sweep, algorithm), "word");
    return was && is && !agree(old->manifest, new->manifest, "id") &&
           agree(old->manifest, new->manifest, "build") && agree(was, is, "words") &&
           agree(was, is, "source") && agree(was, is, "programs") && agree(was, is, "files") &&
           !wb_command_in(*unlabelled ? unlabelled : algorithm) &&
           agree(algorithm_in(old, sweep, algorithm), algorithm_in(new, sweep, algorithm),
                 "source");
}
