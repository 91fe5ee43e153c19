/* Numbers, ranges, names and generators: what the words of a command come to. */
#include <string.h>

#include "bench/run/range.h"
#include "core/number.h"
#include "gen/probe.h"
#include "support/shell.h"
#include "tests/reference.h"

static void integers_are_exact(void **state) {
    (void)state;
    static const struct {
        const char *text;
        uint64_t value;
    } good[] = {{"1_000_000", 1000000}, {"1e6", 1000000},
                {"10^6", 1000000},      {"1e9+7", 1000000007},
                {"2.5e3", 2500},        {"2^61-1", (UINT64_C(1) << 61) - 1},
                {"2^64-1", UINT64_MAX}, {"1e18+1", UINT64_C(1000000000000000001)}};
    static const char *const bad[] = {"",   "1.5", "1.000", "1e",   "1e-3", "0x10",       "1__0",
                                      "2^", "-1",  "1-2",   "2^64", "1e99", "9^999-9^999"};
    uint64_t value = 0;
    for (size_t i = 0; i < WB_COUNT(good); i++) {
        assert_int_equal(wb_parse_integer(good[i].text, &value), WB_NUMBER_OK);
        assert_int_equal(value, good[i].value);
    }
    for (size_t i = 0; i < WB_COUNT(bad); i++)
        assert_int_not_equal(wb_parse_integer(bad[i], &value), WB_NUMBER_OK);
}

static const char *expanded(wb_parameter_kind kind, const char *text) {
    wb_values values = {0};
    wb_error error;
    if (wb_parse_values(&(wb_parameter){"k", kind, INT64_MIN, UINT64_MAX, .help = ""}, text,
                        &values, &error) != WB_OK)
        return wb_sprintf("%s", error.text);
    wb_strings words = {0};
    for (size_t i = 0; i < values.count; i++)
        WB_APPEND(words, values.items[i].text);
    return wb_shell_join(&words);
}

static void ranges_include_both_ends(void **state) {
    (void)state;
    assert_string_equal(expanded(WB_INTEGER, "2..9:+3"), "2 5 8 9");
    assert_string_equal(expanded(WB_INTEGER, "1..1e3:x10,7,10"), "1 10 100 1000 7");
    assert_string_equal(expanded(WB_INTEGER, "0..128"), "0 1 2 5 10 20 50 100 128");
    assert_string_equal(expanded(WB_INTEGER, "1e19..2^64-1:x2"),
                        "10000000000000000000 18446744073709551615");
    assert_string_equal(expanded(WB_SHARE, "0.1..0.4:+0.1"), "0.1 0.2 0.3 0.4");
    assert_string_equal(expanded(WB_INTEGER, "-12..5"), "-12 -10 -5 -2 -1 0 1 2 5");
    assert_string_equal(expanded(WB_INTEGER, "-100..10:x10"), "-100 -10 -1 0 1 10");
    assert_string_equal(expanded(WB_INTEGER, "-3..3:+3"), "-3 0 3");
    assert_string_equal(expanded(WB_SHARE, "0.01..0.3"), "0.01 0.02 0.05 0.1 0.2 0.3");
    assert_contains(expanded(WB_INTEGER, "9..1"), "backwards");
    assert_contains(expanded(WB_INTEGER, "1..9:x1"), "grow");
    assert_contains(expanded(WB_INTEGER, "1,000"), "thousands");
    assert_contains(expanded(WB_INTEGER, "1..1e9:+1"), "over");
}

static void quoted_words_come_back(void **state) {
    (void)state;
    const char *words[] = {"plain", "",           "two words", "it's", "$(touch x) `y` \"z\"",
                           "#",     "back\\slash"};
    wb_strings split = {0};
    wb_error error;
    assert_int_equal(
        wb_shell_split(wb_shell_join(&(wb_strings){words, WB_COUNT(words)}), &split, &error),
        WB_OK);
    assert_int_equal(split.count, WB_COUNT(words));
    for (size_t i = 0; i < split.count; i++)
        assert_string_equal(split.items[i], words[i]);
    split.count = 0;
    assert_int_equal(wb_shell_split("a\fb\vc", &split, &error), WB_OK);
    assert_int_equal(split.count, 3);
}

/* The first outputs of the authors' xoshiro256** from the state 1, 2, 3, 4. */
static void the_random_source_is_the_published_one(void **state) {
    (void)state;
    wb_random random = {{1, 2, 3, 4}};
    assert_int_equal(wb_random_next(&random), 11520);
    assert_int_equal(wb_random_next(&random), 0);
    assert_int_equal(wb_random_next(&random), 1509978240);
}

static void generated_answers_are_not_zero(void **state) {
    (void)state;
    static const wb_built_in *const problems[] = {&wb_walks_problem, &wb_knight_problem,
                                                  &wb_maze_problem};
    static const char *const sizes[][2] = {{"n=30 k=12 mod=1e9+7", "n=30 k=29 mod=1e9+7"},
                                           {"n=4 k=9", "n=9 k=40"},
                                           {"n=30", "rows=5 columns=9 repeat=1e15"}};
    for (size_t p = 0; p < WB_COUNT(sizes); p++)
        for (const wb_family *family = problems[p]->families; family->name; family++)
            for (unsigned seed = 0; seed < 40; seed++) {
                wb_instance instance =
                    generated(problems[p], wb_sprintf("family=%s seed=%u %s", family->name, seed,
                                                      sizes[p][seed % 2]));
                assert_string_not_equal(solved(problems[p], &instance, "auto"), "0");
                wb_instance_free(&instance);
            }
    wb_instance sparse = generated(&wb_walks_problem, "n=200 edges=260 k=1e18 mod=1e9+7");
    assert_string_not_equal(solved(&wb_walks_problem, &sparse, "auto"), "0");
    wb_instance_free(&sparse);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(integers_are_exact),
                                       cmocka_unit_test(ranges_include_both_ends),
                                       cmocka_unit_test(quoted_words_come_back),
                                       cmocka_unit_test(the_random_source_is_the_published_one),
                                       cmocka_unit_test(generated_answers_are_not_zero)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
