#include "bench/problems/python.h"

#include <inttypes.h>
#include <string.h>

#include "bench/solvers/script.h"
#include "bench/worker/interpreter.h"
#include "bench/worker/worker.h"
#include "support/companion.h"
#include "support/files.h"
#include "support/json.h"
#include "support/process_tree.h"
#include "support/shell.h"

wb_status wb_python_ready(wb_python_problem *python, wb_error *error) {
    wb_dialogue *dialogue = &python->dialogue;
    if (dialogue->running)
        return WB_OK;
    WB_TRY(wb_dialogue_start(dialogue, python->base.problem.command, wb_interpreter_launch(false),
                             -1, error));
    dialogue->process.memory_limit = wb_memory_size() / 2;
    if (wb_dialogue_ask(dialogue, WB_LOADING_SECONDS)) {
        python->loaded_bytes = wb_process_tree_bytes(dialogue->process.pid, SIZE_MAX);
        return WB_OK;
    }
    wb_dialogue_stop(dialogue);
    return WB_FAIL(error, WB_BAD_INPUT, "%s cannot be loaded as a problem: %.950s",
                   python->base.problem.build->source, dialogue->message.text);
}

wb_status wb_python_ask(wb_python_problem *python, double seconds, size_t memory_limit,
                        wb_error *error) {
    /* A value is held as objects, pickled, and on its way, and the first may well be ten times the
     * others. */
    enum { COPIES = 4, BYTES_FOR_A_PICKLED_ONE = 40 };
    wb_dialogue *dialogue = &python->dialogue;
    const size_t allowed = wb_size_sum(wb_size_product(wb_allowance(memory_limit), COPIES),
                                       BYTES_FOR_A_PICKLED_ONE * dialogue->request.length);
    dialogue->process.memory_limit =
        WB_MIN(allowed, wb_memory_size() / 2) + python->loaded_bytes + WB_WORKER_OWN_BYTES;
    if (wb_dialogue_ask(dialogue, seconds))
        return WB_OK;
    const char *verb = dialogue->outcome == WB_TIMEOUT  ? "did not finish"
                       : dialogue->outcome == WB_MEMORY ? "ran out of memory"
                                                        : "failed";
    return WB_FAIL(error, dialogue->outcome == WB_MEMORY ? WB_UNABLE : WB_BAD_INPUT, "%s: %.950s",
                   verb, dialogue->message.text);
}

static wb_status copy_name(char to[WB_NAME_BYTES], const json_t *object, const char *key,
                           wb_error *error) {
    const char *name = wb_json_get(object, key);
    if (!*name || strlen(name) >= WB_NAME_BYTES)
        return WB_FAIL(error, WB_BAD_INPUT, "a name must have 1 to %d bytes, and '%.40s' does not",
                       WB_NAME_BYTES - 1, name);
    snprintf(to, WB_NAME_BYTES, "%s", name);
    return WB_OK;
}

static wb_status count_of(const json_t *description, const char *key, size_t most, size_t *count,
                          wb_error *error) {
    *count = json_array_size(json_object_get(description, key));
    return *count <= most ? WB_OK
                          : WB_FAIL(error, WB_BAD_INPUT, "there may be at most %zu %s", most, key);
}

static const json_t *item_of(const json_t *object, const char *key, size_t index) {
    return json_array_get(json_object_get(object, key), index);
}

