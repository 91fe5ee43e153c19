/* The algorithms against references and known answers. With an instruction set as its argument, it
 * runs the tests that depend on that, or says that it cannot; with none, the others. */
#include <string.h>

#include "gen/probe.h"
#include "kernels/knight/knight.h"
#include "kernels/solve.h"
#include "support/memory.h"
#include "tests/reference.h"

static const char *const MODULI[] = {"1",       "2",      "65521", "1e9+7",   "2^30-35", "2^30",
                                     "2^30+3",  "2^31-1", "2^31",  "2^31+11", "2^32-5",  "2^32",
                                     "2^32+15", "2^61-1", "2^63",  "2^64-59", "2^64-1"};
static const unsigned SIZES[] = {1,  2,  3,  4,  5,  7,  8,  9,  15, 16, 17, 23,  24,  25, 31,
                                 32, 33, 47, 48, 49, 63, 64, 65, 79, 80, 81, 127, 128, 129};

static const wb_built_in *const PROBLEMS[] = {&wb_walks_problem, &wb_knight_problem,
                                              &wb_maze_problem};

/* The one that this run of the program tests. */
static wb_isa tested_isa;

/* Runs every algorithm that is expected to take under `seconds`: the tuned ones at the tested
 * instruction set, with threads too if that is the best, and the others in the portable run alone.
 * Returns how many algorithms are that quick. */
static size_t assert_all_give(const wb_built_in *problem, const wb_instance *instance,
                              const wb_answer *expected, double seconds, const char *label) {
    const wb_kernels *kernels = problem->kernels;
    size_t quick = 0;
    wb_answer answer;
    wb_answer_init(&answer);
    for (const wb_algorithm *const *each = kernels->algorithms; *each; each++) {
        wb_context context = wb_context_default();
        const wb_cost cost = wb_estimate(&context, kernels, *each, instance).cost;
        if (cost.unsupported || !(cost.seconds < seconds))
            continue;
        quick++;
        const bool tuned = (*each)->kind == WB_TUNED;
        const unsigned runs =
            tuned ? 1U + (tested_isa == wb_best_isa()) : tested_isa == WB_PORTABLE;
        for (unsigned run = 0; run < runs; run++) {
            context.isa = tuned ? tested_isa : wb_best_isa();
            context.threads = tuned && run == 0 ? 1 : 3;
            assert_int_equal(wb_solve(&context, kernels, *each, instance, &answer), WB_OK);
            assert_int_equal(context.bytes, 0);
            if (!wb_answers_agree(&answer, expected, wb_instance_tolerance(kernels, instance) / 2))
                fail_msg("%s (%s, %u threads) on %s: %s, not %s", (*each)->name,
                         wb_isa_names[context.isa], context.threads, label, wb_answer_text(&answer),
                         wb_answer_text(expected));
        }
    }
    wb_answer_clear(&answer);
    return quick;
}

static size_t assert_matches_reference(const wb_built_in *problem, wb_instance instance,
                                       double seconds, const char *label) {
    wb_answer expected;
    wb_answer_init(&expected);
    reference_answer(problem, &instance, &expected);
    const size_t ran = assert_all_give(problem, &instance, &expected, seconds, label);
    wb_answer_clear(&expected);
    wb_instance_free(&instance);
    return ran;
}

static void assert_generated(const wb_built_in *problem, double seconds, const char *words) {
    assert_true(assert_matches_reference(problem, generated(problem, words), seconds, words) >= 2);
}

static void sizes_around_vector_widths(void **state) {
    (void)state;
    for (size_t i = 0; i < 2 * WB_COUNT(SIZES); i++) {
        const unsigned n = SIZES[i / 2], other = SIZES[i * 7 % WB_COUNT(SIZES)];
        const char *mod = MODULI[i % WB_COUNT(MODULI)];
        assert_generated(&wb_walks_problem, 3e-3,
                         wb_sprintf("seed=%zu n=%u density=%s k=%u mod=%s", i, n,
                                    i % 2 ? "0.4" : "0.05", 2 * n + 41, mod));
        assert_generated(&wb_knight_problem, 2e-3,
                         wb_sprintf("family=random seed=%zu n=%u k=%u", i, n, other));
        assert_generated(&wb_maze_problem, 2e-3,
                         wb_sprintf("seed=%zu rows=%u columns=%u repeat=%zu mod=%s", i, other + 1,
                                    n, 1 + i % 3, mod));
    }
}

