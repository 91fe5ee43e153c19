#include "bench/run/compare.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bench/check/search.h"
#include "bench/meters/callgrind.h"
#include "bench/meters/timing.h"
#include "cli/explain.h"
#include "cli/verdicts.h"
#include "core/number.h"
#include "plots/charts/ratios.h"
#include "support/progress.h"

/* A pull request gets it too, indented so that it is shown as it is. */
static wb_status explain(const wb_check *check, const wb_arguments *arguments, wb_error *error) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    if (!out)
        return WB_FAIL(error, WB_UNABLE, "out of memory");
    const wb_status status = wb_explain_failure(out, check, arguments, error);
    fclose(out);
    fputs(text, stderr);
    if (wb_option_value(arguments, "markdown")) {
        puts("\n**Nothing was compared, as a solver failed its check:**\n");
        char *rest = text;
        for (const char *line; (line = strsep(&rest, "\r\n"));)
            printf("%s%s\n", *line ? "    " : "", line);
    }
    free(text);
    return status;
}

/* A short search, within what is to be timed. */
static wb_status check_briefly(wb_sweep *sweep, const wb_case *config, double seconds,
                               const wb_arguments *arguments, wb_error *error) {
    wb_source source = sweep->source;
    source.request.timeout = WB_CHECK_SECONDS;
    source.request.memory_limit = WB_CHECK_BYTES;
    wb_check check = {.seconds = seconds};
    WB_APPEND(check.subjects, ((wb_subject){.config = *config}));
    WB_TRY(wb_check_prepare(&check, &source, error));
    WB_TRY(wb_scope_of_comparison(sweep, &check.probing.scope, error));
    wb_status status = wb_search(&check);
    const wb_subject *subject = check.subjects.items;
    if (status == WB_OK && check.failure.fault)
        status = explain(&check, arguments, error);
    else if (status == WB_OK)
        fprintf(stderr, "checked %s: %zu smaller instances right%s%s\n", wb_case_name(config),
                wb_subject_compared(subject),
                subject->unverified
                    ? wb_sprintf(", %zu that no independent solver confirmed", subject->unverified)
                    : "",
                subject->stopped ? wb_sprintf(", %zu stopped to save time", subject->stopped) : "");
    wb_check_free(&check);
    return status;
}

static const char *name_of(const wb_sweep *sweep, size_t side) {
    return wb_case_name(&sweep->cases.items[side]);
}

static json_t *describe_side(const wb_sweep *sweep, const wb_comparison *c, size_t i) {
    const wb_compared *side = &c->sides[i];
    json_t *described = json_pack(
        "{s:o,s:s,s:o,s:o,s:o,s:s,s:o,s:I,s:I,s:b}", "name", wb_json_text(name_of(sweep, i)),
        "status", wb_outcomes[side->outcome].status, "verified_by",
        side->outcome == WB_VERIFIED ? wb_json_text(side->verified_by) : json_null(), "median_s",
        c->timed && !sweep->counted ? json_real(side->seconds) : json_null(), "peak_bytes",
        c->timed ? json_integer((json_int_t)side->peak_bytes) : json_null(), "meter", side->meter,
        "note", wb_json_text(side->note), "instances", (json_int_t)side->instances, "leaked_bytes",
        (json_int_t)side->leaked_bytes, "keeps_state", side->keeps_state);
    if (sweep->counted)
        json_object_set_new(described, "instructions",
                            c->timed ? json_integer((json_int_t)side->instructions) : json_null());
    return described;
}

static json_t *describe(const wb_sweep *sweep, const wb_comparison *c) {
    json_t *point = wb_effect_json(wb_sweep_label(sweep, &c->given), c->timed ? &c->effect : NULL);
    json_object_set_new(point, "processes", json_integer((json_int_t)c->processes));
    json_object_set_new(point, "first_calls", json_boolean(c->first_calls));
    for (size_t i = 0; i < 2; i++)
        json_object_set_new(point, i ? "new" : "old", describe_side(sweep, c, i));
    return point;
}

/* Its time or its count, or else its status. */
static const char *measure_of(const wb_sweep *sweep, const wb_comparison *c, size_t i) {
    const wb_compared *side = &c->sides[i];
    if (!c->timed)
        return wb_outcomes[side->outcome].status;
    return sweep->counted ? wb_sprintf("%s instructions", wb_digits_label(side->instructions).text)
                          : wb_sprintf("%s", wb_seconds_label(side->seconds).text);
}

