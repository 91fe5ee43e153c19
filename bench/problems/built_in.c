/* Makes a descriptor of a built-in problem's parts. All that the counting problems have in common
 * ends here: moduli, exact answers, probabilities below the range of a double, and estimates. */
#include "bench/problems/built_in.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

#include "bench/problems/resemblance.h"
#include "bench/worker/linked.h"
#include "bench/worker/protocol.h"
#include "kernels/solve.h"
#include "support/process.h"
#include "support/shell.h"

/* The first release gave every results file these, whichever problems it held. */
static const char COLUMNS[] = "family seed n edges density k source target mod row column rows "
                              "columns right down walls width repeat";

typedef struct {
    wb_problem problem;
    const wb_built_in *parts;
    size_t tiny_count;   /* once it is known */
    wb_solvers borrowed; /* of the problem that gives its exact answers, with that one's name before
                            theirs */
} built_in_problem;

static const wb_built_in *parts_of(const wb_problem *problem) {
    return ((const built_in_problem *)problem)->parts;
}

static bool is_exact(const wb_instance *instance) {
    return instance->scalars[WB_EXACT_SCALAR];
}

static const char *options_of(const wb_instance *instance) {
    return is_exact(instance) ? " --exact" : "";
}

/* A count without a modulus is exact in `solve`, and otherwise gets the usual one. */
static void settle(const wb_problem *problem, const wb_request *request, wb_params *params,
                   wb_instance *instance) {
    const wb_kernels *kernels = parts_of(problem)->kernels;
    if (request->purpose == WB_TO_SOLVE_BY_FUNCTION && kernels->answer == WB_RESIDUE &&
        !instance->scalars[WB_MOD_SCALAR] && !request->exact)
        fprintf(stderr, "note: a candidate's function needs a modulus, so this is modulo 1e9+7\n");
    wb_instance_settle(kernels, instance, request->exact,
                       request->purpose == WB_TO_SOLVE ? 0 : WB_DEFAULT_MOD);
    const uint64_t mod = instance->scalars[WB_MOD_SCALAR];
    for (size_t i = 0; params->table[i].name; i++)
        if (params->table[i].traits & WB_INEXACT)
            params->values[i] = mod ? wb_value_of_integer(mod) : (wb_value){0};
}

static wb_status generate(const wb_problem *problem, const wb_request *request, wb_params *params,
                          wb_instance *instance, wb_error *error) {
    WB_TRY(wb_generate(problem->families, params, wb_allowance(request->memory_limit), instance,
                       error));
    if (instance)
        settle(problem, request, params, instance);
    return WB_OK;
}

static wb_status read_instance(const wb_problem *problem, wb_request *request, const wb_text *text,
                               wb_params *params, wb_instance *instance, wb_error *error) {
    wb_scanner in = {.text = text, .at = text->bytes, .params = params, .error = error};
    WB_TRY(parts_of(problem)->format->read(&in, &request->reading, instance));
    settle(problem, request, params, instance);
    return WB_OK;
}

static void write_instance(const wb_problem *problem, FILE *out, const wb_instance *instance) {
    parts_of(problem)->format->write(out, instance);
}

static bool suffices(const wb_problem *problem, const wb_params *params) {
    const wb_format *format = parts_of(problem)->format;
    return format->complete && format->complete(params);
}

static wb_params measure(const wb_problem *problem, const wb_instance *instance) {
    wb_params sizes = {.table = problem->parameters};
    parts_of(problem)->probes->measure(instance, &sizes);
    if (instance->scalars[WB_MOD_SCALAR])
        wb_params_integer(&sizes, "mod", instance->scalars[WB_MOD_SCALAR]);
    return sizes;
}

static double as_double(wb_scaled value) {
    const double FAR = 1e4; /* past any double's exponent, and within an int */
    return ldexp(value.mantissa, (int)fmax(fmin((double)value.exponent, FAR), -FAR));
}

static void tell_rounding(const wb_problem *problem, const wb_question *q, wb_error *detail) {
    enum { LONGEST = 100 };
    const double gap = fabs(as_double(q->given->probability) - as_double(q->expected->probability));
    const char *remedy = wb_sprintf("the relative tolerance is %.2g",
                                    wb_instance_tolerance(parts_of(problem)->kernels, q->instance));
    if (!q->judge)
        wb_tell_resemblance(wb_label_answer(q->given, LONGEST).text,
                            wb_label_answer(q->expected, LONGEST).text, remedy, detail);
    for (const wb_judge *judge = problem->judges; !q->judge && judge->name; judge++)
        if (gap <= judge->tolerance)
            wb_error_append(detail, "%s--judge %s would accept it, with its tolerance of %g",
                            *detail->text ? ", and " : "", judge->name, judge->tolerance);
}

