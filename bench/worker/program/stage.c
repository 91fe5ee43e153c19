#include "bench/worker/program/stage.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static int harness = -1; /* there is none when hyperfine runs the worker */
static volatile sig_atomic_t current, announced;

static bool send_stage(void) {
    announced = current;
    return harness < 0 ||
           write(harness, &(unsigned char){(unsigned char)(WB_FIRST_STAGE_BYTE + current)}, 1) == 1;
}

/* Code that does not check malloc has met a limit, which is not the same as being wrong. */
static void on_crash(int number) {
    const bool refused = errno == ENOMEM;
    if (current != announced)
        send_stage();
    if (refused)
        _exit(WB_EXIT_NO_MEMORY);
    raise(number);
}

void wb_stages_start(int channel) {
    static const int crashes[] = {SIGSEGV, SIGABRT};
    harness = channel;
    for (size_t i = 0; i < WB_COUNT(crashes); i++) {
        const struct sigaction ours = {.sa_handler = on_crash, .sa_flags = (int)SA_RESETHAND};
        struct sigaction before; /* a sanitizer's handler stays */
        if (sigaction(crashes[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL)
            sigaction(crashes[i], &ours, NULL);
    }
}

void wb_enter_stage(wb_stage stage) {
    current = (sig_atomic_t)stage;
}

void wb_announce_stage(wb_stage stage) {
    fflush(stdout);
    wb_enter_stage(stage);
    if (!send_stage())
        _exit(WB_UNABLE);
}
