/* How many bytes equal the first? It has set-ups, work and scores, and -DFAULT=... spoils one. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <walkbench/problem.h>

enum {
    NONE,
    SETUP_CRASHES,
    SETUP_HANGS,
    TEARDOWN_CRASHES,
    SETUP_FOR_STRANGER,
    CHANGES_TABLE,
    STATIC_TABLE,
    NAN_SCORE,
    SCORE_CRASHES,
    AFTER_CRASHES
};
#ifndef FAULT
#define FAULT NONE
#endif

enum { TABLE_BYTES = 100000, CALLS = 256 /* the place after the counts */ };

typedef int64_t counter(int64_t *table, uint8_t *bytes, size_t n);

/* It spoils its arguments, so a second call on them would be wrong. */
static int64_t scan(int64_t *table, uint8_t *bytes, size_t n) {
    int64_t count = table ? -1 : 0;
    for (size_t i = n; i-- > 0; bytes[i] = (uint8_t)i)
        count += bytes[i] == bytes[0];
    return count;
}

static int64_t tabled(int64_t *table, uint8_t *bytes, size_t n) {
    if (FAULT == CHANGES_TABLE && table[CALLS]++ > 0)
        return -1;
    return n > 0 ? table[bytes[0]] : 0;
}

static int64_t stranger(void) {
    return 0;
}

static void *count_all(const walkbench_array *in) {
    static int64_t shared[TABLE_BYTES / sizeof(int64_t)];
    if (FAULT == SETUP_CRASHES && in->count > 5)
        abort();
    if (FAULT == SETUP_HANGS && in->count > 5)
        pause();
    int64_t *table = FAULT == STATIC_TABLE ? shared : malloc(TABLE_BYTES);
    memset(table, 0, TABLE_BYTES);
    for (size_t i = 0; i < in->count; i++)
        table[((const uint8_t *)in->data)[i]]++;
    return table;
}

static void drop(void *table) {
    if (FAULT == TEARDOWN_CRASHES)
        abort();
    free(table);
}

static void *copy(const walkbench_array *in) {
    return memcpy(malloc(in->count + 1), in->data, in->count);
}

static void finish(void *bytes, walkbench_result *out) {
    if (FAULT == AFTER_CRASHES && walkbench_state(out))
        abort();
    free(bytes);
}

static void call(walkbench_function solver, const walkbench_array *in, walkbench_result *out) {
    walkbench_return_int(
        out, ((counter *)solver)(walkbench_state(out), walkbench_arguments(out), in->count));
}

static double name_length(const walkbench_array *in, walkbench_array given,
                          walkbench_array expected) {
    (void)given;
    (void)expected;
    const size_t length = strlen(walkbench_solver_name(in));
    if (FAULT == SCORE_CRASHES && length > 4)
        abort();
    return FAULT == NAN_SCORE && length > 4 ? NAN : (double)length;
}

static double share(const walkbench_array *in, walkbench_array given, walkbench_array expected) {
    (void)expected;
    return in->count > 0 ? (double)*(const int64_t *)given.data / (double)in->count : 1;
}

static void few_values(walkbench_maker *m) {
    const int64_t n = walkbench_param(m, "n");
    walkbench_random_input(m, "bytes", WALKBENCH_U8, (size_t)n, 0, 3);
    walkbench_work(m, "entry", (double)(2 * n));
}

void walkbench_define(walkbench_problem *p) {
    walkbench_size(p, "n", 1, 1000000);
    walkbench_family(p, "few", few_values);
    walkbench_caller(p, "count_first", call);
    walkbench_around(p, copy, finish);
    walkbench_score(p, "letters", name_length);
    walkbench_score(p, "share", share);
    walkbench_higher_is_better(p, "share");
    WALKBENCH_REFERENCE(p, scan);
    WALKBENCH_SOLVER(p, tabled);
    WALKBENCH_SETUP(p, tabled, count_all, FAULT == STATIC_TABLE ? NULL : drop);
    if (FAULT == SETUP_FOR_STRANGER)
        WALKBENCH_SETUP(p, stranger, count_all, drop);
}
