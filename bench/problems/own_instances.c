/* The instances of a user's problem: generated in its worker, or read from text.
 *
 * Loading makes one small sample of each family, which shows the inputs' names and types. A family
 * whose sample fails is only blamed once it is used. To see that a generator is repeatable, the
 * worker runs it twice, which shows rand() and static counters; and the sample is made again in a
 * fresh process, at once and after a second, which shows seeds from the process or the clock. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bench/problems/own.h"
#include "support/json.h"

enum {
    SAMPLE_SIZE = 12,         /* enough draws that two runs do not agree by chance */
    MOST_MIDDLING = 1000,     /* so that two or three such sizes still make a small instance */
    SAMPLE_BYTES = 256 << 20, /* a sample that needs more is of no use as one */
    RESTART_BYTES = 16 << 20  /* a worker never returns memory, so it is ended after so much */
};

/* Every command waits for the samples, and shrinking for each of its attempts. */
static const double SAMPLE_SECONDS = 0.5;

/* time() has surely moved on by then. */
static const double LATER_AUDIT_SECONDS = 1.1;

static const char NOT_REPEATABLE[] =
    "is not repeatable: it made different inputs from the same draws; walkbench_draw must be its "
    "only source of chance";

wb_status wb_own_call(wb_own_problem *own, wb_worker *worker, const wb_message *job, double seconds,
                      size_t allowed_bytes, size_t memory_limit, wb_message *reply,
                      wb_error *error) {
    static const char *const verbs[WB_OUTCOMES] = {[WB_CRASHED] = "crashed",
                                                   [WB_TIMEOUT] = "did not finish",
                                                   [WB_MEMORY] = "ran out of memory",
                                                   [WB_PROBLEM_FAULT] = "is at fault",
                                                   [WB_TOO_LARGE] = "was stopped"};
    const char *guests =
        worker == &own->guests_worker ? own->guest->build->sanitizer_runtime : NULL;
    const wb_call call = {.deep_stack = true,
                          .sanitizer_runtime =
                              guests ? guests : own->problem.build->sanitizer_runtime,
                          .seconds = seconds,
                          .memory_limit = memory_limit,
                          .allowed_bytes = allowed_bytes};
    wb_ending ending;
    WB_TRY(wb_worker_call(worker, &call, job, reply, &ending, error));
    if (ending.outcome == WB_UNVERIFIED)
        return WB_OK;
    return WB_FAIL(error, ending.outcome == WB_TOO_LARGE ? WB_UNABLE : WB_BAD_INPUT, "%s: %.900s",
                   verbs[ending.outcome], ending.note.text);
}

int64_t wb_middling_size(int64_t least, int64_t most) {
    const double middle = sqrt(fmax((double)least, 1) * fmax((double)most, 1));
    const double wanted = least < MOST_MIDDLING ? fmin(middle, MOST_MIDDLING) : middle;
    const double decade = pow(10, floor(log10(wanted))); /* to one digit, for a tidy label */
    return WB_MAX(least, WB_MIN(most, (int64_t)(floor(wanted / decade) * decade)));
}

static wb_params params_of(const wb_problem *problem, const wb_recipe *recipe) {
    wb_params params = {.table = problem->parameters};
    wb_params_word(&params, "family", problem->families[recipe->family].name);
    for (size_t i = WB_FIRST_DEFINED; params.table[i].name; i++)
        params.values[i] = wb_value_of_integer(recipe->values[i]);
    return params;
}

static void blame_generator(const wb_own_problem *own, const wb_recipe *recipe, const wb_job *job,
                            wb_error *error) {
    wb_params params = params_of(&own->problem, recipe);
    if (job->draws == WB_UNIFORM)
        wb_params_integer(&params, "seed", job->seed);
    wb_error_prefix(error, "%s: the generator %s, with %s, ", own->problem.build->source,
                    own->definition.families[recipe->family].function,
                    wb_params_label(&params).text);
}

