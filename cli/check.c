#include <string.h>

#include "cli/check.h"

static void add_subject(wb_hunt *hunt, wb_contender contender, wb_isa isa, unsigned threads) {
    hunt->subjects = wb_keep_one_more(hunt->subjects, hunt->subject_count, sizeof *hunt->subjects);
    hunt->subjects[hunt->subject_count++] =
        (wb_subject){.setup = {contender, isa, threads, WB_GBENCH}};
}

/* A tuned algorithm has other code for each instruction set, and for threads. */
static wb_status add_linked(wb_hunt *hunt, const wb_arguments *arguments, wb_contender contender,
                            wb_error *error) {
    wb_isa best = wb_best_isa();
    uint64_t threads = 2;
    WB_TRY(wb_option_isa(arguments, &best, error));
    WB_TRY(wb_option_count(arguments, "threads", 1, 1024, &threads, error));
    const bool tuned = contender.algorithm->kind == WB_TUNED;
    for (wb_isa isa = tuned ? WB_PORTABLE : best; isa <= best; isa++)
        add_subject(hunt, contender, isa, 1);
    if (tuned && threads > 1)
        add_subject(hunt, contender, best, (unsigned)threads);
    return WB_OK;
}

static wb_status apply_parameter(wb_hunt *hunt, const wb_pair *pair, wb_error *error) {
    const wb_judge *judge = hunt->lab.judge;
    const wb_prober *prober = wb_generator_of(hunt->problem)->prober;
    if (strcmp(pair->name, "seed") == 0) {
        wb_params params = {.table = hunt->problem->parameters};
        WB_TRY(wb_params_set(&params, pair->name, pair->value, error));
        hunt->seed = wb_params_integer(&params, "seed", 1);
        return WB_OK;
    }
    const wb_scope before = hunt->scope;
    WB_TRY(wb_scope_narrow(&hunt->scope, pair->name, pair->value, error));
    if (!wb_lists_word(prober->bounds, pair->name))
        return WB_FAIL(
            error, WB_BAD_INPUT,
            "check makes its own instances, so it has no use for %s; it takes seed and %s",
            pair->name, prober->bounds);
    for (size_t i = 0; judge && i < WB_MAX_PARAMETERS; i++)
        if (hunt->scope.least[i] < before.least[i] || hunt->scope.most[i] > before.most[i] ||
            hunt->scope.fixed.values[i].set != before.fixed.values[i].set)
            return WB_FAIL(error, WB_BAD_INPUT, "%s=%s is outside what the judge %s takes: %s",
                           pair->name, pair->value, judge->name, judge->limits);
    hunt->bounded = wb_sprintf("%s %s %s", hunt->bounded, pair->name,
                               strcmp(pair->name, "n") == 0 ? prober->bounded_by_n : "");
    return WB_OK;
}

wb_status wb_hunt_prepare(wb_hunt *hunt, const wb_source *source, wb_error *error) {
    const wb_form form = hunt->subjects[0].setup.contender.form;
    const wb_judge *judge = source->reading.judge;
    hunt->problem = source->problem;
    hunt->scope = wb_scope_of(source->problem);
    hunt->bounded = judge ? wb_generator_of(source->problem)->prober->bounds : "";
    hunt->exact = source->exact;
    hunt->seed = 1;
    hunt->lab = (wb_lab){.timeout = 2,
                         .memory_limit = (size_t)1 << 30,
                         .judge = judge,
                         .doubles_only = true,
                         .error = error};
    if (form != WB_LINKED || judge)
        WB_TRY(wb_scope_apply(&hunt->scope, source->problem->candidate.scope, error));
    if (form == WB_LIBRARY)
        WB_TRY(wb_scope_apply(&hunt->scope, "function", error));
    return judge ? wb_scope_apply(&hunt->scope, judge->limits, error) : WB_OK;
}