static void moduli_at_word_boundaries(void **state) {
    (void)state;
    for (size_t i = 0; i < WB_COUNT(MODULI); i++) {
        assert_generated(&wb_walks_problem, 4e-3,
                         wb_sprintf("family=complete n=41 k=700 mod=%s", MODULI[i]));
        assert_generated(
            &wb_walks_problem, 4e-3,
            wb_sprintf("family=power-law n=300 edges=3000 k=70 source=all mod=%s", MODULI[i]));
        assert_generated(&wb_maze_problem, 4e-3,
                         wb_sprintf("rows=3 columns=21 right=0.02 repeat=1500 mod=%s", MODULI[i]));
        assert_generated(&wb_maze_problem, 1e-3,
                         wb_sprintf("rows=150 columns=200 mod=%s", MODULI[i]));
    }
}

static void every_probe_family(void **state) {
    (void)state;
    for (const wb_built_in *const *problem = PROBLEMS; problem < PROBLEMS + WB_COUNT(PROBLEMS);
         problem++) {
        const wb_scope scope = wb_scope_of((*problem)->parameters);
        for (const wb_probe *probe = (*problem)->probes->list; probe->name; probe++)
            for (unsigned seed = 0; seed < 30; seed++) {
                wb_random random = wb_random_seeded(seed);
                wb_instance instance;
                assert_true(probe->make(&random, seed % 7, &scope, &instance));
                wb_instance_settle((*problem)->kernels, &instance,
                                   (*problem)->kernels->answer == WB_RESIDUE && seed % 3 == 0, 0);
                assert_matches_reference(*problem, instance, 1e-3,
                                         wb_sprintf("%s, seed %u", probe->name, seed));
            }
    }
}

/* Threads in a pipeline, the knight's cone and cropping, skipped stretches of a maze, and hubs. */
static void paths_that_only_large_instances_take(void **state) {
    (void)state;
    assert_generated(&wb_knight_problem, 0.01, "n=201 k=150 row=3 column=77");
    assert_generated(&wb_knight_problem, 0.02, "n=401 k=190 row=390 column=190");
    assert_generated(&wb_knight_problem, 0.01, "n=170 k=260 row=84 column=85");
    assert_generated(&wb_knight_problem, 0.01, "n=7 k=9000 row=1 column=2");
    assert_generated(&wb_maze_problem, 0.003, "rows=300 columns=2500 right=0.3 down=0.01");
    assert_generated(&wb_maze_problem, 0.003, "family=corridor n=700 mod=2^61-1");
    assert_generated(&wb_walks_problem, 0.02,
                     "family=power-law n=20000 edges=100000 k=25 target=all mod=1e9+7");
}

/* Wide moduli through narrow primes, against the closed form for a complete graph. */
static void large_powers(void **state) {
    (void)state;
    static const struct {
        unsigned long n, k, mod;
    } cases[] = {
        {131, 4099, 1000000007}, {83, 1000003, 18446744073709551557UL}, {97, 99991, 1UL << 40}};
    for (size_t i = 0; i < WB_COUNT(cases); i++) {
        wb_instance instance = generated(
            &wb_walks_problem, wb_sprintf("family=complete n=%lu k=%lu mod=%lu source=0 target=1",
                                          cases[i].n, cases[i].k, cases[i].mod));
        mpz_t count; /* ((n - 1)^k + 1) / n, as k is odd */
        mpz_init(count);
        mpz_ui_pow_ui(count, cases[i].n - 1, cases[i].k);
        mpz_add_ui(count, count, 1);
        mpz_divexact_ui(count, count, cases[i].n);
        assert_true(assert_all_give(&wb_walks_problem, &instance,
                                    &(wb_answer){.residue = mpz_fdiv_ui(count, cases[i].mod)}, 0.04,
                                    "a complete graph") >= 2);
        mpz_clear(count);
        wb_instance_free(&instance);
    }
}

static wb_context tested_context(unsigned threads) {
    wb_context context = wb_context_default();
    context.isa = tested_isa;
    context.threads = threads;
    return context;
}

/* Whatever the estimates say, so that no change of theirs leaves these paths untested. */
static void assert_whole(const wb_built_in *problem, const char *words) {
    wb_instance instance = generated(problem, words);
    wb_instance_settle(problem->kernels, &instance, true, 0);
    wb_answer expected;
    wb_answer_init(&expected);
    reference_answer(problem, &instance, &expected);
    mpz_t count;
    mpz_init(count);
    for (const wb_algorithm *const *each = problem->kernels->algorithms; *each; each++) {
        wb_context context = tested_context(3);
        const double bits = problem->kernels->count_bits(&context, &instance) + 1;
        if (!(*each)->solve_whole ||
            (*each)->estimate_whole(&context, &instance, bits).seconds > 0.1)
            continue;
        assert_int_equal((*each)->solve_whole(&context, &instance, bits, count), WB_OK);
        wb_release(&context, 0);
        if (mpz_cmp(count, mpq_numref(expected.exact)) != 0)
            fail_msg("%s in whole numbers is wrong on %s", (*each)->name, words);
    }
    mpz_clear(count);
    wb_answer_clear(&expected);
    wb_instance_free(&instance);
}