static wb_error shape_label(const wb_shape *shape) {
    wb_error label = {""};
    for (size_t i = 0; i < shape->count; i++)
        wb_error_append(&label, "%s%s %s", i ? ", " : "", wb_types[shape->types[i]].name,
                        shape->names[i]);
    return label;
}

static wb_status adopt_shape(wb_own_problem *own, const wb_shape *shape, size_t family,
                             wb_error *error) {
    if (shape->count == 0)
        return WB_FAIL(error, WB_BAD_INPUT, "made no input; add one with walkbench_input");
    bool same = own->shaped_by && shape->count == own->shape.count;
    for (size_t i = 0; same && i < shape->count; i++)
        same = shape->types[i] == own->shape.types[i] &&
               strcmp(shape->names[i], own->shape.names[i]) == 0;
    if (same)
        return WB_OK;
    if (own->shaped_by)
        return WB_FAIL(error, WB_BAD_INPUT,
                       "made the inputs (%.300s), but the family %s made (%.300s); all must make "
                       "the same inputs, in the same order",
                       shape_label(shape).text, own->shaped_by, shape_label(&own->shape).text);
    for (size_t i = 0; i < shape->count; i++) {
        if (strchr("# \t", *shape->names[i]) || strpbrk(shape->names[i], "\r\n"))
            return WB_FAIL(
                error, WB_BAD_INPUT,
                "gave an input a name that starts with # or a space, or is not one line");
        for (size_t j = 0; j < i; j++)
            if (strcmp(shape->names[i], shape->names[j]) == 0)
                return WB_FAIL(error, WB_BAD_INPUT, "made two inputs called %s", shape->names[i]);
    }
    own->shape = *shape;
    own->shaped_by = own->problem.families[family].name;
    return WB_OK;
}

/* Where the parts of a generator's reply are. */
enum { SHAPE_PART = WB_REPLY_PAYLOAD, RECIPE_PART, FIRST_INPUT_PART };

static bool is_well_formed(const wb_message *reply) {
    const wb_shape *shape = reply->parts[SHAPE_PART];
    const wb_recipe *recipe = reply->parts[RECIPE_PART];
    bool sound = reply->count >= FIRST_INPUT_PART && reply->bytes[SHAPE_PART] == sizeof *shape &&
                 shape->count == reply->count - FIRST_INPUT_PART && shape->count <= WB_MAX_ARRAYS &&
                 reply->bytes[RECIPE_PART] >= sizeof *recipe &&
                 recipe->stream_count <= WB_MAX_STREAMS &&
                 reply->bytes[RECIPE_PART] == wb_recipe_bytes(recipe);
    for (size_t i = 0; sound && i < shape->count; i++)
        sound = (unsigned)shape->types[i] < WB_TYPES;
    return sound;
}

typedef struct {
    wb_job job;
    const wb_recipe *recipe;
    double seconds;
    bool ran; /* to its end, so that a failure is one of what it made */
} generation;

/* Null for none. */
static const char *kept_unit(const char unit[WB_NAME_BYTES]) {
    static const char *last = "";
    if (strncmp(last, unit, WB_NAME_BYTES) != 0)
        last = wb_sprintf("%.*s", WB_NAME_BYTES - 1, unit);
    return *last ? last : NULL;
}

