"""Small problems and solvers that several tests write into their folders."""

SORTING = """#include <stdlib.h>
#include <string.h>
#include <walkbench/problem.h>
static void insertion(int32_t *a, size_t n) {
    for (size_t i = 1; i < n; i++)
        for (size_t j = i; j && a[j - 1] > a[j]; j--) { int32_t x = a[j]; a[j] = a[j - 1]; a[j - 1] = x; }
}
static int order(const void *a, const void *b) { return *(const int32_t *)a - *(const int32_t *)b; }
static void library(int32_t *a, size_t n) { qsort(a, n, sizeof *a, order); }
static void make(walkbench_maker *m) {
    walkbench_random_input(m, "items", WALKBENCH_I32, walkbench_param(m, "n"), 0, 99);
}
static void call(walkbench_function f, const walkbench_array *in, walkbench_result *out) {
    int32_t *a = walkbench_output(out, WALKBENCH_I32, in[0].count);
    memcpy(a, in[0].data, in[0].count * sizeof *a);
    ((void (*)(int32_t *, size_t))f)(a, in[0].count);
}
void walkbench_define(walkbench_problem *p) {
    walkbench_size(p, "n", 0, 1000000);
    walkbench_family(p, "random", make);
    walkbench_caller(p, "sort_items", call);
    WALKBENCH_REFERENCE(p, insertion);
    WALKBENCH_SOLVER(p, library);
}
"""

GENERATOR = "import sys\nn, seed = map(int, sys.argv[1:])\nprint(*((i + seed) % 5 for i in range(n)))\n"


def sorter(first, before=""):
    """A right candidate for SORTING, which does `first` in each call."""
    return f"""#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
{before}
static void spin(double seconds) {{ for (clock_t t = clock(); clock() - t < seconds * CLOCKS_PER_SEC;); }}
static int up(const void *a, const void *b) {{ return *(const int *)a - *(const int *)b; }}
void sort_items(int *a, size_t n) {{ {first}; qsort(a, n, sizeof *a, up); }}
"""
