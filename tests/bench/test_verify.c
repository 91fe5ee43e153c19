/* The verdicts of verification, on trials with made-up answers. The problem here supports no
 * further solver, so nothing is run. */
#include <string.h>

#include "bench/check/verify.h"
#include "tests/reference.h"

enum { MOST_TRIALS = 4, UNJUDGEABLE = 666 };

static wb_forecast refuse(const wb_problem *problem, const wb_config *config,
                          const wb_instance *instance) {
    (void)problem, (void)instance;
    return (wb_forecast){config->solver, .unsupported = "nothing is run"};
}

/* Answers that are one apart are close. The checker fails on one answer. */
static wb_agreement compare(const wb_problem *problem, const wb_question *q, wb_error *detail) {
    (void)problem;
    const uint64_t given = q->given->residue, expected = q->expected->residue;
    if (given == UNJUDGEABLE)
        return WB_FAIL(detail, WB_CHECKER_FAILED, "the checker failed");
    if (given == expected)
        return WB_AGREE;
    return given == expected + 1 || expected == given + 1 ? WB_CLOSE : WB_DIFFER;
}

static wb_params no_sizes(const wb_problem *problem, const wb_instance *instance) {
    (void)problem, (void)instance;
    static const wb_parameter none[] = {{0}};
    return (wb_params){.table = none};
}

#define FILES(...)                                                                                 \
    &(const wb_build) {                                                                            \
        .files = {                                                                                 \
            (wb_source_file[]){__VA_ARGS__},                                                       \
            sizeof((wb_source_file[]){__VA_ARGS__}) / sizeof(wb_source_file)                       \
        }                                                                                          \
    }
#define SOLVER(label, form, role, ...)                                                             \
    { label, "", "", form, role, __VA_ARGS__ }

static const wb_solver SOLVERS[] = {
    SOLVER("reference", WB_DEFINED, WB_ROLE_REFERENCE, .index = 0, .symbol = "f",
           .build = FILES({"problem.c", "problem.c", 1}, {"types.h", "types.h", 2},
                          {"base.c", "base.c", 3})),
    SOLVER("alias", WB_DEFINED, WB_ROLE_OWN, .index = 0,
           .build = FILES({"problem.c", "problem.c", 1})),
    SOLVER("one", WB_DEFINED, WB_ROLE_OWN, .index = 1,
           .build = FILES({"problem.c", "problem.c", 1}, {"types.h", "types.h", 2})),
    SOLVER("two", WB_DEFINED, WB_ROLE_OWN, .index = 2,
           .build = FILES({"problem.c", "problem.c", 1})),
    SOLVER("a.c", WB_LIBRARY, WB_ROLE_FOREIGN, .build = FILES({"a.c", "a.c", 10})),
    SOLVER("a.c:-O0", WB_LIBRARY, WB_ROLE_FOREIGN, .build = FILES({"a.c", "a.c", 10})),
    SOLVER("wraps-a.c", WB_LIBRARY, WB_ROLE_FOREIGN,
           .build = FILES({"w.c", "w.c", 11}, {"a.c", "a.c", 10})),
    SOLVER("b.c", WB_LIBRARY, WB_ROLE_FOREIGN, .build = FILES({"b.c", "b.c", 12})),
    SOLVER("typed.c", WB_LIBRARY, WB_ROLE_FOREIGN,
           .build = FILES({"t.c", "t.c", 13}, {"types.h", "types.h", 2})),
    SOLVER("base.c", WB_LIBRARY, WB_ROLE_FOREIGN, .build = FILES({"base.c", "base.c", 3})),
    SOLVER("cmd", WB_COMMAND, WB_ROLE_FOREIGN, .build = NULL),
    SOLVER("dfs", WB_LINKED, WB_ROLE_PLAIN, .uses = 1),
    SOLVER("table", WB_LINKED, WB_ROLE_PLAIN, .uses = 2),
    SOLVER("rolling", WB_LINKED, WB_ROLE_PLAIN, .uses = 2),
    SOLVER("fast", WB_LINKED, WB_ROLE_TUNED, .uses = 4),
    SOLVER("faster", WB_LINKED, WB_ROLE_TUNED, .uses = 8),
    SOLVER("silent", WB_LINKED, WB_ROLE_PLAIN, .uses = 0)};

static const char *first_note;

/* From "one=5 two=7" to each trial's status, with its verifier in place of "ok". */
static const char *verdicts(bool with_reference, const char *answers) {
    wb_problem problem = {.name = "made-up",
                          .compare = compare,
                          .forecast = refuse,
                          .measure = no_sizes,
                          .reference = with_reference ? &SOLVERS[0] : NULL};
    wb_trial trials[MOST_TRIALS];
    size_t count = 0;
    for (wb_listed_word word; wb_next_word(&answers, &word); count++) {
        size_t s = 0;
        while (s + 1 < WB_COUNT(SOLVERS) && strcmp(SOLVERS[s].name, word.name) != 0)
            s++;
        assert_string_equal(SOLVERS[s].name, word.name);
        const wb_case config = wb_case_of(&SOLVERS[s]);
        trials[count] = wb_trial_of(&config, 1);
        trials[count].has_answer =
            wb_parse_integer(word.value, &trials[count].answer.residue) == WB_NUMBER_OK;
        trials[count].outcome = trials[count].has_answer ? WB_UNVERIFIED : WB_TIMEOUT;
    }
    wb_testbed testbed = {.problem = &problem, .instance = &(wb_instance){.array_count = 0}};
    assert_int_equal(wb_verify(&testbed, trials, count, (wb_budget){1, 1, 1, 0}), WB_OK);
    wb_buffer out = {0};
    for (size_t i = 0; i < count; i++) {
        const wb_outcome outcome = trials[i].outcome;
        wb_buffer_printf(&out, "%s%s", i ? " " : "",
                         outcome == WB_VERIFIED ? trials[i].verified_by->name
                                                : wb_outcomes[outcome].status);
        first_note = i == 0 ? wb_sprintf("%s", trials[i].note.text) : first_note;
        wb_trial_clear(&trials[i]);
    }
    return wb_buffer_keep(&out);
}

