/* An instance is the generator's text. Its recipe has only the parameters and the seed, so a
 * failure is shrunk by lowering those and trying one seed after another. */
#include "bench/problems/programs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "bench/problems/recipes.h"
#include "bench/problems/resemblance.h"
#include "bench/worker/worker.h"
#include "support/json.h"
#include "support/shell.h"

enum { MOST_PARAMETERS = 8 }; /* as many as the history of trials can extrapolate along */
enum { MOST_SEED = 1000000 }; /* in a search: short to type, and safe for atoi */

static const wb_programs *programs_of(const wb_problem *problem) {
    return (const wb_programs *)problem;
}

const char *wb_generator_in(const char *word) {
    static const char PREFIX[] = "gen:";
    return strncmp(word, PREFIX, strlen(PREFIX)) == 0 ? word + strlen(PREFIX) : NULL;
}

static const char *stem_of(const char *path) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    return wb_sprintf("%.*s", (int)strcspn(name, ".:{"), name);
}

/* The last of the first words that is a file, since an interpreter comes before its script. */
const char *wb_programs_name(const char *word) {
    wb_strings words = {0};
    wb_error unused;
    wb_shell_split(wb_generator_in(word), &words, &unused);
    const char *name = "";
    for (size_t i = 0; i < words.count && !strchr(words.items[i], '{'); i++)
        if (i == 0 || (strchr(words.items[i], '.') && access(words.items[i], F_OK) == 0))
            name = stem_of(words.items[i]);
    return *name && wb_is_storable(name) ? name : "gen";
}

/* The length of the name, if `text` starts with {NAME}; otherwise 0. */
static size_t placeholder_length(const char *text) {
    const size_t length = *text == '{' ? wb_parameter_name_length(text + 1) : 0;
    return length > 0 && text[1 + length] == '}' ? length : 0;
}

static const char *filled_in(const char *word, const wb_params *params) {
    wb_buffer out = {0};
    for (const char *at = word; *at; at++) {
        const size_t length = placeholder_length(at);
        if (length == 0) {
            wb_buffer_add(&out, at, 1);
            continue;
        }
        wb_buffer_printf(&out, "%s",
                         wb_params_get(params, wb_sprintf("%.*s", (int)length, at + 1))->text);
        at += length + 1;
    }
    return wb_buffer_keep(&out);
}

wb_status wb_run_own_program(const wb_strings *command, double seconds, size_t memory_limit,
                             wb_process *process, wb_error *error) {
    const wb_call limits = {.seconds = seconds, .memory_limit = wb_allowance(memory_limit)};
    *process = (wb_process){.memory_limit = limits.memory_limit + WB_WORKER_OWN_BYTES,
                            .output_limit = limits.memory_limit};
    WB_TRY(wb_process_start(process, &(wb_launch){.argv = command->items}, error));
    const wb_event event = wb_process_watch(process, -1, seconds);
    if (event == WB_EXITED && !process->signal && process->exit_code != WB_NOT_FOUND)
        return WB_OK;
    if (event == WB_EXITED && !process->signal) {
        wb_error_set(error, "does not start");
        wb_add_last_words(error, wb_buffer_text(&process->errors));
        return WB_BAD_INPUT;
    }
    return WB_FAIL(error, WB_BAD_INPUT, "failed: %.900s",
                   wb_ending_of(&limits, event, process->exit_code, process->signal,
                                wb_buffer_text(&process->errors))
                       .note.text);
}

static wb_params params_of(const wb_problem *problem, const wb_recipe *recipe) {
    wb_params params = {.table = problem->parameters};
    params.values[WB_SEED_VALUE] = wb_value_of_integer((uint64_t)recipe->values[WB_SEED_VALUE]);
    for (size_t i = WB_FIRST_DEFINED; params.table[i].name; i++)
        params.values[i] = wb_value_of_integer(recipe->values[i]);
    return params;
}