static void exact_counts_in_whole_numbers(void **state) {
    (void)state;
    static const char *const ends[] = {"", "source=all", "target=all", "source=all target=all"};
    for (unsigned i = 0; i < 40; i++) {
        assert_whole(&wb_walks_problem,
                     wb_sprintf("seed=%u n=%u edges=%u k=%u %s", i, 2 + i, 1 + i * (1 + i % 4),
                                i < 4 ? i : 97 * i, ends[i % 4]));
        assert_whole(&wb_maze_problem,
                     wb_sprintf("seed=%u rows=%u columns=%u repeat=%u family=%s", i, 1 + i % 7,
                                SIZES[i % WB_COUNT(SIZES)], 1 + i / 2, i % 3 ? "random" : "walls"));
    }
    /* In-degrees of 2^j - 1 leave a limb the least room, and long numbers cross many tiles. */
    assert_whole(&wb_walks_problem, "family=complete n=16 k=2501 source=all");
    assert_whole(&wb_walks_problem, "family=power-law n=3000 edges=30000 k=60 target=all");
    assert_whole(&wb_walks_problem, "family=dag n=30 k=75");
    assert_whole(&wb_maze_problem, "family=open rows=1500 columns=1023");
    assert_whole(&wb_maze_problem, "n=1100");
}

static void knights_on_every_board_for_ever(void **state) {
    (void)state;
    static const char *const steps[] = {"1000", "1001", "4097", "65536", "1e9", "999999999"};
    for (unsigned i = 0; i < 3 * 36; i++) {
        const char *words =
            wb_sprintf("family=random seed=%u n=%u k=%s%s", i, 1 + i % 36,
                       steps[(i + i / 36) % WB_COUNT(steps)], i % 5 ? "" : " row=0 column=0");
        wb_instance instance = generated(&wb_knight_problem, words);
        wb_context context = tested_context(1);
        wb_answer expected;
        assert_int_equal(
            wb_solve(&context, &wb_knight_kernels, &wb_knight_matpow_fast, &instance, &expected),
            WB_OK);
        const wb_algorithm *const both[] = {&wb_knight_lanczos, &wb_knight_chebyshev};
        for (size_t j = 0; j < WB_COUNT(both); j++) {
            wb_answer answer;
            assert_int_equal(wb_solve(&context, &wb_knight_kernels, both[j], &instance, &answer),
                             WB_OK);
            if (!wb_answers_agree(&answer, &expected,
                                  wb_instance_tolerance(&wb_knight_kernels, &instance) / 2))
                fail_msg("%s on %s: %s, not %s", both[j]->name, words, wb_answer_text(&answer),
                         wb_answer_text(&expected));
        }
    }
}

static void strassen_agrees_with_the_recurrence(void **state) {
    (void)state;
    wb_instance instance = generated(&wb_walks_problem, "n=771 density=0.02 k=3001 mod=998244353");
    assert_string_equal(solved(&wb_walks_problem, &instance, "matpow-fast"),
                        solved(&wb_walks_problem, &instance, "recurrence"));
    wb_instance_free(&instance);
}

static const char *answer_to(const wb_built_in *problem, const char *words, bool exact,
                             const char *algorithm) {
    wb_instance instance = generated(problem, words);
    wb_instance_settle(problem->kernels, &instance, exact || instance.scalars[WB_EXACT_SCALAR], 0);
    const char *text = solved(problem, &instance, algorithm);
    wb_instance_free(&instance);
    return text;
}

static void known_answers(void **state) {
    (void)state;
    for (const wb_algorithm *const *each = wb_knight_kernels.algorithms; *each; each++) {
        const char *name = (*each)->name;
        assert_string_equal(answer_to(&wb_knight_problem, "n=3 k=2", false, name), "0.0625");
        if (!(*each)->enumerates) {
            assert_contains(answer_to(&wb_knight_problem, "n=8 k=5000", false, name),
                            "4.3940798177");
            assert_contains(answer_to(&wb_knight_problem, "n=8 k=5000", false, name), "e-622");
        }
        if (*each == &wb_knight_lanczos || *each == &wb_knight_chebyshev) {
            assert_contains(answer_to(&wb_knight_problem, "n=3 k=2", true, name), "no exact");
            assert_contains(answer_to(&wb_knight_problem, "n=100 k=1e9", false, name), "1.507983");
            assert_contains(answer_to(&wb_knight_problem, "n=100 k=1e9", false, name), "e-1039618");
            assert_contains(
                answer_to(&wb_knight_problem, "n=101 k=1000001 row=3 column=50", false, name),
                "7.856368784");
            continue;
        }
        assert_string_equal(answer_to(&wb_knight_problem, "n=3 k=2", true, name), "1/16");
        assert_string_equal(
            answer_to(&wb_walks_problem, "family=cycle n=2 k=1e6 target=0 mod=7", false, name),
            "1");
        if ((*each)->enumerates)
            continue;
        assert_string_equal(
            answer_to(&wb_walks_problem, "family=complete n=4 k=42 source=0 target=1", false, name),
            "27354747282878089802");
        assert_string_equal(answer_to(&wb_knight_problem, "n=8 k=30 row=6 column=4", true, name),
                            "235859346718464697567065/1237940039285380274899124224");
    }
    for (size_t i = 0; i < 2; i++) { /* a matrix that was scaled up must not then overflow */
        assert_contains(answer_to(&wb_knight_problem, "n=5 k=1e9 column=1", false,
                                  i ? "matpow" : "matpow-fast"),
                        "9.7185");
        assert_contains(answer_to(&wb_knight_problem, "n=5 k=1e9 column=1", false,
                                  i ? "matpow" : "matpow-fast"),
                        "e-279633322");
    }
    assert_string_equal(answer_to(&wb_walks_problem, "family=dag n=9 k=1e18", false, "auto"), "0");
    assert_string_equal(answer_to(&wb_walks_problem, "family=cycle n=9 k=2^64-1", false, "auto"),
                        "1");
    assert_string_equal(answer_to(&wb_knight_problem, "n=1e9 k=2", false, "auto"), "0.1875");
}

