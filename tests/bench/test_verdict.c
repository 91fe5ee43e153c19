/* The verdicts of compare and their gate, on recorded samples and on synthetic ones with known
 * truths. */
#include <math.h>

#include "bench/record/verdict.h"
#include "support/distributions.h"
#include "tests/noise.h"
#include "tests/reference.h"

/* Recorded on a busy machine: log(new / old) of each pair of processes, in hundredths of a percent.
 * The new side did the same work at another offset, 1% more of it, and 1% less. */
static const int EQUAL[] = {-42,  73,   -80,  28,   -53,  88,  -121, 15,   22,   14,   12,
                            1,    9,    2,    -11,  -11,  -26, 5,    21,   -8,   -180, 8,
                            -31,  -148, 184,  125,  -355, 658, -2,   330,  -321, 132,  -7,
                            -332, 40,   -282, -181, -200, -37, 24,   -250, -68,  242,  -21};
static const int MORE_WORK[] = {88,  126, 103, 103,  122,  121, 95,  126, 79,  93,  120, 64,
                                115, 57,  146, 95,   89,   61,  90,  33,  115, 91,  117, 116,
                                55,  111, 195, -143, -672, 171, 77,  115, 110, 32,  88,  89,
                                125, 100, 114, 82,   86,   136, 101, 114, 108, 124, 208, 117};
static const int LESS_WORK[] = {-125, -126, -55,  -76,  -70,  -79,  -83,  -112, -126, -104, -82,
                                -71,  -362, -99,  -55,  -114, -95,  -111, -118, -110, -99,  -79,
                                -89,  -94,  -310, -224, -107, -81,  -81,  -474, -83,  -86,  -95,
                                122,  -93,  -114, -110, -62,  -133, -122, -102, -130, -109, -187};

static wb_verdict verdict_on(const int *recorded, size_t count, bool moved) {
    double *ratios = wb_keep(count, sizeof *ratios);
    for (size_t i = 0; i < count; i++)
        ratios[i] = 1e-4 * recorded[i];
    return wb_paired_effect(ratios, count, 1, moved, WB_LAST_LOOK).verdict;
}

static void one_percent_shows_in_recorded_samples(void **state) {
    (void)state;
    assert_int_equal(verdict_on(EQUAL, WB_COUNT(EQUAL), true), WB_UNCLEAR);
    assert_int_equal(verdict_on(MORE_WORK, WB_COUNT(MORE_WORK), true), WB_SLOWER);
    assert_int_equal(verdict_on(LESS_WORK, WB_COUNT(LESS_WORK), true), WB_FASTER);
    assert_int_equal(verdict_on(MORE_WORK, WB_COUNT(MORE_WORK), false), WB_UNCLEAR);
    assert_int_equal(verdict_on(MORE_WORK, 3, true), WB_UNCLEAR);
}

/* With a tenth of the processes disturbed by a neighbour. */
static wb_effect simulate(wb_random *random, double change, double spread, size_t count,
                          size_t points) {
    double ratios[100];
    for (size_t i = 0; i < count; i++)
        ratios[i] = log1p(change) + noise(random, spread * (wb_one_in(random, 10) ? 25 : 1));
    return wb_paired_effect(ratios, count, points, true, WB_LAST_LOOK);
}

static void the_change_that_would_have_shown_does_show(void **state) {
    (void)state;
    static const struct {
        double spread;
        size_t count;
    } cases[] = {{0.001, 80}, {0.02, 80}, {0.02, 30}, {0.02, 14}};
    wb_random random = wb_random_seeded(7);
    for (size_t c = 0; c < WB_COUNT(cases); c++) {
        unsigned shown = 0;
        for (int i = 0; i < 500; i++) {
            const double promised =
                simulate(&random, 0, cases[c].spread, cases[c].count, 1).detectable;
            shown += simulate(&random, promised, cases[c].spread, cases[c].count, 1).verdict ==
                     WB_SLOWER;
        }
        assert_in_range(shown, 450, 500);
    }
}

/* Of 1000 comparisons over 60 pairs of processes. */
static unsigned count_verdicts(double change, size_t points, wb_verdict wanted) {
    wb_random random = wb_random_seeded(5);
    unsigned found = 0;
    for (int i = 0; i < 1000; i++)
        found += simulate(&random, change, 0.02, 60, points).verdict == wanted;
    return found;
}