static wb_status replay(wb_hunt *hunt, const wb_arguments *arguments, const wb_source *pattern,
                        wb_error *error) {
    WB_ARRAY(wb_instance) instances = {0};
    wb_status status = WB_OK;
    for (size_t i = 0; i < arguments->options.count && status == WB_OK; i++) {
        wb_source source = *pattern;
        wb_params params;
        wb_instance instance;
        source.path = arguments->options.items[i].value;
        source.fallback_mod = WB_DEFAULT_MOD;
        if (strcmp(arguments->options.items[i].name, "input") == 0 &&
            (status = wb_params_of(arguments, source.problem, &params, error)) == WB_OK &&
            (status = wb_source_instance(&source, &params, &instance, error)) == WB_OK)
            WB_APPEND(instances, instance);
        wb_text_free(&source.text);
    }
    if (status == WB_OK)
        status = wb_hunt_replay(hunt, instances.items, instances.count);
    for (size_t i = 0; i < instances.count; i++)
        wb_instance_free(&instances.items[i]);
    return status;
}

static wb_status run_hunt(wb_hunt *hunt, const wb_arguments *arguments, const wb_source *source,
                          wb_error *error) {
    WB_TRY(wb_hunt_prepare(hunt, source, error));
    hunt->seconds = 5;
    hunt->sometimes_exact =
        hunt->subjects[0].setup.contender.form == WB_LINKED && !source->reading.judge;
    WB_TRY(wb_option_seconds(arguments, "seconds", &hunt->seconds, error));
    WB_TRY(wb_option_seconds(arguments, "timeout", &hunt->lab.timeout, error));
    WB_TRY(wb_option_memory(arguments, &hunt->lab.memory_limit, error));
    for (size_t i = 0; i < arguments->parameters.count && !source->path; i++)
        WB_TRY(apply_parameter(hunt, &arguments->parameters.items[i], error));
    hunt->lab.doubles_only = source->reading.judge || !*hunt->bounded;
    wb_status status = source->path ? replay(hunt, arguments, source, error) : wb_hunt_run(hunt);
    if (status == WB_OK)
        status = hunt->failure.fault ? wb_explain_failure(stdout, hunt, arguments, error)
                                     : wb_explain_pass(hunt, error);
    wb_hunt_free(hunt);
    return status;
}

static wb_status check(const wb_arguments *arguments, wb_error *error) {
    wb_source source;
    WB_TRY(wb_require_operands(&wb_check_command, arguments, 1, SIZE_MAX, true, error));
    WB_TRY(wb_source_of(arguments, &source, error));
    wb_words names = {0};
    for (size_t i = 1; i < arguments->operands.count; i++)
        wb_words_intern(&names, arguments->operands.items[i]);
    wb_algorithm_names(arguments, &names);
    const wb_algorithm *linked[WB_MAX_ALGORITHMS];
    wb_linked_algorithms(source.problem, linked);
    for (size_t i = 0, given = names.count; given == 0 && linked[i]; i++)
        WB_APPEND(names, linked[i]->name);

    /* Linked algorithms share the first hunt and its references. Each candidate has its own, and
     * its own process. */
    wb_hunt *hunts = wb_keep(names.count + 1, sizeof *hunts);
    for (size_t i = 0; i < names.count; i++) {
        wb_contender contender;
        WB_TRY(wb_contender_resolve(source.problem, names.items[i],
                                    wb_option_value(arguments, "sanitize"), &contender, error));
        if (contender.form == WB_LINKED)
            WB_TRY(add_linked(&hunts[0], arguments, contender, error));
        else
            add_subject(&hunts[i + 1], contender, wb_best_isa(), 1);
    }
    for (size_t i = 0; i <= names.count; i++)
        if (hunts[i].subject_count > 0)
            WB_TRY(run_hunt(&hunts[i], arguments, &source, error));
    return WB_OK;
}

const wb_command wb_check_command = {
    .name = "check",
    .operands = "PROBLEM [CANDIDATE...] [key=LEAST..MOST ...]",
    .summary = "hunt for a wrong answer, and shrink it",
    .details = "Tests candidates, or else all built-in algorithms, against independent references: "
               "tiny instances\n"
               "exhaustively, then families aimed at known mistakes, growing until the code gets "
               "slow. Within\n"
               "bounds that you give, too slow fails. The first failure is shrunk and written to "
               "failure.txt in\n"
               "--out (default: here). --input, which may be repeated, replays files instead.\n"
               "Candidates run with your own rights.",
    .example = "walkbench check walks mine.c n=1..100",
    .options =
        "algo input out exact judge format undirected isa threads timeout memory seconds sanitize",
    .run = check};