static bool flag_of(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

/* A check keeps a setting without bounds at its default, as the generator may not expect other
 * values. */
static wb_status take_parameters(wb_user_problem *user, const json_t *description,
                                 wb_error *error) {
    wb_definition *d = &user->definition;
    WB_TRY(count_of(description, "parameters", WB_MAX_DEFINED, &d->parameter_count, error));
    for (size_t i = 0; i < d->parameter_count; i++) {
        const json_t *given = item_of(description, "parameters", i);
        __typeof__(*d->parameters) *p = &d->parameters[i];
        WB_TRY(copy_name(p->name, given, "name", error));
        p->size = flag_of(given, "size");
        p->least = json_integer_value(item_of(given, "bounds", 0));
        p->most = json_integer_value(item_of(given, "bounds", 1));
        p->fallback = p->size ? p->least : json_integer_value(json_object_get(given, "default"));
        if (json_object_get(given, "text"))
            WB_APPEND(user->words[WB_FIRST_DEFINED + i], wb_json_get(given, "text"));
        if (flag_of(given, "fixed"))
            user->problem.candidate_scope =
                wb_sprintf("%s %s=%" PRId64, user->problem.candidate_scope, p->name, p->fallback);
    }
    return WB_OK;
}

static wb_status take_definition(wb_user_problem *user, const json_t *description,
                                 wb_error *error) {
    wb_definition *d = &user->definition;
    WB_TRY(take_parameters(user, description, error));
    WB_TRY(count_of(description, "families", WB_MAX_FAMILIES, &d->family_count, error));
    WB_TRY(count_of(description, "solvers", WB_MAX_SOLVERS - 1, &d->solver_count,
                    error)); /* and --reference */
    WB_TRY(count_of(description, "scores", WB_MAX_SCORES, &d->score_count, error));
    for (size_t i = 0; i < d->family_count; i++) {
        WB_TRY(copy_name(d->families[i].name, item_of(description, "families", i), "name", error));
        WB_TRY(copy_name(d->families[i].function, item_of(description, "families", i), "function",
                         error));
    }
    for (size_t i = 0; i < d->solver_count; i++) {
        const json_t *given = item_of(description, "solvers", i);
        WB_TRY(copy_name(d->solvers[i].name, given, "name", error));
        d->solvers[i].reference = flag_of(given, "reference");
        d->solvers[i].original = (size_t)json_integer_value(json_object_get(given, "original"));
    }
    for (size_t i = 0; i < d->score_count; i++) {
        WB_TRY(copy_name(d->scores[i].name, item_of(description, "scores", i), "name", error));
        d->scores[i].higher_is_better = flag_of(item_of(description, "scores", i), "higher");
    }
    d->tolerance = (wb_tolerance){json_number_value(item_of(description, "tolerance", 0)),
                                  json_number_value(item_of(description, "tolerance", 1))};
    snprintf(d->checker, sizeof d->checker, "%s", flag_of(description, "accepts") ? "accepts" : "");
    return WB_OK;
}

static wb_status define(wb_python_problem *python, const json_t **description, wb_solver **solvers,
                        wb_error *error) {
    wb_dialogue_say(&python->dialogue, "define");
    WB_TRY(wb_python_ask(python, WB_OWN_CODE_SECONDS, 0, error));
    *description = wb_keep_json(json_loads(wb_dialogue_take(&python->dialogue).bytes, 0, NULL));
    if (!*description)
        return WB_FAIL(error, WB_BAD_INPUT, "its names must be printable UTF-8");
    WB_TRY(take_definition(&python->base, *description, error));
    return wb_adopt_definition(&python->base, solvers, error);
}

static wb_status find_names(wb_python_problem *python, wb_error *error) {
    const wb_user_problem *user = &python->base;
    size_t family = 0;
    while (family < user->definition.family_count && !user->samples[family].made)
        family++;
    if (family == user->definition.family_count)
        return WB_FAIL(error, WB_BAD_INPUT, "%s", user->samples[0].fault.text);
    const wb_array pickle = user->samples[family].instance.arrays[WB_PICKLE_ARRAY];
    WB_TRY(wb_python_ready(python, error));
    wb_dialogue_say(&python->dialogue, "names");
    wb_dialogue_add(&python->dialogue, pickle.data, pickle.count);
    if (wb_python_ask(python, WB_OWN_CODE_SECONDS, pickle.count, error) != WB_OK)
        return WB_FAIL(error, WB_BAD_INPUT, "%s: %.950s", user->problem.build->source,
                       python->dialogue.message.text);
    python->names = wb_sprintf("%s", wb_dialogue_take(&python->dialogue).bytes);
    python->strict_names = *wb_dialogue_take(&python->dialogue).bytes == '1';
    return WB_OK;
}

static bool write_tiny_instance(wb_user_problem *user, wb_generation *g, const char *path) {
    wb_instance tiny = {0};
    wb_error unused;
    const bool written = wb_run_generator(user, g, &tiny, &unused) == WB_OK &&
                         wb_write_file(path, tiny.arrays[WB_PICKLE_ARRAY].data,
                                       tiny.arrays[WB_PICKLE_ARRAY].count, &unused) == WB_OK;
    wb_instance_free(&tiny);
    return written;
}

/* See fork_server.h. There is none if the generator fails. */
static wb_status write_primer(wb_python_problem *python, wb_error *error) {
    enum {
        PRIMER_SIZE = 4
    }; /* even a search through all orders is quick, and a list has items that show their type */
    wb_user_problem *user = &python->base;
    const char *path = NULL;
    WB_TRY(wb_fresh_path(&path, error));
    wb_generation g = wb_sample_generation(user, 0, PRIMER_SIZE);
    wb_recipe *other = memcpy(wb_keep(1, sizeof *other), g.recipe, sizeof *other);
    other->values[WB_SEED_VALUE]++;
    for (size_t i = WB_FIRST_DEFINED; user->problem.parameters[i].name; i++)
        other->values[i] += (user->problem.parameters[i].traits & WB_SIZE) &&
                            other->values[i] < user->problem.parameters[i].most;
    const bool written = write_tiny_instance(user, &g, path);
    g.recipe = other;
    python->values.primer =
        written && write_tiny_instance(user, &g, wb_sprintf("%s-other", path)) ? path : NULL;
    return WB_OK;
}

/* The signature lies in the descriptor. */
static wb_status add_json(const wb_signature *signature, wb_error *error) {
    wb_python_problem *python =
        wb_python((const wb_problem *)((const char *)signature - offsetof(wb_problem, signature)));
    if (python->with_json)
        return WB_OK;
    python->with_json = true;
    WB_TRY(wb_take_samples(&python->base, error));
    return python->base.samples[0].made
               ? WB_OK
               : WB_FAIL(error, WB_BAD_INPUT, "%s", python->base.samples[0].fault.text);
}

static void adopt_solvers(wb_python_problem *python, const json_t *description,
                          wb_solver *solvers) {
    for (size_t i = 0; i < python->base.problem.solvers.count; i++) {
        const json_t *calls = json_object_get(item_of(description, "solvers", i), "calls");
        for (size_t c = 0; c < json_array_size(calls); c++)
            WB_APPEND(solvers[i].calls, json_string_value(json_array_get(calls, c)));
        wb_adopt_script_solver(&python->values, &solvers[i]);
    }
}

/* Where the problem has no solver, those of --reference are the best names to be had. */
static void describe_arguments(wb_python_problem *python) {
    wb_problem *problem = &python->base.problem;
    const wb_function *function = problem->reference ? problem->reference->function : NULL;
    if (!python->strict_names && function && function->count >= python->values.arity) {
        python->names = "";
        for (size_t i = 0; i < python->values.arity; i++)
            python->names =
                wb_sprintf("%s%s%s", python->names, i ? " " : "", function->parameters[i].name);
    }
    const char *listed = "";
    for (char *rest = wb_sprintf("%s", python->names), *name; (name = strsep(&rest, " "));) {
        problem->example = wb_sprintf("%s%s = [3,1,2]%s", problem->example, name, rest ? ", " : "");
        listed = wb_sprintf("%s%s%s", listed, name, rest ? ", " : "");
    }
    problem->signature.declaration =
        wb_sprintf("a function of (%s) in Python, JavaScript or C++, or a program", listed);
}

static wb_status start(wb_python_problem *python, const char *word, const char *name,
                       wb_error *error) {
    /* Its instances hold several times their pickled bytes, and each takes a message or two. */
    enum { MOST_INSTANCES = 256, MOST_POOL_BYTES = 128 << 10 };
    static const char DRAWS[] = "walkbench-draws.so";
    wb_problem *problem = &python->base.problem;
    wb_build *build = wb_keep(1, sizeof *build);
    wb_file_word file;
    wb_parse_file_word(word, &file);
    WB_TRY(wb_build_open(&file, (wb_building){0}, build, error));
    WB_TRY(wb_user_start(&python->base, word, name, build, &wb_python_generators, error));
    WB_TRY(wb_prepare_script(build, error));
    const char *draws = wb_hold_companion(DRAWS);
    if (!draws)
        return wb_companion_missing(DRAWS, error);
    python->values.build = build;
    problem->command = wb_driver_command(build, "problem", wb_sprintf("draws=%s", draws));
    problem->options = "reference";
    problem->signature = (wb_signature){.functions = wb_program_signature.functions,
                                        .complete = add_json,
                                        .values = &python->values};
    problem->most_instances = MOST_INSTANCES;
    problem->most_pool_bytes = MOST_POOL_BYTES;
    wb_python_offer_instances(problem);
    wb_python_offer_assessments(problem);
    return wb_python_ready(python, error);
}

wb_status wb_load_python_problem(const char *word, const char *name, const wb_opening *opening,
                                 const wb_problem **problem, wb_error *error) {
    wb_python_problem *python = wb_keep(1, sizeof *python);
    const json_t *description = NULL;
    wb_solver *solvers = NULL;
    WB_TRY(start(python, word, name, error));
    const wb_status status = define(python, &description, &solvers, error);
    if (status != WB_OK) {
        wb_error_prefix(error, "%s: ", python->values.build->source);
        return status;
    }
    WB_TRY(wb_take_samples(&python->base, error));
    WB_TRY(find_names(python, error));
    wb_audit_generators(&python->base); /* now, or a short check would have no time left */
    WB_TRY(write_primer(python, error));
    adopt_solvers(python, description, solvers);
    if (opening->reference)
        WB_TRY(wb_name_reference(&python->base.problem, opening, error));
    describe_arguments(python);
    *problem = &python->base.problem;
    return WB_OK;
}
