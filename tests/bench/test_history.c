/* What is expected of a solver, from made-up earlier runs. */
#include "bench/execute/history.h"
#include "tests/reference.h"

static wb_coordinates place(const char *words) {
    wb_params params = {.table = wb_knight_problem.parameters};
    wb_error error;
    assert_int_equal(wb_params_default(&params, words, &error), WB_OK);
    return wb_coordinates_of(&params);
}

static void took(wb_history *history, const char *words, double seconds) {
    wb_history_add(history, (wb_observation){1, place(words), .seconds = seconds});
}

static wb_expectation expect(const wb_history *history, const char *words, double estimate) {
    const wb_coordinates at = place(words);
    return wb_history_expect(history, 1, &at, estimate);
}

static void a_timeout_counts_along_sizes_only(void **state) {
    (void)state;
    wb_history history = {0};
    wb_history_add(&history,
                   (wb_observation){1, place("n=8 k=20 row=0"), .seconds = 2, .stopped = true});
    assert_true(expect(&history, "n=9 k=20 row=0", 0).stopped_seconds == 2);
    static const char *const others[] = {"n=8 k=20 row=1", "n=9 k=19 row=0",
                                         "n=8 k=20 row=0 seed=2"};
    for (size_t i = 0; i < WB_COUNT(others); i++)
        assert_false(expect(&history, others[i], 0).seen);
    wb_history_free(&history);
}

static void each_size_has_its_own_power(void **state) {
    (void)state;
    wb_history history = {0}, resumed = {0};
    took(&history, "n=10 k=200", 0.002);
    took(&history, "n=20 k=100", 0.004);
    took(&history, "n=20 k=200", 0.008);
    json_t *saved = wb_history_to_json(&history);
    wb_history_from_json(saved, &resumed);
    assert_float_equal(expect(&history, "n=200 k=600", 0).seconds, 2.4, 1e-6);
    assert_float_equal(expect(&resumed, "n=200 k=600", 0).seconds, 2.4, 1e-6);
    json_decref(saved);
    wb_history_free(&history);
    wb_history_free(&resumed);
}

static void noise_is_not_taken_for_growth(void **state) {
    (void)state;
    wb_history history = {0};
    took(&history, "n=10", 1e-6);
    took(&history, "n=20", 1e-3);
    assert_false(expect(&history, "n=1000", 0).informed);
    history.count = 0;
    took(&history, "n=1000", 0.01);
    took(&history, "n=1001", 0.02);
    assert_float_equal(expect(&history, "n=2000", 0).seconds, 0.02, 1e-9);
    wb_history_free(&history);
}

static void an_estimate_is_corrected(void **state) {
    (void)state;
    wb_history history = {0};
    wb_history_add(&history, (wb_observation){1, place("n=10"), .estimate = 0.01, .seconds = 0.03});
    assert_float_equal(expect(&history, "n=20", 5).seconds, 15, 1e-6);
    assert_float_equal(expect(&history, "n=9", 5).seconds, 5, 1e-6);
    wb_history_free(&history);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_timeout_counts_along_sizes_only),
                                       cmocka_unit_test(each_size_has_its_own_power),
                                       cmocka_unit_test(noise_is_not_taken_for_growth),
                                       cmocka_unit_test(an_estimate_is_corrected)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
