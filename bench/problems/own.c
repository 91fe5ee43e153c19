/* Loads a user's problem: compiles it, has a worker run its walkbench_define, holds what that said
 * to the rules, and makes a descriptor of it. */
#include "bench/problems/own.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "bench/problems/recipes.h"
#include "support/json.h"
#include "support/shell.h"

enum { MOST_SIZES = 4 };

/* Names go into CSV, JSON, charts and terminals, and must come back as they went in. */
static wb_status require_text(const char *what, const char *name, wb_error *error) {
    bool printable = wb_is_storable(name);
    for (const char *at = name; *at; at++)
        printable &= !iscntrl((unsigned char)*at);
    if (printable)
        return WB_OK;
    return WB_FAIL(error, WB_BAD_INPUT,
                   "the name of %s must be printable UTF-8, with no space at either end", what);
}

static wb_status check_parameter(const wb_definition *d, size_t i, wb_error *error) {
    const char *name = d->parameters[i].name;
    const int64_t least = d->parameters[i].least, most = d->parameters[i].most,
                  fallback = d->parameters[i].fallback;
    WB_TRY(require_text("a parameter", name, error));
    if (name[wb_parameter_name_length(name)])
        return WB_FAIL(error, WB_BAD_INPUT,
                       "the parameter '%s' cannot be typed as NAME=VALUE; a name is a letter and "
                       "then letters, digits, _ or -",
                       name);
    if (strcasecmp(name, "family") == 0 || strcasecmp(name, "seed") == 0)
        return WB_FAIL(error, WB_BAD_INPUT,
                       "every problem has the parameter %s already; choose another name", name);
    for (size_t j = 0; j < i; j++)
        if (strcasecmp(name, d->parameters[j].name) == 0)
            return WB_FAIL(error, WB_BAD_INPUT,
                           "two parameters are called %s; they must differ in more than case",
                           name);
    if (least > most || (d->parameters[i].size && least < 0))
        return WB_FAIL(error, WB_BAD_INPUT, "%s runs from %" PRId64 " to %" PRId64 ", but %s", name,
                       least, most,
                       least > most ? "the least must come first" : "a size cannot be negative");
    if (fallback < least || fallback > most)
        return WB_FAIL(error, WB_BAD_INPUT,
                       "the fallback of %s, %" PRId64 ", is not from %" PRId64 " to %" PRId64, name,
                       fallback, least, most);
    return WB_OK;
}

static wb_status add_parameters(wb_own_problem *own, wb_error *error) {
    const wb_definition *d = &own->definition;
    wb_parameter *table = wb_keep(WB_MAX_PARAMETERS, sizeof *table);
    table[0] = (wb_parameter)WB_FAMILY_PARAMETER(
        wb_sprintf("the generator (default %s)", d->families[0].name));
    table[0].traits |= WB_BOUNDABLE;
    table[1] = (wb_parameter)WB_SEED_PARAMETER;
    size_t sizes = 0;
    for (size_t i = 0; i < d->parameter_count; i++) {
        WB_TRY(check_parameter(d, i, error));
        const bool size = d->parameters[i].size;
        const int64_t least = d->parameters[i].least, most = d->parameters[i].most;
        const char *help = wb_sprintf(
            "a %s from %s to %s (default %s)", size ? "size" : "setting",
            wb_integer_label(least).text, wb_integer_label(most).text,
            wb_integer_label(size ? wb_middling_size(least, most) : d->parameters[i].fallback)
                .text);
        table[WB_FIRST_DEFINED + i] =
            (wb_parameter){d->parameters[i].name,
                           WB_INTEGER,
                           least,
                           most,
                           WB_GENERATING | WB_BOUNDABLE | (size ? WB_SIZE : 0),
                           .help = help,
                           .fallback = d->parameters[i].fallback};
        if (size && sizes++ == 0)
            own->problem.default_size = d->parameters[i].name;
    }
    own->problem.parameters = table;
    if (sizes > MOST_SIZES)
        return WB_FAIL(error, WB_BAD_INPUT,
                       "there may be at most %d sizes; make the others settings", MOST_SIZES);
    return WB_OK;
}

