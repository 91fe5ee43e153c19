/* What the run.json files of two folders say about how alike their runs were. */
#pragma once

#include "support/dictionary.h"
#include "support/json.h"

typedef struct {
    wb_dictionary mismatches;      /* of machine, build or method */
    wb_dictionary changed_sources; /* the paths of users' problems */
} wb_unlikeness;

/* A manifest in which sweeps and algorithms are found in constant time. It lasts until the program
 * ends. */
typedef struct {
    json_t *manifest;
    json_t *sweeps;     /* by name */
    json_t *algorithms; /* by the sweep's name, and then by their own */
} wb_indexed_manifest;

wb_indexed_manifest wb_index_manifest(json_t *manifest);

void wb_compare_manifests(const wb_indexed_manifest *old, const wb_indexed_manifest *new,
                          wb_unlikeness *found);

/* Adds a mismatch unless the two are the same. */
void wb_note_mismatch(wb_unlikeness *found, const char *what, const char *was, const char *is);

/* Whether these are two runs of the very same code for that case, with the same words. A command
 * may be anything, so it never is. */
bool wb_is_rerun(const wb_indexed_manifest *old, const wb_indexed_manifest *new, const char *sweep,
                 const char *algorithm);
