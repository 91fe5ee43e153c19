/* The instances of a problem in Python. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "bench/problems/python.h"
#include "bench/worker/worker.h"
#include "support/json.h"

/* Python holds the text of an instance many times over as it parses or writes it. */
static const double SECONDS_A_BYTE = 3e-6;

/* Takes an INSTANCE off the reply. */
static wb_status take_instance(wb_python_problem *python, size_t memory_limit,
                               wb_instance *instance, wb_error *error) {
    wb_dialogue *dialogue = &python->dialogue;
    const size_t arity = strtoull(wb_dialogue_take(dialogue).bytes, NULL, 10);
    wb_instance borrowed = {.array_count = WB_VALUE_ARRAYS};
    for (size_t i = 0; i < WB_VALUE_ARRAYS; i++) {
        const wb_packed part = wb_dialogue_take(dialogue);
        borrowed.arrays[i] = (wb_array){part.bytes, part.length, WALKBENCH_CHAR};
    }
    if (!wb_keep_work_unit(wb_dialogue_take(dialogue).bytes, &borrowed))
        return WB_FAIL(error, WB_BAD_INPUT, "has work whose unit has a space at one end");
    borrowed.work = strtod(wb_dialogue_take(dialogue).bytes, NULL);
    const wb_packed recipe = wb_dialogue_take(dialogue);
    borrowed.recipe = recipe.length > 0 ? (void *)recipe.bytes : NULL;
    borrowed.recipe_bytes = recipe.length;
    if (python->has_arity && arity != python->values.arity)
        return WB_FAIL(
            error, WB_BAD_INPUT,
            "gave %zu arguments, but the first instance had %zu; a tuple stands for several", arity,
            python->values.arity);
    python->has_arity = true;
    python->values.arity = arity;
    const size_t bytes = borrowed.arrays[WB_PICKLE_ARRAY].count;
    if (bytes > wb_allowance(memory_limit) || !wb_instance_copy(&borrowed, instance))
        return WB_FAIL(
            error, WB_UNABLE, "gave an instance that takes at least %s, and the memory limit is %s",
            wb_bytes_label((double)bytes).text, wb_bytes_label((double)memory_limit).text);
    return WB_OK;
}

/* Null stands for the default of a setting that is no integer. */
static void add_values(const wb_user_problem *user, const wb_recipe *recipe,
                       wb_dialogue *dialogue) {
    json_t *values = json_array();
    for (size_t i = WB_FIRST_DEFINED; user->problem.parameters[i].name; i++) {
        const int64_t value = recipe->values[i];
        json_array_append_new(values, user->words[i].count == 0 ? json_integer(value)
                                      : value ? wb_json_text(user->words[i].items[value])
                                              : json_null());
    }
    wb_buffer text = {0};
    wb_json_print(&text, values);
    wb_dialogue_add(dialogue, text.bytes, text.length);
    wb_buffer_free(&text);
}

static wb_status run_generator(wb_user_problem *user, wb_generation *g, wb_instance *instance,
                               wb_error *error) {
    wb_python_problem *python = wb_python(&user->problem);
    wb_dialogue *dialogue = &python->dialogue;
    WB_TRY(wb_python_ready(python, error));
    wb_dialogue_say(dialogue, "generate %zu %d %" PRIu64 " %d", g->recipe->family, (int)g->draws,
                    (uint64_t)g->recipe->values[WB_SEED_VALUE], python->with_json);
    add_values(user, g->recipe, dialogue);
    wb_dialogue_add(dialogue, g->recipe, wb_recipe_bytes(g->recipe));
    WB_TRY(wb_python_ask(python, g->seconds, g->memory_limit, error));
    g->ran = true;
    return take_instance(python, g->memory_limit, instance, error);
}

static void restart(wb_user_problem *user) {
    wb_dialogue_stop(&wb_python(&user->problem)->dialogue);
}

/* A first call may import a large library. */
const wb_generators wb_python_generators = {run_generator,
                                            restart,
                                            .sample_seconds = 20,
                                            .seconds_an_item = 5e-6,
                                            .source_of_chance = "rng",
                                            .starts_slowly = true};