static wb_status add_families(wb_own_problem *own, wb_error *error) {
    const wb_definition *d = &own->definition;
    wb_family *families = wb_keep(d->family_count + 1, sizeof *families);
    wb_strings names = {0};
    for (size_t i = 0; i < d->family_count; i++) {
        WB_TRY(require_text("a family", d->families[i].name, error));
        if (wb_strings_intern(&names, d->families[i].name) < i)
            return WB_FAIL(error, WB_BAD_INPUT, "two families are called %s", d->families[i].name);
        families[i] = (wb_family){d->families[i].name,
                                  .summary = wb_sprintf("made by %s", d->families[i].function)};
    }
    own->problem.families = families;
    return WB_OK;
}

static wb_status add_solvers(wb_own_problem *own, wb_error *error) {
    const wb_definition *d = &own->definition;
    wb_problem *problem = &own->problem;
    wb_solver *solvers = wb_keep(d->solver_count, sizeof *solvers);
    wb_strings names = {0};
    for (size_t i = 0; i < d->solver_count; i++) {
        const size_t original = d->solvers[i].original % d->solver_count;
        WB_TRY(require_text("a solver", d->solvers[i].name, error));
        wb_solver *solver = &solvers[wb_strings_intern(&names, d->solvers[i].name)];
        if (solver->name && solver->index != original)
            return WB_FAIL(error, WB_BAD_INPUT, "two solvers are called %s", solver->name);
        if (!solver->name) {
            *solver = (wb_solver){d->solvers[i].name,
                                  "",
                                  "",
                                  WB_DEFINED,
                                  WB_ROLE_OWN,
                                  .index = original,
                                  .build = problem->build,
                                  .symbol = d->solvers[original].is_symbol ? d->symbol : NULL,
                                  .has_inverse = d->solvers[original].has_inverse};
            own->has_inverses |= solver->has_inverse;
            WB_APPEND(problem->solvers, solver);
        }
        if (!d->solvers[i].reference)
            continue;
        if (problem->reference && problem->reference != solver)
            return WB_FAIL(error, WB_BAD_INPUT,
                           "both %s and %s are references; keep one, and add the other with "
                           "WALKBENCH_SOLVER",
                           problem->reference->name, solver->name);
        solver->role = WB_ROLE_REFERENCE;
        problem->reference = problem->default_solver = solver;
    }
    if (!problem->reference)
        return WB_FAIL(error, WB_BAD_INPUT,
                       "there is no reference; name the solver to trust with "
                       "WALKBENCH_REFERENCE(p, function)");
    return WB_OK;
}

static wb_status add_scores(wb_own_problem *own, wb_error *error) {
    const wb_definition *d = &own->definition;
    for (size_t i = 0; i < d->score_count; i++) {
        WB_TRY(require_text("a score", d->scores[i].name, error));
        for (size_t j = 0; j < i; j++)
            if (strcasecmp(d->scores[i].name, d->scores[j].name) == 0)
                return WB_FAIL(error, WB_BAD_INPUT,
                               "two scores are called %s; they must differ in more than case",
                               d->scores[i].name);
        WB_APPEND(own->problem.scores,
                  wb_score_named(d->scores[i].name, d->scores[i].higher_is_better));
    }
    return WB_OK;
}

/* The signature lies in the descriptor. */
static wb_status complete_function(const wb_signature *signature, wb_error *error) {
    const char *problem = (const char *)signature - offsetof(wb_problem, signature);
    return wb_own_require_answer_type(wb_own((const wb_problem *)problem), error);
}

static wb_status adopt_definition(wb_own_problem *own, wb_error *error) {
    const wb_definition *d = &own->definition;
    if (d->family_count == 0)
        return WB_FAIL(error, WB_BAD_INPUT,
                       "there is no generator; add one with walkbench_family(p, name, make)");
    if (!*d->symbol)
        return WB_FAIL(error, WB_BAD_INPUT,
                       "nothing says how to call a solver; use walkbench_caller(p, symbol, call)");
    if (!(d->tolerance.relative >= 0 && d->tolerance.absolute >= 0) ||
        isinf(d->tolerance.relative + d->tolerance.absolute))
        return WB_FAIL(error, WB_BAD_INPUT, "a tolerance must be finite, and not negative");
    own->problem.signature =
        (wb_signature){d->symbol,
                       wb_sprintf("the function %s, with the type that the caller %s expects",
                                  d->symbol, d->caller),
                       NULL,
                       own->functions,
                       complete_function,
                       own->problem.build->language == &wb_c_language};
    own->problem.makes_arguments = d->has_around;
    WB_TRY(add_scores(own, error));
    WB_TRY(add_parameters(own, error));
    WB_TRY(add_families(own, error));
    return add_solvers(own, error);
}