static wb_status run_generator(wb_own_problem *own, generation *g, wb_instance *instance,
                               wb_error *error) {
    g->job.kind = WB_JOB_GENERATE;
    wb_message message = wb_job_message(&g->job, wb_problem_address(&own->problem)), reply;
    wb_message_add(&message, g->recipe, wb_recipe_bytes(g->recipe));
    wb_status status =
        wb_own_call(own, &own->worker, &message, g->seconds, 0, g->job.memory_limit, &reply, error);
    if (status == WB_OK && !is_well_formed(&reply))
        status = WB_FAIL(error, WB_BAD_INPUT, "wrote outside its inputs");
    const char *unit =
        status == WB_OK ? kept_unit(((const wb_reply *)reply.parts[0])->work_unit) : NULL;
    if (unit && !wb_is_storable(unit))
        status = WB_FAIL(error, WB_BAD_INPUT,
                         "gave walkbench_work a unit that is not UTF-8, or has a space at one end");
    g->ran = status == WB_OK;
    if (status == WB_OK)
        status = adopt_shape(own, reply.parts[SHAPE_PART], g->recipe->family, error);
    if (status == WB_OK) {
        const wb_reply *facts = reply.parts[0];
        *instance = (wb_instance){.array_count = own->shape.count,
                                  .recipe_bytes = reply.bytes[RECIPE_PART],
                                  .work = facts->work,
                                  .work_unit = unit};
        instance->recipe = (void *)wb_message_take(&reply, RECIPE_PART, WALKBENCH_U8).data;
        for (size_t i = 0; i < instance->array_count; i++)
            instance->arrays[i] =
                wb_message_take(&reply, FIRST_INPUT_PART + i, own->shape.types[i]);
        if (wb_instance_bytes(instance) > RESTART_BYTES)
            wb_worker_stop(&own->worker);
        if (g->job.with_answer && facts->solvers[0].outcome == WB_UNVERIFIED) {
            const wb_answer_head *answer = &facts->solvers[0].answer;
            own->functions->answer_type = (walkbench_type)(answer->type % (unsigned)WB_TYPES);
            own->functions->answers_array = !answer->single;
            own->answers_one_item = !answer->single && answer->count == 1;
            own->typed = true;
        }
        if (facts->unrepeatable) {
            wb_instance_free(instance);
            g->ran = false;
            status = WB_FAIL(error, WB_BAD_INPUT, "%s", NOT_REPEATABLE);
        }
    }
    wb_message_free(&reply);
    if (status != WB_OK)
        blame_generator(own, g->recipe, &g->job, error);
    return status;
}

static generation sample_generation(const wb_own_problem *own, size_t family) {
    wb_recipe *recipe = wb_keep(1, sizeof *recipe);
    recipe->family = family;
    for (size_t i = 0; i < own->definition.parameter_count; i++) {
        const __typeof__(*own->definition.parameters) *p = &own->definition.parameters[i];
        recipe->values[WB_FIRST_DEFINED + i] =
            p->size ? WB_MAX(p->least, WB_MIN(p->most, SAMPLE_SIZE)) : p->fallback;
    }
    return (generation){.job = {.seed = 1, .memory_limit = SAMPLE_BYTES},
                        .recipe = recipe,
                        .seconds = SAMPLE_SECONDS};
}

static const char *example_of(const wb_shape *shape) {
    wb_buffer example = {0};
    for (size_t i = 0; i < shape->count; i++)
        wb_buffer_printf(&example, "%s%s = %s", i ? ", " : "", shape->names[i],
                         shape->types[i] == WALKBENCH_CHAR ? "\"abc\"" : "[3,1,2]");
    return wb_buffer_keep(&example);
}

/* An input that has one item in every sample is taken for a number. */
static void describe_function(wb_own_problem *own) {
    wb_function *function = own->functions;
    function->symbol = own->definition.symbol;
    function->count = own->shape.count;
    for (size_t i = 0; i < function->count; i++) {
        bool single = own->shape.types[i] != WALKBENCH_CHAR;
        for (size_t family = 0; family < own->definition.family_count; family++)
            single &=
                !own->samples[family].made || own->samples[family].instance.arrays[i].count == 1;
        function->parameters[i].name = own->shape.names[i];
        function->parameters[i].type = own->shape.types[i];
        function->parameters[i].rank = single ? WB_NUMBER : WB_LIST;
    }
}

wb_status wb_own_take_samples(wb_own_problem *own, wb_error *error) {
    for (size_t family = 0; family < own->definition.family_count; family++) {
        wb_family_sample *sample = &own->samples[family];
        generation g = sample_generation(own, family);
        sample->made = run_generator(own, &g, &sample->instance, &sample->fault) == WB_OK;
        if (!sample->made && g.ran)
            return WB_FAIL(error, WB_BAD_INPUT, "%s", sample->fault.text);
    }
    own->loaded_at = wb_now();
    describe_function(own);
    own->problem.example = example_of(&own->shape);
    return WB_OK;
}