static wb_agreement compare(const wb_problem *problem, const wb_question *q, wb_error *detail) {
    /* Correct code in doubles loses digits somewhat above the smallest normal number, 2^-1022. */
    static const double LEAST_EXPONENT = -980;
    const wb_form form = q->solver->form;
    const bool probability = q->expected->kind == WB_PROBABILITY;
    const wb_scaled expected = q->expected->probability;
    if (probability && q->judge && q->judge->tolerance > 0 && form != WB_LINKED
            ? fabs(as_double(q->given->probability) - as_double(expected)) <= q->judge->tolerance
            : wb_answers_agree(q->given, q->expected,
                               wb_instance_tolerance(parts_of(problem)->kernels, q->instance)))
        return WB_AGREE;
    const bool doubles = wb_is_function(q->solver) || (form == WB_COMMAND && q->doubles_only);
    if (doubles && probability && expected.mantissa != 0 &&
        log2(expected.mantissa) + (double)expected.exponent < LEAST_EXPONENT)
        return WB_FAIL(detail, WB_UNSAYABLE, "the answer is too small for a double");
    if (probability && form != WB_LINKED)
        tell_rounding(problem, q, detail);
    return WB_DIFFER;
}

static bool suspect(const wb_problem *problem, const wb_question *q, size_t index,
                    wb_suspicion *suspicion) {
    return wb_suspect_count(parts_of(problem), q, index, suspicion);
}

static wb_status parse_answer(const wb_problem *problem, const wb_instance *instance,
                              const char *printed, wb_answer *answer, wb_error *error) {
    (void)error;
    const wb_answer_kind kind = is_exact(instance) ? WB_EXACT : parts_of(problem)->kernels->answer;
    return wb_answer_parse(answer, kind, printed) ? WB_OK : WB_WRONG;
}

wb_context wb_context_of(const wb_config *config) {
    return (wb_context){
        .isa = config->isa, .threads = config->threads, .memory_limit = config->memory_limit};
}

/* A judge's function takes no modulus, so its count is exact already. */
static const char *beyond_function(const wb_built_in *parts, const wb_function *function,
                                   const wb_instance *instance) {
    const bool whole = function && function->judge && parts->kernels->answer == WB_RESIDUE;
    const char *why = function && function->cannot_take ? function->cannot_take(instance) : NULL;
    if (is_exact(instance) && !whole)
        return "a candidate's function cannot return an exact answer";
    return why || !parts->beyond_candidate ? why : parts->beyond_candidate(instance);
}

static const wb_solver *borrowed_solver(const wb_problem *problem, const char *name) {
    const wb_solvers *borrowed = &((const built_in_problem *)problem)->borrowed;
    for (size_t i = 0; i < borrowed->count; i++)
        if (strcmp(strchr(borrowed->items[i]->name, '/') + 1, name) == 0)
            return borrowed->items[i];
    return NULL;
}

static const char *exact_label(const wb_problem *problem, const wb_solver *solver) {
    const wb_solver *borrowed =
        solver->form == WB_LINKED ? borrowed_solver(problem, solver->name) : NULL;
    return borrowed ? borrowed->name : NULL;
}

static const wb_solver *solver_for(const wb_problem *problem, const wb_instance *instance,
                                   const wb_algorithm *algorithm) {
    const wb_solver *found = is_exact(instance) ? borrowed_solver(problem, algorithm->name) : NULL;
    for (size_t i = 0; !found && i < problem->solvers.count; i++)
        if (strcmp(problem->solvers.items[i]->name, algorithm->name) == 0)
            found = problem->solvers.items[i];
    return found;
}

static wb_forecast forecast(const wb_problem *problem, const wb_config *config,
                            const wb_instance *instance) {
    const wb_built_in *parts = parts_of(problem);
    wb_forecast result = {.solver = config->solver};
    if (wb_is_function(config->solver))
        result.unsupported = beyond_function(parts, config->solver->function, instance);
    if (config->solver->form != WB_LINKED)
        return result;
    wb_context context = wb_context_of(config);
    const wb_plan plan =
        wb_estimate(&context, parts->kernels,
                    wb_linked_algorithm(parts->kernels, config->solver->index), instance);
    return (wb_forecast){solver_for(problem, instance, plan.algorithm), plan.cost.seconds,
                         plan.cost.bytes, plan.cost.unsupported};
}