static void hopeless_work_is_refused(void **state) {
    (void)state;
    assert_contains(answer_to(&wb_walks_problem, "family=complete n=10 k=50 mod=7", false, "dfs"),
                    "would work");
    assert_contains(answer_to(&wb_walks_problem, "n=10 k=1e12 mod=7", false, "table"), "memory");
    assert_contains(answer_to(&wb_walks_problem, "n=10 k=1e18", false, "auto"), "mod=");

    const wb_instance board = wb_knight_instance(&(wb_knight){.n = 5000, .k = 1000000000});
    wb_context context = wb_context_default();
    context.memory_limit = 1 << 20;
    const wb_plan plan = wb_estimate(&context, &wb_knight_kernels, &wb_auto, &board);
    assert_int_equal(wb_admit(&context, &wb_knight_kernels, &plan, &board), WB_UNABLE);
    assert_contains(context.error.text, "lanczos would work with a memory limit above");
}

static size_t peak_of(const wb_built_in *problem, const char *algorithm, const char *words) {
    wb_instance instance = generated(problem, words);
    wb_context context = wb_context_default();
    const wb_algorithm *found = &wb_auto;
    wb_answer answer;
    assert_int_equal(
        wb_algorithm_find(problem->kernels->algorithms, algorithm, &found, &context.error), WB_OK);
    assert_int_equal(wb_solve(&context, problem->kernels, found, &instance, &answer), WB_OK);
    wb_instance_free(&instance);
    return context.peak_bytes;
}

static void memory_is_counted_exactly(void **state) {
    (void)state;
    assert_int_equal(peak_of(&wb_walks_problem, "rolling", "n=100 k=5000 mod=7"), 1600);
    assert_int_equal(peak_of(&wb_walks_problem, "table", "n=100 k=49 mod=7"), 40000);
    assert_int_equal(peak_of(&wb_knight_problem, "rolling", "n=10 k=5000"), 1600);
    assert_int_equal(peak_of(&wb_maze_problem, "rolling", "n=10 repeat=5000"), 80);
    assert_in_range(peak_of(&wb_walks_problem, "rolling-fast",
                            "family=power-law n=5000 edges=50000 k=300 mod=7"),
                    1, 2 * 8 * 50000);
}

int main(int argc, char **argv) {
    enum { SKIPPED = 77 }; /* which CTest shows as that */
    const struct CMUnitTest once[] = {
        cmocka_unit_test(known_answers), cmocka_unit_test(strassen_agrees_with_the_recurrence),
        cmocka_unit_test(hopeless_work_is_refused), cmocka_unit_test(memory_is_counted_exactly)};
    const struct CMUnitTest each_isa[] = {cmocka_unit_test(sizes_around_vector_widths),
                                          cmocka_unit_test(moduli_at_word_boundaries),
                                          cmocka_unit_test(every_probe_family),
                                          cmocka_unit_test(paths_that_only_large_instances_take),
                                          cmocka_unit_test(large_powers),
                                          cmocka_unit_test(exact_counts_in_whole_numbers),
                                          cmocka_unit_test(knights_on_every_board_for_ever)};
    if (argc < 2)
        return cmocka_run_group_tests(once, NULL, NULL);
    wb_error error;
    if (wb_isa_parse(argv[1], &tested_isa, &error) != WB_OK)
        return puts(error.text), 1;
    if (tested_isa > wb_best_isa())
        return printf("skipped: this machine has no %s\n", argv[1]), SKIPPED;
    return cmocka_run_group_tests(each_isa, NULL, NULL);
}