static wb_verdict_line line_of(const wb_sweep *sweep, const wb_comparison *c) {
    wb_buffer notes = {0};
    for (size_t i = 0; i < 2; i++) {
        const wb_compared *side = &c->sides[i];
        const bool unverified = side->outcome == WB_UNVERIFIED;
        if (*side->note || unverified)
            wb_buffer_printf(&notes, "%s%s: %s%s%s.", notes.length ? " " : "", name_of(sweep, i),
                             unverified ? "UNVERIFIED" : "", unverified && *side->note ? "; " : "",
                             side->note);
    }
    return (wb_verdict_line){wb_sweep_label(sweep, &c->given), measure_of(sweep, c, 0),
                             measure_of(sweep, c, 1), wb_buffer_keep(&notes),
                             c->timed ? &c->effect : NULL};
}

static void print_side(const wb_sweep *sweep, const wb_comparison *c, size_t i) {
    const wb_compared *side = &c->sides[i];
    const char *age = i ? "new" : "old", *name = name_of(sweep, i);
    printf("  %s: %s", strcmp(age, name) == 0 ? name : wb_sprintf("%s %s", age, name),
           measure_of(sweep, c, i));
    if (c->timed)
        printf(", peak memory %s (%s), %s%s", wb_bytes_label((double)side->peak_bytes).text,
               side->meter, side->verified_by ? "verified by " : "UNVERIFIED",
               side->verified_by ? side->verified_by : "");
    if (c->timed && side->instances > 1)
        printf(", %s on %zu instances", sweep->counted ? "counted" : "timed", side->instances);
    if (*side->note)
        printf("%s%s", c->timed ? "\n      note: " : ", ", side->note);
    putchar('\n');
}

static void print_point(const wb_sweep *sweep, const wb_comparison *c) {
    const char *label = wb_sweep_label(sweep, &c->given),
               *whole = sweep->cases.items[0].timer == WB_HYPERFINE ? "whole " : "";
    const wb_interval ratio = c->effect.ratio;
    printf("%s%s%s\n", label, *label ? ": " : "",
           c->timed ? (sweep->counted ? wb_count_sentence : wb_verdict_sentence)(
                          &c->effect, name_of(sweep, 0), name_of(sweep, 1))
                    : "No verdict, as not both have a time.");
    for (size_t i = 0; i < 2; i++)
        print_side(sweep, c, i);
    if (c->timed && sweep->counted)
        printf("  new/old %.6g, in the instructions of %s\n", ratio.value,
               *whole ? "the whole process" : "one call");
    else if (c->timed)
        printf("  new/old %.4g (%.4g to %.4g), from %zu pairs of %sprocesses\n", ratio.value,
               ratio.low, ratio.high, c->processes, whole);
    fflush(stdout);
}

static wb_status compare_points(wb_sweep *sweep, wb_testbed *testbed, double seconds,
                                const wb_arguments *arguments, wb_verdicts *verdicts,
                                wb_error *error) {
    const size_t count = wb_sweep_points(sweep);
    wb_ratio_point *ratios = wb_keep(count, sizeof *ratios);
    const char *title = wb_sprintf("%s: %s against %s", sweep->source.problem->name,
                                   name_of(sweep, 1), name_of(sweep, 0));
    bool any = false;
    wb_verdicts_head(verdicts, title, name_of(sweep, 0), name_of(sweep, 1));
    for (size_t i = 0; i < count; i++) {
        wb_comparison c;
        WB_TRY(wb_compare_point(sweep, i, testbed, seconds / (double)count, &c));
        if (wb_verdicts_in_words(verdicts))
            print_point(sweep, &c);
        wb_verdicts_add(verdicts, describe(sweep, &c), line_of(sweep, &c),
                        wb_comparison_gate(&c, verdicts->allowed));
        for (size_t side = 0; side < 2; side++)
            verdicts->wrong |= wb_outcomes[c.sides[side].outcome].failed;
        ratios[i] = (wb_ratio_point){
            wb_sweep_label(sweep, &c.given),
            c.timed ? c.effect.ratio : (wb_interval){NAN, NAN, NAN},
            (sweep->counted ? wb_count_verdict_names : wb_verdict_names)[c.effect.verdict]};
        any |= c.timed;
    }
    verdicts->nothing_timed = !any;
    if (count == 1 || !any)
        return WB_OK;
    const char *folder = wb_option_value(arguments, "out") ? wb_option_value(arguments, "out")
                                                           : wb_default_folder("compare");
    const char *chart = NULL;
    WB_TRY(wb_draw_ratios(folder, title, sweep->counted, ratios, count, &chart, error));
    fprintf(wb_verdicts_in_words(verdicts) ? stdout : stderr, "chart: %s\n", chart);
    return WB_OK;
}