static wb_status instance_of_text(const char *text, size_t length, const wb_recipe *recipe,
                                  wb_instance *instance, wb_error *error) {
    const wb_instance borrowed = {.array_count = 1,
                                  .arrays = {{text, length, WALKBENCH_CHAR}},
                                  .recipe = (void *)recipe,
                                  .recipe_bytes = recipe ? sizeof *recipe : 0};
    return wb_instance_copy(&borrowed, instance) ? WB_OK
                                                 : WB_FAIL(error, WB_UNABLE, "out of memory");
}

static wb_status run_generator(const wb_problem *problem, const wb_request *request,
                               const wb_recipe *recipe, wb_instance *instance, wb_error *error) {
    static const double SECONDS_AN_ITEM = 1e-5, MOST_ITEMS = 1e7; /* ample for Python */
    const wb_strings *pattern = &programs_of(problem)->generator;
    const wb_params params = params_of(problem, recipe);
    wb_strings command = {0};
    for (size_t i = 0; i < pattern->count; i++)
        WB_APPEND(command, filled_in(pattern->items[i], &params));
    WB_APPEND(command, NULL);
    double items = 0;
    for (size_t i = WB_FIRST_DEFINED; params.table[i].name; i++)
        items = fmax(items, fmin((double)recipe->values[i], MOST_ITEMS));
    const double seconds = fmax(request->timeout, WB_OWN_CODE_SECONDS) + items * SECONDS_AN_ITEM;
    wb_process process;
    wb_status status =
        wb_run_own_program(&command, seconds, request->memory_limit, &process, error);
    const char *text = wb_buffer_text(&process.output);
    if (status == WB_OK && (process.exit_code != 0 || !text[strspn(text, " \t\r\n")])) {
        status = WB_FAIL(error, WB_BAD_INPUT, "%s",
                         process.exit_code ? wb_sprintf("ended with exit %d", process.exit_code)
                                           : "printed nothing");
        wb_add_last_words(error, wb_buffer_text(&process.errors));
    }
    if (status == WB_OK)
        status = instance_of_text(text, process.output.length, recipe, instance, error);
    else
        wb_error_prefix(error, "the generator %s ",
                        filled_in(wb_generator_in(problem->word), &params));
    wb_process_free(&process);
    return status;
}

static wb_status make(const wb_problem *problem, const wb_probing *probing, const wb_recipe *recipe,
                      uint64_t seed, wb_instance *instance) {
    wb_recipe seeded = *recipe;
    seeded.values[WB_SEED_VALUE] = (int64_t)(1 + seed % MOST_SEED);
    return run_generator(problem, &probing->request, &seeded, instance, probing->error);
}

static wb_status generate(const wb_problem *problem, const wb_request *request, wb_params *params,
                          wb_instance *instance, wb_error *error) {
    wb_recipe recipe = {0};
    WB_TRY(wb_family_find(problem->families, params, &recipe.family, error));
    recipe.values[WB_SEED_VALUE] = (int64_t)wb_params_integer(params, "seed", 1);
    for (size_t i = WB_FIRST_DEFINED; params->table[i].name; i++) {
        const char *name = params->table[i].name;
        if (!params->values[i].set)
            return WB_FAIL(error, WB_BAD_INPUT, "the generator's {%s} needs a value, as in %s=100",
                           name, name);
        recipe.values[i] = (int64_t)params->values[i].integer;
    }
    return instance ? run_generator(problem, request, &recipe, instance, error) : WB_OK;
}

/* Lowers all parameters at once, or one of them; after those, none. False if there are no more. */
static bool lower(size_t edit, const wb_scope *scope, wb_recipe *recipe) {
    const wb_parameter *table = scope->fixed.table;
    if (table[WB_FIRST_DEFINED].name && table[WB_FIRST_DEFINED + 1].name && edit-- == 0) {
        for (size_t i = WB_FIRST_DEFINED; table[i].name; i++)
            recipe->values[i] -= (int64_t)((recipe->values[i] - scope->least[i] + 1) / 2);
        return true;
    }
    for (size_t i = WB_FIRST_DEFINED; table[i].name; i++) {
        uint64_t above = (uint64_t)(recipe->values[i] - scope->least[i]);
        if (wb_shrink_number(&edit, 0, &above)) {
            recipe->values[i] = (int64_t)(scope->least[i] + above);
            return true;
        }
    }
    return edit == 0;
}