/* Once a family has failed this, it always does. */
static wb_status audit(wb_own_problem *own, size_t family, wb_error *error) {
    enum { AUDITS = 2, FAILED };
    wb_family_sample *sample = &own->samples[family];
    const unsigned due = wb_now() - own->loaded_at > LATER_AUDIT_SECONDS ? AUDITS : 1;
    if (sample->made && sample->audits < due) {
        generation g = sample_generation(own, family);
        wb_instance again = {0};
        wb_worker_stop(&own->worker);
        sample->audits = due;
        if (run_generator(own, &g, &again, &sample->fault) == WB_OK &&
            !wb_instances_equal(&again, &sample->instance)) {
            sample->audits = FAILED;
            wb_error_set(&sample->fault, "%s", NOT_REPEATABLE);
            blame_generator(own, g.recipe, &g.job, &sample->fault);
        }
        wb_instance_free(&again);
    }
    return sample->audits == FAILED ? WB_FAIL(error, WB_BAD_INPUT, "%s", sample->fault.text)
                                    : WB_OK;
}

static wb_status follow(wb_own_problem *own, const wb_request *request, const wb_recipe *recipe,
                        wb_draw_mode mode, uint64_t seed, wb_instance *instance, wb_error *error) {
    /* Some thirty times what a draw takes, for as many items as the sizes multiply to. */
    static const double SECONDS_AN_ITEM = 3e-7, MOST_ITEMS = 1e9;
    WB_TRY(audit(own, recipe->family, error));
    double items = 1;
    for (size_t i = 0; own->problem.parameters[i].name; i++)
        if (own->problem.parameters[i].traits & WB_SIZE)
            items *= fmax((double)recipe->values[i], 1);
    const double least =
        mode == WB_REPLAYED ? SAMPLE_SECONDS : fmax(request->timeout, WB_OWN_CODE_SECONDS);
    generation g = {.job = {.draws = mode, .seed = seed, .memory_limit = request->memory_limit},
                    .recipe = recipe,
                    .seconds = least + fmin(items, MOST_ITEMS) * SECONDS_AN_ITEM};
    return run_generator(own, &g, instance, error);
}

wb_status wb_own_require_shape(const wb_own_problem *own, wb_error *error) {
    return own->shaped_by ? WB_OK : WB_FAIL(error, WB_BAD_INPUT, "%s", own->samples[0].fault.text);
}

wb_status wb_own_require_answer_type(wb_own_problem *own, wb_error *error) {
    for (size_t family = 0; !own->typed && family < own->definition.family_count; family++) {
        generation g = sample_generation(own, family);
        wb_instance unwanted = {0};
        g.job.with_answer = true;
        g.job.solvers[0].index = own->problem.reference->index;
        g.seconds = WB_OWN_CODE_SECONDS;
        run_generator(own, &g, &unwanted, error);
        wb_instance_free(&unwanted);
        wb_worker_stop(&own->worker);
    }
    if (own->typed)
        return WB_OK;
    return WB_FAIL(error, WB_BAD_INPUT,
                   "%s: the reference %s solves no instance with sizes of %d, so the type of "
                   "an answer is unknown",
                   own->problem.build->source, own->problem.reference->name, SAMPLE_SIZE);
}