static wb_status compare_sweep(wb_sweep *sweep, const wb_arguments *arguments, wb_error *error) {
    const char *version = NULL;
    const wb_problem *problem = sweep->source.problem;
    double seconds = 5;
    wb_verdicts verdicts;
    WB_TRY(wb_option_seconds(arguments, "seconds", &seconds, error));
    WB_TRY(wb_verdicts_start(&verdicts, arguments, error));
    if (sweep->cases.count != 2 || sweep->cases.items[0].timer != sweep->cases.items[1].timer)
        return WB_FAIL(error, WB_BAD_INPUT,
                       "compare takes one value each for --threads, --isa and --timer");
    sweep->counted = wb_option_value(arguments, "instructions");
    if (sweep->counted && sweep->calls == WB_REPEATED_CALLS)
        return WB_FAIL(error, WB_BAD_INPUT,
                       "--instructions counts first calls, so it goes without --calls repeated");
    if (sweep->counted)
        WB_TRY(wb_prepare_counting(sweep, error));
    else if (wb_sweep_uses(sweep, WB_HYPERFINE))
        WB_TRY(wb_require_hyperfine(&version, error));
    if (wb_sweep_points(sweep) > 1)
        WB_TRY(wb_tool_version("gnuplot", "gnuplot-nox", &version, error));
    /* Most of the time goes to timing, and half of it even if checking runs over. */
    const double start = wb_now(), checking = fmin(seconds / 10, 2);
    for (size_t i = 0; i < 2; i++)
        if (sweep->cases.items[i].solver->form != WB_LINKED &&
            !(wb_has_named_reference(problem) &&
              sweep->cases.items[i].solver == problem->reference))
            WB_TRY(check_briefly(sweep, &sweep->cases.items[i], checking, arguments, error));
    wb_testbed testbed = wb_testbed_for(&sweep->source, error);
    const wb_status status =
        compare_points(sweep, &testbed, fmax(seconds - (wb_now() - start), seconds / 2), arguments,
                       &verdicts, error);
    wb_testbed_close(&testbed);
    WB_TRY(status);
    return wb_verdicts_finish(
        &verdicts, sweep->counted ? "the notes say why" : "a longer --seconds narrows the interval",
        error);
}

static wb_status compare(const wb_arguments *arguments, wb_error *error) {
    wb_sweep sweep;
    WB_TRY(wb_require_operands(&wb_compare_command, arguments, 1, SIZE_MAX, true, error));
    WB_TRY(wb_sweep_of(arguments, true, &sweep, error));
    const wb_status status = compare_sweep(&sweep, arguments, error);
    wb_text_free(&sweep.source.text);
    return status;
}

const wb_command wb_compare_command = {
    .name = "compare",
    .operands = "PROBLEM OLD NEW [key=value ...]",
    .summary = "check two solvers, and say whether the new is faster",
    .details = "Checks both, then times them in balanced, shuffled pairs over many fresh "
               "processes. The verdict\n"
               "is faster, slower, or unclear with a change that would have shown. Lists "
               "and ranges\n"
               "give a verdict for each point, corrected for their number, and a chart in --out.\n"
               "--instructions counts instead of timing, and gives the same result every time.\n"
               "Candidates run with your own rights.",
    .example = "walkbench compare knight mine.c@HEAD mine.c n=20 k=200 --fail-slower 5%",
    .options = "input out exact judge format undirected isa threads timer timeout memory seconds "
               "instances calls fail-slower json markdown instructions reference checker tolerance",
    .run = compare};