static wb_status solve_here(const wb_problem *problem, const wb_instance *instance,
                            wb_solving *solving, wb_error *error) {
    const wb_kernels *kernels = parts_of(problem)->kernels;
    if (solving->function) {
        solving->answer->kind = kernels->answer;
        kernels->call(solving->function, instance, solving->answer);
        return WB_OK;
    }
    const wb_algorithm *algorithm = wb_linked_algorithm(kernels, solving->config.solver->index);
    wb_context context = wb_context_of(&solving->config);
    const wb_plan plan = wb_estimate(&context, kernels, algorithm, instance);
    wb_status status = wb_admit(&context, kernels, &plan, instance);
    if (status == WB_OK) {
        solving->chosen = solver_for(problem, instance, plan.algorithm)->name;
        solving->tuned = plan.algorithm->kind == WB_TUNED;
        solving->starting(solving, plan.cost.seconds);
        const double start = wb_now();
        status = wb_solve(&context, kernels, algorithm, instance, solving->answer);
        solving->seconds = wb_now() - start;
    }
    *error = context.error;
    return status;
}

/* A candidate's function is loaded with no worker around it, so it pays what a built-in one pays.
 * The program is this very file, even if a build has replaced it since. */
static wb_status as_program(const wb_problem *problem, const wb_config *config,
                            const wb_instance *instance, const wb_judge *judge, const char *path,
                            wb_buffer *command, wb_error *error) {
    (void)error;
    const wb_solver *solver = config->solver;
    const char *choice = solver->form == WB_LINKED
                             ? wb_sprintf("--algo=%s", solver->name)
                             : wb_sprintf("--load=%s:%s", solver->symbol, solver->code);
    wb_buffer_printf(command, "%s solve %s %s %s --isa %s --threads %u --memory %zu%s%s%s",
                     wb_sprintf("/proc/%d/exe", (int)getpid()), problem->name, wb_shell_quote(path),
                     wb_shell_quote(choice), wb_isa_names[config->isa], config->threads,
                     config->memory_limit, options_of(instance), judge ? " --judge " : "",
                     judge ? judge->name : "");
    return WB_OK;
}

static bool conform(const wb_problem *problem, const wb_scope *scope, wb_instance *instance) {
    const bool exact = is_exact(instance),
               obeys = parts_of(problem)->probes->conform(scope, instance);
    instance->scalars[WB_EXACT_SCALAR] = exact;
    const wb_params sizes = measure(problem, instance);
    if (obeys && wb_scope_contains(scope, &sizes))
        return true;
    wb_instance_free(instance);
    return false;
}

static wb_attempt admit(const wb_problem *problem, const wb_probing *probing, bool exact,
                        wb_instance *instance) {
    if (!conform(problem, &probing->scope, instance))
        return WB_PASSED_OVER;
    wb_instance_settle(parts_of(problem)->kernels, instance, exact, WB_DEFAULT_MOD);
    return WB_MADE;
}

static wb_attempt tiny(const wb_problem *problem, const wb_probing *probing, size_t index,
                       wb_instance *instance) {
    /* A prime stride scatters them, so that a slow start-up still sees a fair sample. */
    enum { STRIDE = 7919 };
    const wb_probes *probes = parts_of(problem)->probes;
    size_t *count = &((built_in_problem *)problem)->tiny_count;
    for (; index == 0 && probes->tiny(*count, &probing->scope, instance) == WB_MADE; ++*count)
        wb_instance_free(instance);
    if (index >= *count ||
        probes->tiny(index * STRIDE % *count, &probing->scope, instance) != WB_MADE)
        return WB_EXHAUSTED;
    return admit(problem, probing, probing->request.exact, instance);
}

static const wb_probe *list_probes(const wb_problem *problem, const wb_scope *scope) {
    (void)scope;
    return parts_of(problem)->probes->list;
}

static wb_attempt probe(const wb_problem *problem, const wb_probing *probing, size_t index,
                        unsigned level, wb_random *random, wb_instance *instance) {
    /* An exact answer costs a solve for every 30 bits, so only a few low levels ask for one. */
    enum { EXACT_LEVELS = 10, ONE_IN = 8 };
    if (!parts_of(problem)->probes->list[index].make(random, level, &probing->scope, instance))
        return WB_PASSED_OVER;
    const bool exact = probing->any_option && wb_lists_word(problem->options, "exact") &&
                       !wb_scope_bounds(&probing->scope, "mod") && level < EXACT_LEVELS &&
                       wb_one_in(random, ONE_IN);
    return admit(problem, probing, exact || probing->request.exact, instance);
}