static wb_status generate(const wb_problem *problem, const wb_request *request, wb_params *params,
                          wb_instance *instance, wb_error *error) {
    const wb_definition *d = &wb_own(problem)->definition;
    wb_recipe recipe = {0};
    WB_TRY(wb_family_find(problem->families, params, &recipe.family, error));
    const uint64_t seed = wb_params_integer(params, "seed", 1);
    for (size_t i = 0; i < d->parameter_count; i++) {
        wb_value *value = &params->values[WB_FIRST_DEFINED + i];
        if (!value->set)
            *value =
                wb_value_of_integer(d->parameters[i].size ? wb_middling_size(d->parameters[i].least,
                                                                             d->parameters[i].most)
                                                          : d->parameters[i].fallback);
        recipe.values[WB_FIRST_DEFINED + i] = (int64_t)value->integer;
    }
    if (!instance)
        return WB_OK;
    return follow(wb_own(problem), request, &recipe, WB_UNIFORM, seed, instance, error);
}

static wb_status make(const wb_problem *problem, const wb_request *request, const wb_recipe *recipe,
                      uint64_t seed, wb_instance *instance, wb_error *error) {
    return follow(wb_own(problem), request, recipe, WB_BIASED, seed, instance, error);
}

static wb_attempt shrink(const wb_problem *problem, const wb_probing *probing, size_t index,
                         const wb_instance *instance, wb_instance *smaller) {
    wb_recipe *edited =
        instance->recipe ? wb_recipe_shrink(index, instance->recipe, &probing->scope) : NULL;
    if (!edited)
        return WB_EXHAUSTED;
    /* Within a run of equal draws, each edit gives what the last one gave. */
    wb_recipe *last =
        index > 0 ? wb_recipe_shrink(index - 1, instance->recipe, &probing->scope) : NULL;
    const bool repeated = last && wb_recipe_bytes(last) == wb_recipe_bytes(edited) &&
                          memcmp(last, edited, wb_recipe_bytes(last)) == 0;
    free(last);
    wb_error unused; /* it is the solver's failure that is being shrunk */
    const bool made =
        !repeated && wb_recipe_simpler(edited, instance->recipe, problem->parameters) &&
        follow(wb_own(problem), &probing->request, edited, WB_REPLAYED, 1, smaller, &unused) ==
            WB_OK;
    free(edited);
    if (made && wb_recipe_simpler(smaller->recipe, instance->recipe, problem->parameters))
        return WB_MADE;
    if (made)
        wb_instance_free(smaller);
    return WB_PASSED_OVER;
}

static wb_status read_instance(const wb_problem *problem, wb_request *request, const wb_text *text,
                               wb_params *params, wb_instance *instance, wb_error *error) {
    (void)params;
    const wb_shape *shape = &wb_own(problem)->shape;
    WB_TRY(wb_own_require_shape(wb_own(problem), error));
    WB_TRY(wb_read_arrays(shape, text, instance, error));
    for (size_t i = 0; i < shape->count; i++)
        wb_error_append(&request->reading.understood, ", %zu in %s", instance->arrays[i].count,
                        shape->names[i]);
    return WB_OK;
}

static void write_instance(const wb_problem *problem, FILE *out, const wb_instance *instance) {
    wb_write_arrays(out, &wb_own(problem)->shape, instance);
}

static wb_params measure(const wb_problem *problem, const wb_instance *instance) {
    return instance->recipe ? params_of(problem, instance->recipe)
                            : (wb_params){.table = problem->parameters};
}

static wb_status type_of_bytes(const wb_problem *problem, walkbench_type *type, wb_error *error) {
    const wb_shape *shape = &wb_own(problem)->shape;
    WB_TRY(wb_own_require_shape(wb_own(problem), error));
    *type = shape->types[0];
    if (shape->count == 1 && wb_types[*type].size == 1)
        return WB_OK;
    return WB_FAIL(error, WB_BAD_INPUT,
                   "--files needs a problem with one input of WALKBENCH_CHAR or WALKBENCH_U8, but "
                   "%s has (%.500s)",
                   problem->build->source, shape_label(shape).text);
}

void wb_own_offer_instances(wb_problem *problem) {
    problem->type_of_bytes = type_of_bytes;
    problem->generate = generate;
    problem->read = read_instance;
    problem->write = write_instance;
    problem->suffices = wb_any_parameter_suffices;
    problem->make = make;
    problem->shrink = shrink;
    problem->measure = measure;
}
