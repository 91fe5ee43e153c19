/* The sine of angles from 0 to a right angle: speed against error. The tolerance says what is still
 * a sine, and the score says how good a one.
 *
 *     walkbench run 'sine.c:-lm' n=1e4 --out sine
 *     walkbench plot sine --show rate --against error --out sine.svg */
#include <math.h>
#include <walkbench/problem.h>

typedef void sines(const double *angles, size_t n, double *out);

static const double PI = 3.14159265358979323846;

static void libm(const double *angles, size_t n, double *out) {
    for (size_t i = 0; i < n; i++)
        out[i] = sin(angles[i]);
}

static void libm_float(const double *angles, size_t n, double *out) {
    for (size_t i = 0; i < n; i++)
        out[i] = sinf((float)angles[i]);
}

/* Bhaskara's rational formula, from the seventh century. */
static void bhaskara(const double *angles, size_t n, double *out) {
    for (size_t i = 0; i < n; i++) {
        const double arch = angles[i] * (PI - angles[i]);
        out[i] = 16 * arch / (5 * PI * PI - 4 * arch);
    }
}

/* Taylor's series up to x^degree, by Horner's rule. */
static inline void taylor(const double *angles, size_t n, double *out, int degree) {
    for (size_t i = 0; i < n; i++) {
        const double square = angles[i] * angles[i];
        double sum = 1;
#pragma GCC unroll 8
        for (int power = degree; power > 1; power -= 2)
            sum = 1 - sum * square * (1.0 / (power * (power - 1)));
        out[i] = angles[i] * sum;
    }
}

static void taylor_5(const double *angles, size_t n, double *out) {
    taylor(angles, n, out, 5);
}

static void taylor_9(const double *angles, size_t n, double *out) {
    taylor(angles, n, out, 9);
}

static void taylor_15(const double *angles, size_t n, double *out) {
    taylor(angles, n, out, 15);
}

static void uniform(walkbench_maker *m) {
    enum { STEPS = 1 << 30 };
    const size_t n = (size_t)walkbench_param(m, "n");
    double *angles = walkbench_input(m, "angles", WALKBENCH_F64, n);
    for (size_t i = 0; i < n; i++)
        angles[i] = PI / 2 * (double)walkbench_draw(m, 0, STEPS) / STEPS;
    walkbench_work(m, "sine", (double)n);
}

static void call(walkbench_function solver, const walkbench_array *in, walkbench_result *out) {
    ((sines *)solver)(in->data, in->count, walkbench_output(out, WALKBENCH_F64, in->count));
}

static double largest_error(const walkbench_array *in, walkbench_array given,
                            walkbench_array expected) {
    const double *ours = given.data, *exact = expected.data;
    double largest = 0;
    for (size_t i = 0; i < in->count; i++)
        largest = fmax(largest, fabs(ours[i] - exact[i]));
    return largest;
}

void walkbench_define(walkbench_problem *p) {
    walkbench_size(p, "n", 1, 10000000);
    walkbench_family(p, "uniform", uniform);
    walkbench_caller(p, "sines_of", call);
    walkbench_tolerance(p, 0, 0.01);
    walkbench_score(p, "error", largest_error);
    WALKBENCH_REFERENCE(p, libm);
    WALKBENCH_SOLVER(p, libm_float);
    WALKBENCH_SOLVER(p, bhaskara);
    WALKBENCH_SOLVER(p, taylor_5);
    WALKBENCH_SOLVER(p, taylor_9);
    WALKBENCH_SOLVER(p, taylor_15);
}
