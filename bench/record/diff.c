/* Each folder's rows are indexed by a key of the sweep, the solver and all parameters, and gather
 * their samples. Rows with the same key are then judged against each other.
 *
 * The runs were apart in time, so the machine may have changed its pace. A verdict has to be beyond
 * what that can explain. */
#include "bench/record/diff.h"

#include <math.h>
#include <string.h>

#include "bench/record/folder.h"
#include "support/csv.h"
#include "support/dictionary.h"
#include "support/shell.h"

/* Code can feel a neighbour more than the fixed piece of work does. */
static const double SENSITIVITY = 2;

/* That piece misses some drift, such as the memory's. Up to this factor it is the likelier cause of
 * a change in the very same code, and of a timeout where there was none. */
static const double UNSEEN_DRIFT = 2;

/* Below this, it matters whether a call is the first in its process. */
static const double BRIEF_SECONDS = 5e-3;

typedef struct {
    const char *key, *label, *sweep, *algorithm;
    const char *timed_calls; /* "" in a folder of the first method */
    wb_outcome outcome;
    bool matched;
    bool optional;       /* --refine chose its instance, which another run need not */
    wb_interval summary; /* of its times */
    WB_ARRAY(double) seconds, paces;
} entry;

typedef struct {
    wb_indexed_manifest run;
    bool imported, complete;
    wb_dictionary keys;
    wb_csv results, samples;
    entry *entries; /* one for each of the results */
} side;

static const json_t *sweep_named(const side *s, const char *name) {
    return json_object_get(s->run.sweeps, name);
}

/* A key, from all `parameters`, so that another instance is another case; or if that is null a
 * label, from the swept ones. The instruction set counts only where a run has several. An import's
 * sweeps shift as benchmarks are added, so those do not count. */
static const char *describe(const side *s, const wb_csv *csv, size_t row,
                            const wb_strings *parameters, bool by_isa) {
    wb_buffer out = {0};
    const char *sweep = wb_csv_cell(csv, row, "sweep");
    wb_buffer_printf(&out, "%s%s%s", s->imported ? "" : sweep, s->imported ? "" : " ",
                     wb_csv_cell(csv, row, "algorithm"));
    const json_t *axes = json_object_get(sweep_named(s, sweep), "axes");
    for (size_t i = 0; i < (parameters ? parameters->count : json_array_size(axes)); i++) {
        const char *name =
            parameters ? parameters->items[i] : json_string_value(json_array_get(axes, i));
        const char *column = parameters || !name ? name : wb_parameter_column(name);
        const char *text = column ? wb_csv_cell(csv, row, column) : "";
        if (name && !json_object_get(json_object_get(sweep_named(s, sweep), "named"), name))
            text = wb_csv_respell(csv, text);
        if (*text)
            wb_buffer_printf(&out, " %s=%s", name, text);
    }
    const char *threads = wb_csv_cell(csv, row, "threads"), *timer = wb_csv_cell(csv, row, "timer");
    wb_buffer_printf(&out, "%s%s%s", strcmp(threads, "1") ? wb_sprintf(" threads=%s", threads) : "",
                     strcmp(timer, "gbench") ? wb_sprintf(" timer=%s", timer) : "",
                     by_isa ? wb_sprintf(" isa=%s", wb_csv_cell(csv, row, "isa")) : "");
    return wb_buffer_keep(&out);
}

static bool is_timed(const entry *e) {
    return e && wb_outcomes[e->outcome].valid;
}

static entry *find(const side *s, const char *key) {
    const size_t place = wb_dictionary_find(&s->keys, key);
    return place < s->keys.words.count ? &s->entries[place] : NULL;
}

static bool was_added(const side *s, size_t row, const char *sweep) {
    const json_t *refined = json_object_get(sweep_named(s, sweep), "refined"),
                 *values = json_object_get(refined, "values"), *value = NULL;
    const char *own = refined ? wb_csv_cell(&s->results, row,
                                            wb_parameter_column(wb_json_get(refined, "parameter")))
                              : "";
    size_t i = 0;
    bool added = false;
    json_array_foreach(values, i, value) {
        added |= json_is_string(value) &&
                 strcmp(json_string_value(value), wb_csv_respell(&s->results, own)) == 0;
    }
    return added;
}