/* With the same parameters, another seed is a step only if its text is shorter. */
static wb_attempt shrink(const wb_problem *problem, const wb_probing *probing, size_t index,
                         const wb_instance *instance, wb_instance *smaller) {
    enum { SEEDS_AN_EDIT = 24 }; /* they miss a failure of one in ten about one time in twelve */
    const wb_recipe *recipe = instance->recipe;
    size_t edits = 1;
    for (wb_recipe tried; recipe && (tried = *recipe, lower(edits, &probing->scope, &tried));)
        edits++;
    if (!recipe || index / edits >= SEEDS_AN_EDIT)
        return WB_EXHAUSTED;
    wb_recipe edited = *recipe;
    lower(index % edits, &probing->scope, &edited);
    wb_probing quietly = *probing;
    quietly.error = &(wb_error){""}; /* it is the solver's failure that is being shrunk */
    if (make(problem, &quietly, &edited,
             wb_mix(wb_mix(index) + (uint64_t)recipe->values[WB_SEED_VALUE]), smaller) != WB_OK)
        return WB_PASSED_OVER;
    if (memcmp(edited.values, recipe->values, sizeof edited.values) != 0 ||
        wb_instance_items(smaller) < wb_instance_items(instance))
        return WB_MADE;
    wb_instance_free(smaller);
    return WB_PASSED_OVER;
}

/* Programs expect lines as Unix has them, whichever system the file was saved on. */
static wb_status read_instance(const wb_problem *problem, wb_request *request, const wb_text *text,
                               wb_params *params, wb_instance *instance, wb_error *error) {
    (void)problem, (void)request, (void)params;
    wb_buffer lines = {0};
    for (const char *at = text->bytes; *at; at++)
        if (*at != '\r' || at[1] != '\n')
            wb_buffer_add(&lines, *at == '\r' ? "\n" : at, 1);
    const wb_status status = instance_of_text(lines.bytes, lines.length, NULL, instance, error);
    wb_buffer_free(&lines);
    return status;
}

static void write_instance(const wb_problem *problem, FILE *out, const wb_instance *instance) {
    (void)problem;
    fwrite(instance->arrays[0].data, 1, instance->arrays[0].count, out);
}

static wb_params measure(const wb_problem *problem, const wb_instance *instance) {
    return instance->recipe ? params_of(problem, instance->recipe)
                            : (wb_params){.table = problem->parameters};
}

static wb_status add_parameters(wb_programs *made, wb_error *error) {
    wb_parameter *table = wb_keep(WB_MAX_PARAMETERS, sizeof *table);
    size_t count = 0;
    const char *scope = "";
    table[count++] = (wb_parameter)WB_FAMILY_PARAMETER("there is only one");
    table[count++] = (wb_parameter)WB_SEED_PARAMETER;
    for (size_t w = 0; w < made->generator.count; w++)
        for (const char *at = made->generator.items[w]; *at; at++) {
            const char *name = wb_sprintf("%.*s", (int)placeholder_length(at), at + 1);
            size_t same = 0;
            while (same < count && strcasecmp(table[same].name, name) != 0)
                same++;
            if (!*name || (same > 0 && same < count && strcmp(table[same].name, name) == 0))
                continue;
            if (same < count || strlen(name) >= sizeof((wb_listed_word *)0)->name ||
                !wb_is_storable(name))
                return WB_FAIL(error, WB_BAD_INPUT,
                               "{%s} cannot be a parameter%s; choose another name", name,
                               same < count ? wb_sprintf(" beside %s", table[same].name) : "");
            if (count == WB_FIRST_DEFINED + MOST_PARAMETERS)
                return WB_FAIL(error, WB_BAD_INPUT,
                               "a generator may have at most %d parameters beside {seed}",
                               MOST_PARAMETERS);
            table[count++] = (wb_parameter){name,
                                            WB_INTEGER,
                                            -INT64_MAX / 2,
                                            INT64_MAX / 2,
                                            WB_GENERATING | WB_BOUNDABLE | WB_SIZE,
                                            .help = "passed to the generator (check: 1..1e6)"};
            scope = wb_sprintf("%s %s=1..1e6", scope, name);
        }
    made->problem.parameters = table;
    made->problem.candidate_scope = scope;
    return WB_OK;
}

