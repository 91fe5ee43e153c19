/* Uses every function of this release's problem.h, which is stored beside it. */
#include <string.h>
#include <walkbench/problem.h>

typedef size_t finder(const double *items, size_t n, double *found);

static size_t forwards(const double *items, size_t n, double *found) {
    size_t best = 0;
    for (size_t i = 1; i < n; i++)
        best = items[i] > items[best] ? i : best;
    *found = items[best];
    return best;
}

static size_t backwards(const double *items, size_t n, double *found) {
    size_t best = n - 1;
    for (size_t i = n - 1; i-- > 0;)
        best = items[i] > items[best] ? i : best;
    *found = items[best];
    return best;
}

static void uniform(walkbench_maker *m) {
    walkbench_random_input(m, "items", WALKBENCH_F64, walkbench_param(m, "n"), 0, walkbench_param(m, "most"));
}

static void rising(walkbench_maker *m) {
    const size_t n = walkbench_param(m, "n");
    double *items = walkbench_input(m, "items", WALKBENCH_F64, n);
    for (size_t i = 0; i < n; i++)
        items[i] = (i ? items[i - 1] : 0) + walkbench_draw(m, 0, 3);
}

static void call(walkbench_function solver, const walkbench_array *in, walkbench_result *out) {
    double found = 0;
    const size_t place = ((finder *)solver)(in[0].data, in[0].count, &found);
#if defined VALUE
    walkbench_return_real(out, found);
#elif defined ARRAY
    *(double *)walkbench_output(out, WALKBENCH_F64, 1) = found;
#else
    walkbench_return_int(out, place);
#endif
}

static bool as_large(const walkbench_array *in, walkbench_array given, walkbench_array expected) {
    const double *items = in[0].data;
    const uint64_t place = *(const int64_t *)given.data;
    return place < in[0].count && items[place] == items[*(const int64_t *)expected.data];
}

void walkbench_define(walkbench_problem *p) {
    walkbench_size(p, "n", 1, 1000000);
    walkbench_setting(p, "most", 1, 1000, 50);
    walkbench_family(p, "uniform", uniform);
    walkbench_family(p, "rising", rising);
    walkbench_caller(p, "find_largest", call);
    WALKBENCH_REFERENCE(p, forwards);
    WALKBENCH_SOLVER(p, backwards);
#if defined VALUE || defined ARRAY
    walkbench_tolerance(p, 1e-9, 0);
#else
    walkbench_checker(p, as_large);
#endif
}