static wb_status define(wb_own_problem *own, wb_error *error) {
    wb_strings symbols = {0};
    WB_TRY(wb_list_symbols(own->problem.build, &symbols, error));
    if (wb_strings_find(&symbols, "walkbench_define") == symbols.count)
        return WB_FAIL(error, WB_BAD_INPUT,
                       "%s is no problem: it must include <walkbench/problem.h> and define\n"
                       "  void walkbench_define(walkbench_problem *p)\n"
                       "A candidate comes after its problem on the command line.",
                       own->problem.build->source);
    const wb_job job = {.kind = WB_JOB_DEFINE};
    const wb_message message = wb_job_message(&job, wb_problem_address(&own->problem));
    wb_message reply;
    wb_status status = wb_own_call(own, &own->worker, &message, WB_OWN_CODE_SECONDS, 0,
                                   wb_memory_size() / 2, &reply, error);
    if (status == WB_OK) {
        own->definition = *(const wb_definition *)reply.parts[WB_REPLY_PAYLOAD];
        status = adopt_definition(own, error);
        if (status != WB_OK)
            wb_error_prefix(error, "%s, in walkbench_define: ", own->problem.build->source);
    } else if (status == WB_BAD_INPUT) {
        wb_error_prefix(error, "%s: walkbench_define ", own->problem.build->source);
    }
    wb_message_free(&reply);
    return status;
}

static wb_status parse_answer(const wb_problem *problem, const wb_instance *instance,
                              const char *printed, wb_answer *answer, wb_error *error) {
    (void)instance;
    WB_TRY(wb_own_require_answer_type(wb_own(problem), error));
    return wb_parse_items(printed, wb_own(problem)->functions->answer_type, answer) ? WB_OK
                                                                                    : WB_WRONG;
}

static wb_status as_program(const wb_problem *problem, const wb_config *config,
                            const wb_instance *instance, const wb_judge *judge, const char *path,
                            wb_buffer *command, wb_error *error) {
    (void)instance, (void)judge;
    const wb_solver *solver = config->solver;
    const wb_shape *shape = &wb_own(problem)->shape;
    const bool candidate = wb_is_function(solver);
    const char *words[] = {NULL,
                           "--solve",
                           wb_problem_address(problem),
                           wb_sprintf("%zu", solver->index),
                           candidate ? solver->code : "",
                           candidate ? solver->symbol : "",
                           strcmp(path, "-") == 0 ? "/dev/stdin" : path};
    WB_TRY(wb_worker_path(&words[0], error));
    for (size_t i = 0; i < WB_COUNT(words); i++)
        wb_shell_add(command, words[i]);
    for (size_t i = 0; i < shape->count; i++)
        wb_buffer_printf(command, " %s %d", wb_shell_quote(shape->names[i]), (int)shape->types[i]);
    return WB_OK;
}

wb_status wb_load_own_problem(const char *word, const char *name, wb_building how,
                              const wb_problem **problem, wb_error *error) {
    wb_build *build = wb_keep(1, sizeof *build);
    wb_file_word file;
    if (!wb_parse_file_word(word, &file) || !file.language->compiled)
        return WB_FAIL(error, WB_BAD_INPUT,
                       "a problem is a .c or .cpp file, not %s; a generator in any language is "
                       "written as 'gen:python3 gen.py {n} {seed}'",
                       word);
    WB_TRY(wb_build_open(&file, how, build, error));
    WB_TRY(require_text("a problem's file", name, error));
    WB_TRY(wb_compile(build, (wb_compiling){.flags = ""}, error));
    WB_TRY(wb_link(build, true, error));
    wb_own_problem *own = wb_keep(1, sizeof *own);
    own->problem = (wb_problem){
        .name = name,
        .word = word,
        .summary = "",
        .example = "",
        .candidate_scope = "",
        .options = "",
        .build = build,

        .parse_answer = parse_answer,

        .as_program = as_program,
        /* A generator is free to draw unlucky values, so it takes more misses. */
        .search = {.seconds = 5, .tiny_rounds = 40, .most_misses = 5, .witness = {2, 2, 0}}};
    wb_own_offer_instances(&own->problem);
    wb_own_offer_assessments(&own->problem);
    wb_search_by_recipes(&own->problem);
    WB_TRY(define(own, error));
    *problem = &own->problem;
    return wb_own_take_samples(own, error);
}