static wb_attempt shrink(const wb_problem *problem, const wb_probing *probing, size_t index,
                         const wb_instance *instance, wb_instance *smaller) {
    if (parts_of(problem)->probes->shrink(index, instance, smaller) != WB_MADE)
        return WB_EXHAUSTED;
    return admit(problem, probing, is_exact(instance), smaller);
}

static bool trivial(const wb_problem *problem, const wb_instance *instance) {
    static const double AT_ONCE = 1e-4; /* a thousandth of the shortest deadline in a search */
    enum { AMPLE_BYTES = 1 << 24 };
    bool quick = true;
    for (size_t i = 0; quick && i < problem->solvers.count; i++) {
        const wb_config config = {problem->solvers.items[i], WB_PORTABLE, 1, AMPLE_BYTES};
        quick = config.solver->role != WB_ROLE_PLAIN ||
                forecast(problem, &config, instance).seconds < AT_ONCE;
    }
    return quick;
}

static wb_solver *solver_of(const wb_algorithm *algorithm, size_t index) {
    static const wb_role roles[] = {[WB_PLAIN] = WB_ROLE_PLAIN,
                                    [WB_TUNED] = WB_ROLE_TUNED,
                                    [WB_AUTO] = WB_ROLE_AUTO,
                                    [WB_FOREIGN] = WB_ROLE_FOREIGN};
    wb_solver *solver = wb_keep(1, sizeof *solver);
    *solver = (wb_solver){algorithm->name,         algorithm->time,
                          algorithm->space,        WB_LINKED,
                          roles[algorithm->kind],  .index = index,
                          .uses = algorithm->uses, .enumerates = algorithm->enumerates};
    return solver;
}

static void add_solvers(built_in_problem *made, const wb_kernels *kernels) {
    const wb_algorithm *algorithm = NULL;
    for (size_t i = 0; (algorithm = wb_linked_algorithm(kernels, i)); i++) {
        WB_APPEND(made->problem.solvers, solver_of(algorithm, i));
        if (i == 0 || algorithm->kind == WB_AUTO)
            made->problem.default_solver = made->problem.solvers.items[i];
    }
    const wb_kernels *lender = kernels->counted_by;
    for (size_t i = 0; lender && (algorithm = lender->algorithms[i]); i++) {
        wb_solver *solver = solver_of(algorithm, i);
        solver->name = wb_sprintf("%s/%s", lender->name, algorithm->name);
        if (algorithm->kind != WB_AUTO)
            WB_APPEND(made->borrowed, solver);
    }
}

const wb_problem *wb_describe_built_in(const wb_built_in *parts) {
    const wb_kernels *kernels = parts->kernels;
    built_in_problem *made = wb_keep(1, sizeof *made);
    made->parts = parts;
    made->problem = (wb_problem){
        .name = kernels->name,
        .word = kernels->name,
        .summary = parts->summary,
        .example = parts->format->example,
        .parameters = parts->parameters,
        .families = parts->families,
        .signature = {wb_sprintf("solve_%s", kernels->name), parts->declaration, parts->sizes,
                      .functions = parts->functions},
        .candidate_scope = parts->candidate_scope,
        .options = wb_sprintf(
            "judge%s%s%s", kernels->count_bits || kernels->as_count ? " exact" : "",
            parts->format->names ? " format undirected" : "", parts->tabulate ? " table" : ""),
        .generate = generate,
        .read = read_instance,
        .write = write_instance,
        .suffices = suffices,
        .measure = measure,
        .compare = compare,
        .parse_answer = parse_answer,
        .forecast = forecast,
        .as_program = as_program,
        .tiny = tiny,
        .probes = list_probes,
        .probe = probe,
        .shrink = shrink,
        .trivial = trivial,
        /* Estimates pick the cheapest witness, so a generous budget is seldom spent. */
        .search = {.seconds = 5, .most_misses = 2, .witness = {10, 0, 1}},
        .default_suite = "quick",
        .columns = COLUMNS,
        .formats = parts->format->names,
        .judges = parts->format->judges,
        .suspect = kernels->answer == WB_RESIDUE ? suspect : NULL,
        .conform = conform,
        .options_of = options_of,
        .solve_here = solve_here,
        .tabulate = parts->tabulate,
        .exact_label = exact_label};
    add_solvers(made, kernels);
    return &made->problem;
}
