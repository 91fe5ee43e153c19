/* The JSON, the Markdown and the gate that `compare` and `diff` share. */
#pragma once

#include "bench/record/changes.h"
#include "bench/record/verdict.h"
#include "cli/command.h"
#include "plots/page/text.h"
#include "support/json.h"

typedef struct {
    const wb_criterion *criterion;
    bool json, markdown, gated;
    double allowed;
    json_t *points, *total;   /* the latter over a set of files, or null */
    wb_table table;           /* for Markdown */
    size_t failed, undecided; /* by the gate */
    bool wrong, nothing_timed;
    bool faulty; /* a score of the problem failed */
} wb_verdicts;

wb_status wb_verdicts_start(wb_verdicts *verdicts, const wb_criterion *criterion,
                            const wb_arguments *arguments, wb_error *error);

json_t *wb_number_or_null(double value);

/* `effect` is null for a point that has no ratio. */
json_t *wb_effect_json(const char *label, const wb_effect *effect, wb_quantity_changes changes);

/* "bytes: 412 before, 380 now (better).", for each that is better or worse. */
const char *wb_better_or_worse_text(wb_quantity_changes changes);

/* Whether standard output is for sentences. */
static inline bool wb_verdicts_in_words(const wb_verdicts *verdicts) {
    return !verdicts->json && !verdicts->markdown;
}

/* Names the table, and the two columns for what was measured. */
void wb_verdicts_head(wb_verdicts *verdicts, const char *caption, const char *old, const char *new);

/* A line of that table. */
typedef struct {
    const char *instance, *old, *new, *note;
    const wb_effect *effect; /* or null */
} wb_verdict_line;

/* Takes over `point`. */
void wb_verdicts_add(wb_verdicts *verdicts, json_t *point, wb_verdict_line line, wb_status gate);

/* The same for the total of all points, which the gate leaves alone. */
void wb_verdicts_add_total(wb_verdicts *verdicts, json_t *point, wb_verdict_line line);

/* Prints the JSON or the Markdown, if that was asked for, and gives the command's status. */
wb_status wb_verdicts_finish(const wb_verdicts *verdicts, const char *advice, wb_error *error);
