#include "bench/run/others.h"

static uint64_t fresh_number(void) {
    static uint64_t made;
    return wb_mix(wb_mix(wb_fresh_seed()) + ++made);
}

wb_params wb_with_fresh_seed(const wb_params *given) {
    return wb_with_seed(given, fresh_number() >> 1);
}

static bool make(const wb_point *point, const wb_params *given, wb_instance *instance) {
    wb_source source = {point->sweep->source.problem, .request = point->sweep->source.request};
    wb_params params = *given;
    wb_error unused;
    if (wb_source_instance(&source, &params, instance, &unused) != WB_OK)
        return false;
    const bool other = !wb_instances_equal(instance, &point->instance);
    if (!other)
        wb_instance_free(instance);
    return other;
}

bool wb_make_sibling(const wb_point *point, wb_instance *instance) {
    const wb_params params = wb_with_fresh_seed(&point->given);
    return !point->sweep->source.path && make(point, &params, instance);
}

/* A setting that was given, such as a square to start from, may not fit other sizes. */
static bool make_resized(const wb_point *point, const wb_params *given,
                         uint64_t (*resize)(uint64_t), wb_instance *instance) {
    const wb_problem *problem = point->sweep->source.problem;
    const wb_params measured =
        point->sweep->source.path ? problem->measure(problem, &point->instance) : point->params;
    bool any_given = false;
    for (size_t i = 0; given->table[i].name && !point->sweep->source.path; i++)
        any_given |= (given->table[i].traits & WB_SIZE) && given->values[i].set;
    const wb_params *sizes = any_given ? given : &measured;
    wb_params all = *given, few = {.table = given->table};
    for (size_t i = 0; given->table[i].name; i++) {
        const wb_parameter *p = &given->table[i];
        if ((p->traits & WB_SIZE) && p->kind == WB_INTEGER && sizes->values[i].set &&
            sizes->values[i].integer > 0)
            all.values[i] = few.values[i] = wb_value_of_integer(
                WB_MAX((wb_i128)resize((uint64_t)sizes->values[i].integer), p->least));
    }
    return make(point, &all, instance) || make(point, &few, instance);
}

static uint64_t over_half(uint64_t size) {
    return size - fresh_number() % (size / 2 + 1);
}

bool wb_make_neighbour(const wb_point *point, wb_instance *instance) {
    const wb_params params = wb_with_fresh_seed(&point->given);
    return make_resized(point, &params, over_half, instance);
}

/* Not 1, for which much code returns before it sets anything up. */
static uint64_t tiny(uint64_t size) {
    enum { SHARE = 8, LEAST = 2, MOST = 8 };
    return WB_MIN(WB_MAX(size / SHARE, LEAST), WB_MIN(WB_MAX(size - 1, 1), MOST));
}

bool wb_make_primer(const wb_point *point, wb_instance *instance) {
    return make_resized(point, &point->given, tiny, instance);
}
