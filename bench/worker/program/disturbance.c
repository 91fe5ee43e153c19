#include "bench/worker/program/disturbance.h"

#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/files.h"
#include "support/process.h"

/* Several independent chains, so that it feels a neighbour on the same core as most code does. */
double wb_pace(void) {
    enum { ROUNDS = 200, WORDS = 1024, CHAINS = 4 }; /* about 100 µs */
    static volatile uint64_t words[WORDS];
    uint64_t sums[CHAINS] = {words[0]};
    const double start = wb_now();
    for (uint64_t round = 0; round < ROUNDS; round++)
        for (size_t i = 0; i < WORDS; i += CHAINS)
            for (size_t chain = 0; chain < CHAINS; chain++)
                sums[chain] += words[i + chain] ^ (round + i);
    words[0] = sums[0] + sums[1] + sums[2] + sums[3];
    return wb_now() - start;
}

/* The number after `skipped` others in a file of /proc, not counting a name in brackets and what
 * comes before it. 0 if there is none. */
static double number_in(pid_t process, const char *file, unsigned skipped) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", process, file);
    wb_buffer text = {0};
    wb_error unused;
    wb_read_file(path, &text, &unused);
    const char *at = wb_buffer_text(&text), *name_end = strrchr(at, ')');
    for (at = name_end ? name_end + 1 : at; skipped > 0; skipped--) {
        at += strspn(at, " ");
        at += strcspn(at, " ");
    }
    const double number = strtod(at, NULL);
    wb_buffer_free(&text);
    return number;
}

static void move_to(int core) {
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET((size_t)WB_MAX(core, 0), &only);
    sched_setaffinity(0, sizeof only, &only);
}

double wb_pace_beside(pid_t process) {
    enum { BEFORE_CORE = 36 }; /* the fields from 3 to 38 of proc(5) */
    if (!process)
        return wb_pace();
    const int own = sched_getcpu();
    move_to((int)number_in(process, "stat", BEFORE_CORE));
    const double pace = wb_pace();
    move_to(own);
    wb_regain_cores();
    return pace;
}

double wb_seconds_queued(pid_t process) {
    return 1e-9 * number_in(process ? process : getpid(), "schedstat", 1);
}

double wb_queued_share_now(void) {
    static const double SECONDS = 0.015;
    const double start = wb_now(), before = wb_seconds_queued(0);
    while (wb_now() < start + SECONDS)
        continue;
    return fmin((wb_seconds_queued(0) - before) / (wb_now() - start), WB_MOST_QUEUED);
}