static void verdicts_are_rarely_wrong(void **state) {
    (void)state;
    assert_in_range(count_verdicts(0, 1, WB_UNCLEAR), 995, 1000);
    assert_in_range(count_verdicts(0.05, 1, WB_SLOWER), 990, 1000);
    assert_in_range(count_verdicts(-0.05, 1, WB_FASTER), 990, 1000);
    assert_true(count_verdicts(0.015, 100, WB_SLOWER) < count_verdicts(0.015, 1, WB_SLOWER));
}

/* Looks after every pair, as far as `most`, and then takes the last look. */
static wb_verdict watch(wb_random *random, double change, size_t most, size_t *count) {
    double ratios[200];
    for (*count = 1;; ++*count) {
        ratios[*count - 1] = log1p(change) + noise(random, wb_one_in(random, 10) ? 0.5 : 0.02);
        const wb_effect effect = wb_paired_effect(ratios, *count, 1, true,
                                                  *count == most ? WB_LAST_LOOK : WB_EARLY_LOOK);
        if (*count == most || wb_is_settled(&effect, NAN))
            return effect.verdict;
    }
}

static void looking_often_adds_no_false_verdicts(void **state) {
    (void)state;
    wb_random random = wb_random_seeded(11);
    for (size_t most = 12; most <= 200; most *= 4) {
        unsigned verdicts = 0;
        size_t count = 0;
        for (int i = 0; i < 1000; i++)
            verdicts += watch(&random, 0, most, &count) != WB_UNCLEAR;
        assert_in_range(verdicts, 0, 8);
    }
}

static void a_large_change_is_settled_at_once(void **state) {
    (void)state;
    wb_random random = wb_random_seeded(12);
    size_t count = 0;
    assert_int_equal(watch(&random, 9, 200, &count), WB_SLOWER);
    assert_int_equal(count, wb_fewest_pairs(1));
    assert_false(wb_is_settled(&(wb_effect){{1.08, 1.02, 1.12}, WB_SLOWER, 0}, 0.05));
    assert_true(wb_is_settled(&(wb_effect){{1.08, 1.06, 1.12}, WB_SLOWER, 0}, 0.05));
    assert_true(wb_is_settled(&(wb_effect){{1.00, 0.90, 1.04}, WB_UNCLEAR, 0}, 0.05));
}

static void intervals_match_the_tables(void **state) {
    (void)state;
    double values[] = {9, 8, 7, 6, 5, 4, 3, 2, 1};
    const wb_interval nine = wb_median_interval(values, 9, 0.05);
    assert_true(nine.value == 5 && nine.low == 2 && nine.high == 8);
    assert_true(isinf(wb_median_interval(values, 5, 0.05).high));
    assert_float_equal(wb_normal_quantile(0.005), 2.807, 0.001);
    assert_float_equal(wb_student_quantile(0.05, 10), 2.228, 0.002);
    assert_float_equal(wb_student_quantile(0.001, 4), 8.610, 0.01);
}

static void the_gate_does_not_pass_by_default(void **state) {
    (void)state;
    assert_int_equal(wb_gate(&(wb_effect){{1.08, 1.06, 1.10}, WB_SLOWER, 0}, 0.05), WB_WRONG);
    assert_int_equal(wb_gate(&(wb_effect){{1.03, 1.02, 1.04}, WB_SLOWER, 0}, 0.05), WB_OK);
    assert_int_equal(wb_gate(&(wb_effect){{1.00, 0.90, 1.10}, WB_UNCLEAR, 0}, 0.05), WB_UNABLE);
    assert_int_equal(wb_gate(&(wb_effect){{1.20, 0.90, 1.60}, WB_UNCLEAR, 0}, 0.05), WB_UNABLE);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(one_percent_shows_in_recorded_samples),
                                       cmocka_unit_test(the_change_that_would_have_shown_does_show),
                                       cmocka_unit_test(verdicts_are_rarely_wrong),
                                       cmocka_unit_test(looking_often_adds_no_false_verdicts),
                                       cmocka_unit_test(a_large_change_is_settled_at_once),
                                       cmocka_unit_test(intervals_match_the_tables),
                                       cmocka_unit_test(the_gate_does_not_pass_by_default)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
