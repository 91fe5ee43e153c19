/* Verdicts, growth laws and crossovers, on synthetic samples with known truths. */
#include <math.h>

#include "bench/verdict.h"
#include "gen/random.h"
#include "plots/analysis.h"
#include "tests/reference.h"

/* Roughly normal, with the given standard deviation. */
static double noise(wb_random *random, double deviation) {
    double sum = -6;
    for (int i = 0; i < 12; i++)
        sum += (double)(wb_random_next(random) >> 11) * 0x1p-53;
    return deviation * sum;
}

/* Of 1000 comparisons over 60 processes, a tenth of which a neighbour disturbs. */
static unsigned count_verdicts(double change, size_t points, wb_verdict wanted) {
    wb_random random = wb_random_seeded(5);
    unsigned found = 0;
    for (int i = 0; i < 1000; i++) {
        double ratios[60];
        for (size_t j = 0; j < WB_COUNT(ratios); j++)
            ratios[j] = log1p(change) + noise(&random, wb_one_in(&random, 10) ? 0.5 : 0.02);
        found += wb_judge_paired(ratios, WB_COUNT(ratios), points).verdict == wanted;
    }
    return found;
}

static void verdicts_are_rarely_wrong(void **state) {
    (void)state;
    assert_in_range(count_verdicts(0, 1, WB_UNCLEAR), 995, 1000);
    assert_in_range(count_verdicts(0.05, 1, WB_SLOWER), 990, 1000);
    assert_in_range(count_verdicts(-0.05, 1, WB_FASTER), 990, 1000);
    assert_true(count_verdicts(0.015, 100, WB_SLOWER) < count_verdicts(0.015, 1, WB_SLOWER));
}

static void intervals_match_the_tables(void **state) {
    (void)state;
    double values[] = {9, 8, 7, 6, 5, 4, 3, 2, 1};
    const wb_interval nine = wb_median_interval(values, 9, 0.05);
    assert_true(nine.value == 5 && nine.low == 2 && nine.high == 8);
    assert_true(isinf(wb_median_interval(values, 5, 0.05).high));
    assert_float_equal(wb_student_quantile(0.05, 10), 2.228, 0.002);
    assert_float_equal(wb_student_quantile(0.001, 4), 8.610, 0.01);
}

static void the_gate_does_not_pass_by_default(void **state) {
    (void)state;
    assert_int_equal(wb_gate(&(wb_judgement){{1.08, 1.06, 1.10}, WB_SLOWER, 0}, 0.05), WB_WRONG);
    assert_int_equal(wb_gate(&(wb_judgement){{1.03, 1.02, 1.04}, WB_SLOWER, 0}, 0.05), WB_OK);
    assert_int_equal(wb_gate(&(wb_judgement){{1.00, 0.90, 1.10}, WB_UNCLEAR, 0}, 0.05), WB_UNABLE);
    assert_int_equal(wb_gate(&(wb_judgement){{1.20, 0.90, 1.60}, WB_UNCLEAR, 0}, 0.05), WB_UNABLE);
}

static void laws_show_through_overhead_and_noise(void **state) {
    (void)state;
    for (unsigned seed = 0; seed < 20; seed++) {
        wb_random random = wb_random_seeded(seed);
        double wide[10], narrow[10], flat[10], logarithm[10], linear[10], cubic[10], threefold[10];
        for (int i = 0; i < 10; i++) {
            wide[i] = pow(4, i);
            narrow[i] = 2 + 1.5 * i;
            flat[i] = 1e-6 * exp(noise(&random, 0.03));
            logarithm[i] = (1e-6 + 1e-6 * i) * exp(noise(&random, 0.03));
            linear[i] = (1e-6 + 1e-9 * wide[i]) * exp(noise(&random, 0.03));
            cubic[i] = (1e-3 + 1e-12 * pow(wide[i], 3)) * exp(noise(&random, 0.03));
            threefold[i] = (1e-6 + 1e-9 * pow(3, narrow[i])) * exp(noise(&random, 0.03));
        }
        assert_int_equal(wb_fit_growth(wide, flat, 10).model, WB_CONSTANT);
        assert_int_equal(wb_fit_growth(wide, logarithm, 10).model, WB_LOG);
        assert_int_equal(wb_fit_growth(wide, linear, 10).model, WB_POWER);
        assert_float_equal(wb_fit_growth(wide, linear, 10).value, 1, 0.05);
        assert_float_equal(wb_fit_growth(wide, cubic, 10).value, 3, 0.05);
        assert_int_equal(wb_fit_growth(narrow, threefold, 10).model, WB_EXPONENTIAL);
        assert_float_equal(wb_fit_growth(narrow, threefold, 10).value, 3, 0.06);
        assert_int_equal(wb_fit_growth(wide, linear, 4).model, WB_TOO_FEW);
    }
}

/* A time of 1 against one of (x / 300)^slope, at x = 1, 4, 16, ... */
static wb_crossovers crossings(unsigned seed, double slope) {
    enum { POINTS = 9 };
    wb_random random = wb_random_seeded(seed);
    wb_row rows[2 * POINTS];
    const wb_row *cells[2 * POINTS];
    double x[POINTS];
    for (size_t i = 0; i < WB_COUNT(rows); i++) {
        x[i % POINTS] = pow(4, (double)(i % POINTS));
        double samples[7];
        for (size_t j = 0; j < WB_COUNT(samples); j++)
            samples[j] = (i < POINTS ? pow(x[i] / 300, slope) : 1) * exp(noise(&random, 0.05));
        rows[i] = (wb_row){.timed = true,
                           .seconds = wb_median_interval(samples, WB_COUNT(samples), 0.05)};
        cells[i] = &rows[i];
    }
    wb_crossovers found = {0};
    wb_find_crossovers(
        &(wb_panel){.sweep = &(wb_sweep_data){0}, .points = POINTS, .x = x, .cells = cells}, 0, 1,
        &found);
    return found;
}

static void noise_is_no_crossover(void **state) {
    (void)state;
    for (unsigned seed = 0; seed < 200; seed++) {
        assert_int_equal(crossings(seed, 0).count, 0);
        const wb_crossovers found = crossings(seed, 1);
        assert_int_equal(found.count, 1);
        for (size_t i = 0; i < found.count; i++)
            assert_true(found.items[i].faster_below == 0 && found.items[i].at.low <= 300 &&
                        300 <= found.items[i].at.high && found.items[i].at.high < 450);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(verdicts_are_rarely_wrong),
                                       cmocka_unit_test(intervals_match_the_tables),
                                       cmocka_unit_test(the_gate_does_not_pass_by_default),
                                       cmocka_unit_test(laws_show_through_overhead_and_noise),
                                       cmocka_unit_test(noise_is_no_crossover)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