static wb_status index_side(side *s, const wb_strings *parameters, bool by_isa, wb_error *error) {
    s->entries = wb_keep(s->results.rows.count, sizeof *s->entries);
    for (size_t row = 0; row < s->results.rows.count; row++) {
        entry e = {.key = describe(s, &s->results, row, parameters, by_isa),
                   .label = describe(s, &s->results, row, NULL, by_isa),
                   .sweep = wb_csv_cell(&s->results, row, "sweep"),
                   .algorithm = wb_csv_cell(&s->results, row, "algorithm"),
                   .timed_calls = wb_csv_cell(&s->results, row, "timed_calls")};
        WB_TRY(wb_outcome_of_row(&s->results, row, &e.outcome, error));
        if (s->imported && is_timed(&e))
            WB_TRY(wb_seconds_of_row(&s->results, row, &e.summary, error));
        e.optional = was_added(s, row, e.sweep);
        if (wb_dictionary_add(&s->keys, e.key) < row)
            return WB_FAIL(error, WB_BAD_INPUT, "%s, line %zu: the same case twice",
                           s->results.path, s->results.rows.items[row].line);
        s->entries[row] = e;
    }
    for (size_t row = 0; row < s->samples.rows.count; row++) {
        const wb_kept mark = wb_keep_mark();
        entry *e = find(s, describe(s, &s->samples, row, parameters, by_isa));
        wb_keep_release(mark);
        double seconds = 0;
        WB_TRY(
            wb_csv_require_number(&s->samples, row, "seconds", WB_LEAST_SECONDS, &seconds, error));
        if (e)
            WB_APPEND(e->seconds, seconds);
        if (e &&
            wb_csv_parse_number(&s->samples, wb_csv_cell(&s->samples, row, "pace_s"), &seconds) &&
            seconds > 0)
            WB_APPEND(e->paces, seconds);
    }
    for (size_t i = 0; i < s->results.rows.count; i++)
        if (is_timed(&s->entries[i]) && !s->entries[i].seconds.count && !s->imported)
            return WB_FAIL(error, WB_BAD_INPUT, "%s has no samples for %s", s->samples.path,
                           s->entries[i].label);
    return WB_OK;
}

static wb_status load_side(const char *folder, side *s, wb_strings *parameters, bool *by_isa,
                           wb_error *error) {
    json_t *manifest = NULL;
    WB_TRY(wb_manifest_load(folder, &manifest, error));
    s->run = wb_index_manifest(manifest);
    s->imported = json_is_true(json_object_get(manifest, "imported"));
    WB_TRY(wb_csv_load(wb_sprintf("%s/results.csv", folder),
                       WB_COLUMNS_BEFORE " " WB_COLUMNS_AFTER " status", &s->results, error));
    WB_TRY(wb_csv_load(wb_sprintf("%s/samples.csv", folder),
                       WB_COLUMNS_BEFORE " " WB_COLUMNS_AFTER " seconds", &s->samples, error));
    s->complete = (json_int_t)s->results.rows.count == wb_manifest_rows(manifest);
    for (size_t i = 0; i < s->samples.columns.count; i++)
        if (!wb_is_fixed_column(s->samples.columns.items[i]) &&
            wb_csv_column(parameters, s->samples.columns.items[i]) == parameters->count)
            WB_APPEND(*parameters, s->samples.columns.items[i]);
    for (size_t row = 1; row < s->results.rows.count; row++)
        *by_isa |=
            strcmp(wb_csv_cell(&s->results, row, "isa"), wb_csv_cell(&s->results, 0, "isa")) != 0;
    return WB_OK;
}

static const char *all_values(const side *s, const char *column) {
    wb_strings values = {0};
    for (size_t row = 0; row < s->results.rows.count; row++)
        wb_strings_intern(&values, wb_csv_cell(&s->results, row, column));
    return wb_shell_join(&values);
}

static const char *status_of(const entry *e) {
    return e ? wb_outcomes[e->outcome].status : "absent";
}

/* For an import with one sample of a case, or only its aggregates. */
static void compare_summaries(const entry *old, const entry *new, wb_difference *d) {
    d->lone = old->summary.low == old->summary.high || new->summary.low == new->summary.high;
    d->seconds[0] = old->summary.value;
    d->seconds[1] = new->summary.value;
    d->effect = wb_effect_of_intervals(old->summary, new->summary, d->lone ? UNSEEN_DRIFT : 1);
}

static void compare_times(const entry *old, const entry *new, size_t points, wb_difference *d,
                          wb_unlikeness *unlike) {
    if (old->paces.count > 0 && new->paces.count > 0)
        d->pace = wb_median(new->paces.items, new->paces.count) /
                  wb_median(old->paces.items, old->paces.count);
    double drift = pow(fmax(d->pace, 1 / d->pace), SENSITIVITY) * (d->rerun ? UNSEEN_DRIFT : 1);
    d->seconds[0] = wb_median(old->seconds.items, old->seconds.count);
    d->seconds[1] = wb_median(new->seconds.items, new->seconds.count);
    const double quicker = fmin(d->seconds[0], d->seconds[1]);
    if (quicker < BRIEF_SECONDS && *old->timed_calls && *new->timed_calls &&
        strcmp(old->timed_calls, new->timed_calls) != 0) {
        wb_note_mismatch(unlike, wb_sprintf("timing method of %s", new->algorithm),
                         wb_sprintf("%s calls", old->timed_calls),
                         wb_sprintf("%s calls", new->timed_calls));
        drift = INFINITY;
    }
    d->effect = wb_unpaired_effect(old->seconds.items, old->seconds.count, new->seconds.items,
                                   new->seconds.count, points, drift);
    const wb_interval ratio = d->effect.ratio;
    d->incomparable = isinf(drift);
    d->drifted = !d->incomparable && d->effect.verdict == WB_UNCLEAR &&
                 fmax(ratio.low, 1 / ratio.high) > 1 + WB_UNPAIRED_FLOOR;
}

