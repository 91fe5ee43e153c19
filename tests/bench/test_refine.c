/* Which gap gets the next value, on times that follow known laws. */
#include <math.h>

#include "bench/run/refine.h"
#include "tests/reference.h"

static const wb_parameter SIZE = {"n", WB_INTEGER, 1, 1000000, .help = ""};
static const double TIMEOUT = 1;

typedef double law(double n);

static double constant(double n) {
    return 1e-4 + 0 * n;
}

static double linear(double n) {
    return 1e-4 * n / 300;
}

static double exponential(double n) {
    return 1e-9 * pow(4, n);
}

/* Adds values to 2, 10, 100, ... until none is worth it, and returns all. */
static wb_values refined(law *first, law *second) {
    static const wb_solver solver = {.role = WB_ROLE_PLAIN};
    wb_sweep sweep = {.source.request.timeout = TIMEOUT};
    wb_values values = {0};
    for (size_t i = 0; i < 2; i++)
        WB_APPEND(sweep.cases, ((wb_case){.solver = &solver}));
    for (int n = 1; n <= 10000; n *= 10)
        WB_APPEND(values, wb_value_of_integer(WB_MAX(n, 2)));
    for (wb_gap gap = {.worth = 1}; gap.worth > 0 && values.count < 30;) {
        wb_finish *finishes = wb_keep(2 * values.count, sizeof *finishes);
        for (size_t i = 0; i < 2 * values.count; i++) {
            const wb_value *value = &values.items[i / 2];
            const double seconds = (i % 2 ? second : first)((double)value->integer);
            finishes[i] = (wb_finish){seconds < TIMEOUT ? WB_VERIFIED : WB_TIMEOUT,
                                      {seconds, seconds, seconds}};
        }
        gap.worth = 0;
        wb_find_gap(&sweep, &SIZE, &values, finishes, &gap);
        if (gap.worth > 0)
            WB_APPEND(values, gap.middle);
        for (size_t i = values.count - 1;
             i > 0 && values.items[i].integer < values.items[i - 1].integer; i--)
            WB_SWAP(values.items[i], values.items[i - 1]);
    }
    return values;
}

static size_t count_between(wb_values values, int least, int most) {
    size_t count = 0;
    for (size_t i = 0; i < values.count; i++)
        count += least <= values.items[i].integer && values.items[i].integer <= most;
    return count;
}

static void values_go_where_they_tell(void **state) {
    (void)state;
    assert_int_equal(refined(constant, constant).count, 5);
    const wb_values crossing = refined(constant, linear);
    assert_in_range(count_between(crossing, 260, 345), 1, 2);
    assert_int_equal(count_between(crossing, 101, 999), crossing.count - 5);
    const wb_values limited = refined(exponential, exponential);
    assert_in_range(count_between(limited, 2, 14), 8, 10);
    assert_int_equal(count_between(limited, 14, 14), 1); /* the last that it can do */
    assert_in_range(limited.count, 5, 5 + WB_MOST_ADDED_VALUES);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(values_go_where_they_tell)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