/* The words of a command. A source file in the first place is built, or gets its interpreter. */
static wb_status open_command(const char *text, wb_building how, wb_strings *command,
                              wb_strings *files, wb_error *error) {
    wb_strings words = {0};
    wb_file_word file;
    WB_TRY(wb_shell_split(wb_command_in(text) ? wb_command_in(text) : text, &words, error));
    if (words.count == 0)
        return WB_FAIL(error, WB_BAD_INPUT,
                       "a command is missing, as in 'gen:python3 gen.py {n} {seed}' or --checker "
                       "./check");
    const bool source = wb_parse_file_word(words.items[0], &file);
    if (source) {
        wb_solver *program = NULL;
        WB_TRY(wb_candidate_of_file(&wb_program_signature, &file, how, &program, error));
        WB_TRY(wb_shell_split(program->code, command, error));
        for (size_t i = 0; i < program->build->files.count; i++)
            WB_APPEND(*files, program->build->files.items[i].path);
    }
    for (size_t i = source; i < words.count; i++) {
        WB_APPEND(*command, words.items[i]);
        WB_APPEND(*files, words.items[i]);
    }
    return WB_OK;
}

static wb_status add_judging(wb_programs *made, const wb_opening *opening, wb_error *error) {
    long double tolerance = -1;
    if (opening->checker && opening->tolerance)
        return WB_FAIL(error, WB_BAD_INPUT, "a checker has its own tolerance, so drop --tolerance");
    if (opening->tolerance && (!wb_parse_decimal(opening->tolerance, &tolerance) || tolerance < 0))
        return WB_FAIL(error, WB_BAD_INPUT, "--tolerance must be a number such as 1e-6, not '%s'",
                       opening->tolerance);
    made->tolerance = (double)tolerance;
    wb_judge_outputs(&made->problem);
    if (opening->checker)
        WB_TRY(open_command(opening->checker, (wb_building){0}, &made->checker,
                            &made->problem.files, error));
    return opening->reference ? wb_name_reference(&made->problem, opening, error) : WB_OK;
}

wb_status wb_load_programs(const char *word, const wb_opening *opening, const wb_problem **problem,
                           wb_error *error) {
    /* Each instance takes three processes, so there is time for few. */
    static const wb_search_policy SEARCH = {.seconds = 10,
                                            .starting_factor = 2,
                                            .tiny_rounds = 1,
                                            .most_misses = 5,
                                            .largest_share = 0.3,
                                            .witness = {10, 2, 0}};
    static const wb_family families[] = {{"gen", .summary = "what the generator prints"}, {0}};
    wb_programs *made = wb_keep(1, sizeof *made);
    made->problem = (wb_problem){.name = wb_programs_name(word),
                                 .word = word,
                                 .summary = "",
                                 .example = "whatever the generator prints",
                                 .families = families,
                                 .signature = wb_program_signature,
                                 .options = "reference checker tolerance",
                                 .generate = generate,
                                 .read = read_instance,
                                 .write = write_instance,
                                 .suffices = wb_any_parameter_suffices,
                                 .measure = measure,

                                 .make = make,
                                 .shrink = shrink,
                                 .search = SEARCH};
    wb_search_by_recipes(&made->problem);
    *problem = &made->problem;
    WB_TRY(open_command(wb_generator_in(word), (wb_building){0}, &made->generator,
                        &made->problem.files, error));
    WB_TRY(add_parameters(made, error));
    if (!strstr(word, "{seed}"))
        fputs("note: the generator has no {seed}, so it gives one instance for each size, or ones "
              "that cannot be made again\n",
              stderr);
    return add_judging(made, opening, error);
}