static void the_reference_is_the_truth(void **state) {
    (void)state;
    assert_string_equal(verdicts(true, "reference=5 one=5 a.c=5"), "one reference reference");
    assert_string_equal(verdicts(true, "one=7 two=7 a.c=7 reference=5"),
                        "wrong wrong wrong unverified");
    assert_string_equal(first_note, "it gave 7; expected 5, from reference");
    assert_string_equal(verdicts(true, "one=6 reference=5"), "wrong unverified");
}

static void the_reference_needs_one_to_agree_and_none_to_differ(void **state) {
    (void)state;
    assert_string_equal(verdicts(true, "reference=5"), "unverified");
    assert_string_equal(verdicts(true, "reference=5 one=slow"), "unverified timeout");
    assert_string_equal(verdicts(true, "reference=5 one=5 two=9"), "unverified reference wrong");
    assert_string_equal(first_note, "not verified, as two gave another answer");
}

static void beyond_its_reach_solvers_verify_each_other(void **state) {
    (void)state;
    assert_string_equal(verdicts(true, "reference=slow one=5 a.c=5"), "timeout a.c one");
    assert_string_equal(verdicts(true, "a.c=5 b.c=5"), "b.c a.c");
    assert_string_equal(verdicts(true, "one=5 two=6"), "unverified unverified");
    assert_string_equal(verdicts(true, "one=5 two=5 a.c=9"), "wrong wrong wrong");
    assert_contains(first_note, "a.c gave 9");
    assert_contains(first_note, "either may be wrong");
}

static void no_solver_verifies_itself(void **state) {
    (void)state;
    static const char *const same[] = {
        "reference=5 reference=5", "reference=5 alias=5", "one=5 one=5",
        "a.c=5 a.c:-O0=5",         "a.c=5 wraps-a.c=5",   "a.c=5 cmd=5",
        "one=5 typed.c=5",         "reference=5 base.c=5"};
    for (size_t i = 0; i < WB_COUNT(same); i++)
        assert_string_equal(verdicts(true, same[i]), "unverified unverified");
    assert_string_equal(verdicts(true, "a.c=5 a.c:-O0=9"), "wrong wrong");
    assert_string_equal(verdicts(true, "typed.c=5 cmd=5 reference=5"),
                        "reference reference typed.c");
    assert_string_equal(verdicts(false, "table=5 rolling=5 table=5"),
                        "unverified unverified unverified");
    assert_string_equal(verdicts(false, "silent=5 silent=5 dfs=5"),
                        "unverified unverified unverified");
}

static void without_a_reference_the_best_supported_answer_wins(void **state) {
    (void)state;
    assert_string_equal(verdicts(false, "fast=5 faster=5 table=5"), "table table fast");
    assert_string_equal(verdicts(false, "table=9 fast=5 faster=5"), "wrong faster fast");
    assert_string_equal(first_note, "it gave 9; expected 5, from fast and faster");
    assert_string_equal(verdicts(false, "fast=9 table=5"), "wrong unverified");
    assert_contains(first_note, "from table alone");
}

static void a_candidate_needs_a_plain_witness_or_two_tuned_ones(void **state) {
    (void)state;
    assert_string_equal(verdicts(false, "a.c=5 table=5"), "table unverified");
    assert_string_equal(verdicts(false, "a.c=5 fast=5"), "unverified unverified");
    assert_string_equal(verdicts(false, "a.c=5 fast=5 faster=5"), "fast faster fast");
    assert_string_equal(verdicts(false, "a.c=5 b.c=5"), "unverified unverified");
}

static void a_failed_checker_is_no_solvers_fault(void **state) {
    (void)state;
    assert_string_equal(verdicts(true, "one=666 two=5 reference=5"), "skipped reference two");
    assert_contains(first_note, "the checker failed");
    assert_string_equal(verdicts(true, "one=5 reference=666"), "skipped skipped");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reference_is_the_truth),
        cmocka_unit_test(the_reference_needs_one_to_agree_and_none_to_differ),
        cmocka_unit_test(beyond_its_reach_solvers_verify_each_other),
        cmocka_unit_test(no_solver_verifies_itself),
        cmocka_unit_test(without_a_reference_the_best_supported_answer_wins),
        cmocka_unit_test(a_candidate_needs_a_plain_witness_or_two_tuned_ones),
        cmocka_unit_test(a_failed_checker_is_no_solvers_fault)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
