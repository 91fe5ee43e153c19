#include "bench/worker/program/cpu_time.h"

#include <dirent.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "core/cpu.h"

static double others_at_start;

static double seconds_of(clockid_t clock) {
    struct timespec now = {0, 0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double wb_own_cpu_seconds(void) {
    return seconds_of(CLOCK_THREAD_CPUTIME_ID);
}

/* The process's clock has a running thread's time only up to its last tick. Reading that thread's
 * own clock brings it up to date. */
static double other_threads_seconds(unsigned *threads) {
    enum { OF_A_THREAD = 6 }; /* Linux spells such a clock as ~thread << 3 | 6 */
    DIR *tasks = opendir("/proc/self/task");
    *threads = 0;
    for (const struct dirent *task; tasks && (task = readdir(tasks));)
        if (*task->d_name != '.') {
            seconds_of((clockid_t)(~strtoul(task->d_name, NULL, 10) << 3 | OF_A_THREAD));
            ++*threads;
        }
    if (tasks)
        closedir(tasks);
    return seconds_of(CLOCK_PROCESS_CPUTIME_ID) - wb_own_cpu_seconds();
}

void wb_cpu_time_start(wb_solver_reply *reply) {
    unsigned threads = 0;
    reply->clocked_seconds = reply->cpu_seconds = 0;
    others_at_start = other_threads_seconds(&threads);
}

void wb_cpu_time_stop(wb_solver_reply *reply) {
    unsigned threads = 0;
    const double others = other_threads_seconds(&threads) - others_at_start;
    if (others > WB_SHORTEST_WAIT) /* less comes from reading the two clocks one after the other */
        reply->cpu_seconds =
            fmin(reply->cpu_seconds + others,
                 reply->clocked_seconds * (threads > 1 ? threads : wb_core_count()));
}
