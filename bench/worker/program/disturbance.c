#include "bench/worker/program/disturbance.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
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

double wb_seconds_queued(pid_t process) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/schedstat", process ? process : getpid());
    wb_buffer text = {0};
    wb_error unused;
    wb_read_file(path, &text, &unused);
    char *second = NULL;
    (void)strtod(wb_buffer_text(&text), &second);
    const double seconds = 1e-9 * strtod(second, NULL);
    wb_buffer_free(&text);
    return seconds;
}

double wb_queued_share_now(void) {
    static const double SECONDS = 0.015;
    const double start = wb_now(), before = wb_seconds_queued(0);
    while (wb_now() < start + SECONDS)
        continue;
    return fmin((wb_seconds_queued(0) - before) / (wb_now() - start), WB_MOST_QUEUED);
}