/* What is skipped, and where an open-ended run ends, follow from times too. */
static bool lost_by_drift(const side sides[2], const entry *old, const entry *new, bool rerun) {
    if (!new)
        return rerun && sides[1].complete;
    const wb_outcome outcome = new->outcome;
    if (outcome != WB_TIMEOUT && outcome != WB_TOO_SLOW)
        return false;
    const double timeout =
        json_number_value(json_object_get(sweep_named(&sides[1], new->sweep), "timeout_s"));
    const double before = wb_median(old->seconds.items, old->seconds.count);
    return rerun || (before < timeout && UNSEEN_DRIFT * before > timeout);
}

static void add_difference(const side sides[2], const entry *old, const entry *new, size_t points,
                           wb_differences *found) {
    const entry *either = old ? old : new;
    const bool imported = sides[0].imported,
               rerun = !imported &&
                       wb_is_rerun(&sides[0].run, &sides[1].run, either->sweep, either->algorithm);
    wb_difference d = {.label = either->label,
                       .old_status = status_of(old),
                       .new_status = status_of(new),
                       .timed = is_timed(old) && is_timed(new),
                       .lost = is_timed(old) && !is_timed(new),
                       .verified = new != NULL &&new->outcome == WB_VERIFIED,
                       .wrong = new != NULL &&wb_outcomes[new->outcome].failed,
                       .imported = imported,
                       .rerun = rerun,
                       .pace = 1};
    if (d.timed && d.imported && WB_MIN(old->seconds.count, new->seconds.count) < 2)
        compare_summaries(old, new, &d);
    else if (d.timed)
        compare_times(old, new, points, &d, &found->unlike);
    else if (d.lost)
        d.drifted = lost_by_drift(sides, old, new, d.rerun);
    const bool chance_point = either->optional && !(old && new);
    if (((is_timed(old) || is_timed(new)) && !chance_point) || d.wrong)
        WB_APPEND(found->rows, d);
}

wb_status wb_diff_folders(const char *old, const char *new, wb_differences *found,
                          wb_error *error) {
    side sides[2] = {0};
    wb_strings parameters = {0};
    bool by_isa = false;
    *found = (wb_differences){0};
    WB_TRY(load_side(old, &sides[0], &parameters, &by_isa, error));
    WB_TRY(load_side(new, &sides[1], &parameters, &by_isa, error));
    if (sides[0].imported != sides[1].imported)
        return WB_FAIL(error, WB_BAD_INPUT,
                       "%s is imported and %s is not, so they have no case in common",
                       sides[0].imported ? old : new, sides[0].imported ? new : old);
    WB_TRY(index_side(&sides[0], &parameters, by_isa, error));
    WB_TRY(index_side(&sides[1], &parameters, by_isa, error));
    wb_compare_manifests(&sides[0].run, &sides[1].run, &found->unlike);
    wb_note_mismatch(&found->unlike, "instruction set", all_values(&sides[0], "isa"),
                     all_values(&sides[1], "isa"));
    wb_note_mismatch(&found->unlike, "timing method", all_values(&sides[0], "timer"),
                     all_values(&sides[1], "timer"));
    size_t points = 0;
    for (size_t i = 0; i < sides[0].results.rows.count; i++)
        points += is_timed(&sides[0].entries[i]);
    for (size_t i = 0; i < sides[0].results.rows.count; i++) {
        entry *match = find(&sides[1], sides[0].entries[i].key);
        add_difference(sides, &sides[0].entries[i], match, points, found);
        if (match)
            match->matched = true;
    }
    for (size_t i = 0; i < sides[1].results.rows.count; i++)
        if (!sides[1].entries[i].matched)
            add_difference(sides, NULL, &sides[1].entries[i], points, found);
    return WB_OK;
}

wb_status wb_difference_gate(const wb_difference *difference, double allowed) {
    if (difference->lost)
        return difference->drifted ? WB_UNABLE : WB_WRONG;
    if (!difference->timed)
        return WB_OK;
    wb_effect effect = difference->effect;
    if (!difference->rerun) /* a machine that has got quicker hides code that has got slower */
        effect.ratio.high /= fmin(difference->pace, 1);
    return wb_worse(wb_gate(&effect, allowed),
                    difference->verified || difference->imported ? WB_OK : WB_UNABLE);
}