static wb_status read_instance(const wb_problem *problem, wb_request *request, const wb_text *text,
                               wb_params *params, wb_instance *instance, wb_error *error) {
    (void)params;
    wb_python_problem *python = wb_python(problem);
    wb_dialogue *dialogue = &python->dialogue;
    WB_TRY(wb_python_ready(python, error));
    for (const wb_family_sample *sample = python->base.samples;
         sample < python->base.samples + WB_MAX_FAMILIES; sample++)
        if (sample->made) {
            wb_dialogue_say(dialogue, "trust");
            wb_dialogue_add(dialogue, sample->instance.arrays[WB_PICKLE_ARRAY].data,
                            sample->instance.arrays[WB_PICKLE_ARRAY].count);
        }
    wb_dialogue_say(dialogue, "read %d %d", python->strict_names, python->with_json);
    wb_dialogue_add(dialogue, python->names, strlen(python->names));
    wb_dialogue_add(dialogue, text->bytes, text->length);
    wb_status status =
        wb_python_ask(python, WB_OWN_CODE_SECONDS + (double)text->length * SECONDS_A_BYTE,
                      wb_memory_size(), error);
    if (status != WB_OK)
        return WB_FAIL(error, status, "%s: %.950s", text->name, dialogue->message.text);
    status = take_instance(python, request->memory_limit, instance, error);
    if (status != WB_OK)
        wb_error_prefix(error, "%s ", text->name);
    return status;
}

static void write_instance(const wb_problem *problem, FILE *out, const wb_instance *instance) {
    wb_python_problem *python = wb_python(problem);
    const wb_array pickle = instance->arrays[WB_PICKLE_ARRAY];
    wb_error error;
    wb_status status = wb_python_ready(python, &error);
    if (status == WB_OK) {
        wb_dialogue_say(&python->dialogue, "write");
        wb_dialogue_add(&python->dialogue, python->names, strlen(python->names));
        wb_dialogue_add(&python->dialogue, pickle.data, pickle.count);
        status = wb_python_ask(python, WB_OWN_CODE_SECONDS + (double)pickle.count * SECONDS_A_BYTE,
                               wb_memory_size(), &error);
    }
    if (status != WB_OK) { /* which is as when the harness itself runs out of memory */
        fprintf(stderr, "walkbench: writing the instance %s\n", error.text);
        exit(WB_UNABLE);
    }
    const wb_packed text = wb_dialogue_take(&python->dialogue);
    fwrite(text.bytes, 1, text.length, out);
}

static wb_status load(const wb_problem *problem, const wb_request *request, const char *path,
                      wb_instance *instance, wb_error *error) {
    wb_python_problem *python = wb_python(problem);
    struct stat file = {0};
    if (!instance)
        return WB_OK;
    stat(path, &file);
    if ((size_t)file.st_size > wb_allowance(request->memory_limit))
        return WB_FAIL(error, WB_UNABLE, "%s takes %s, and the memory limit is %s", path,
                       wb_bytes_label((double)file.st_size).text,
                       wb_bytes_label((double)request->memory_limit).text);
    WB_TRY(wb_python_ready(python, error));
    wb_dialogue_say(&python->dialogue, "file %d", python->with_json);
    wb_dialogue_add(&python->dialogue, path, strlen(path));
    wb_status status = wb_python_ask(
        python, fmax(request->timeout, WB_OWN_CODE_SECONDS) + (double)file.st_size * SECONDS_A_BYTE,
        request->memory_limit, error);
    if (status == WB_OK)
        status = take_instance(python, request->memory_limit, instance, error);
    if (status != WB_OK) {
        wb_error_prefix(error, "%s: load, on %s, ", problem->build->source, path);
    } else if (!instance->work_unit) {
        instance->work = (double)file.st_size;
        instance->work_unit = "byte";
    }
    return status;
}

void wb_python_offer_instances(wb_problem *problem) {
    problem->read = read_instance;
    problem->write = write_instance;
    problem->load = load;
}
