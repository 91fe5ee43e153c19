#include "bench/worker/program/first_call.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/worker/program/cpu_time.h"
#include "support/process_tree.h"

#ifndef MADV_POPULATE_READ /* Linux 5.14 has them; before that, a call pays for its page faults */
#define MADV_POPULATE_READ 22
#define MADV_POPULATE_WRITE 23
#endif

typedef struct {
    char *start;
    size_t pages;
    int advice;
    unsigned char *used; /* by page, as the last copy left it */
} mapping;

static WB_ARRAY(mapping) mappings;

void *wb_shared_memory(size_t bytes) {
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) // NOLINT(performance-no-int-to-ptr)
        _exit(WB_EXIT_NO_MEMORY);
    return memory;
}

pid_t wb_fork(void) {
    const pid_t parent = getpid();
    fflush(stdout);
    const pid_t child = fork();
    if (child < 0)
        _exit(errno == ENOMEM ? WB_EXIT_NO_MEMORY : WB_EXIT_NO_PROCESS);
    if (child == 0 && (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent))
        _exit(WB_UNABLE);
    return child;
}

static size_t page_bytes(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

static void list_mappings(void) {
    enum { MOST_PAGES = 1 << 20 }; /* a larger one is address space set aside, as by a sanitizer */
    FILE *maps = fopen("/proc/self/maps", "re");
    void *start = NULL, *end = NULL;
    size_t pages = 0;
    for (char rights[5]; maps && fscanf(maps, "%p-%p %4s%*[^\n]", &start, &end, rights) == 3;) {
        const mapping each = {start, (size_t)((char *)end - (char *)start) / page_bytes(),
                              rights[1] == 'w' ? MADV_POPULATE_WRITE : MADV_POPULATE_READ, NULL};
        if (rights[0] == 'r' && each.pages <= MOST_PAGES) {
            WB_APPEND(mappings, each);
            pages += each.pages;
        }
    }
    if (maps)
        fclose(maps);
    unsigned char *used = wb_shared_memory(pages + 1);
    for (size_t i = 0; i < mappings.count; used += mappings.items[i++].pages)
        mappings.items[i].used = used;
}

/* A new process has to fault in each page again, and to copy each that it writes. A small table is
 * made ready whole, as the next instance may use another part. */
static void ready_pages(const mapping *m) {
    enum { SMALL_PAGES = 2048 };
    if (m->advice == MADV_POPULATE_WRITE && m->pages <= SMALL_PAGES)
        memset(m->used, 1, m->pages);
    for (size_t first = 0, end = 0; first < m->pages; first = end + 1) {
        for (end = first; end < m->pages && (m->used[end] & 1);)
            end++;
        if (end > first)
            madvise(m->start + first * page_bytes(), (end - first) * page_bytes(), m->advice);
    }
}

void wb_call_in_copy(wb_runner *runner, double *seconds) {
    static struct {
        wb_solver_reply reply;
        bool finished;
    } * result;
    static uint64_t oom_kills;
    if (!result) {
        result = wb_shared_memory(sizeof *result);
        oom_kills = wb_oom_kills();
        runner->prepare(runner, 1);
        list_mappings();
    }
    result->finished = false;
    const pid_t copy = wb_fork();
    if (copy == 0) {
        for (size_t i = 0; i < mappings.count; i++)
            ready_pages(&mappings.items[i]);
        const double clocked = runner->reply->clocked_seconds, cpu = runner->reply->cpu_seconds;
        const bool may_start_threads = runner->call_seconds > WB_SHORTEST_WAIT;
        if (may_start_threads)
            wb_cpu_time_start(runner->reply);
        free(wb_resize(NULL, 1, 1)); /* so that the allocator's code is in the cache */
        wb_runner_solve(runner);
        if (may_start_threads) {
            wb_cpu_time_stop(runner->reply);
            runner->reply->clocked_seconds += clocked;
            runner->reply->cpu_seconds += cpu;
        }
        for (const mapping *m = mappings.items; m < mappings.items + mappings.count; m++)
            mincore(m->start, m->pages * page_bytes(), m->used);
        result->reply = *runner->reply;
        result->finished = true;
        _exit(WB_OK);
    }
    int status = 0;
    waitpid(copy, &status, 0);
    if (result->finished)
        *runner->reply = result->reply;
    else
        wb_record_death(runner->reply, status, oom_kills);
    *seconds += runner->reply->usage.seconds;
    runner->next = (runner->next + 1) % runner->count;
}
