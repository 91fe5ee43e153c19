#include "support/progress.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "support/process.h"

size_t wb_terminal_width(int fd) {
    struct winsize size = {0};
    const char *kind = getenv("TERM");
    if (!isatty(fd) || (kind && strcmp(kind, "dumb") == 0))
        return 0;
    return ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
}

size_t wb_text_width(const char *text) {
    size_t width = 0;
    for (; *text; text++)
        width += (*text & 0xC0) != 0x80;
    return width;
}

wb_progress wb_progress_start(double total) {
    return (wb_progress){
        .total = total, .start = wb_now(), .terminal = wb_terminal_width(STDERR_FILENO) > 0};
}

static double share_done(const wb_progress *progress) {
    return progress->total > 0 ? fmin(progress->done / progress->total, 1) : 0;
}

static void draw(wb_progress *progress) {
    enum { BAR = 20 };
    const double now = wb_now(), share = share_done(progress), elapsed = now - progress->start;
    if (!progress->terminal || now - progress->drawn < 0.1)
        return;
    progress->drawn = now;
    const long left = lround(share > 0 && elapsed > 1 ? elapsed * (1 - share) / share
                                                      : progress->total - progress->done);
    const int filled = (int)(share * BAR);
    char line[256];
    snprintf(line, sizeof line, "[%.*s%*s] %3.0f%%  %ld:%02ld left  %s", filled,
             "####################", BAR - filled, "", 100 * share, left / 60, left % 60,
             progress->label);
    fprintf(stderr, "\r%.*s\033[K", (int)wb_terminal_width(STDERR_FILENO) - 1, line);
}

void wb_progress_label(wb_progress *progress, const char *label) {
    snprintf(progress->label, sizeof progress->label, "%s", label);
    if (!progress->terminal)
        fprintf(stderr, "[%3.0f%%] %s\n", 100 * share_done(progress), label);
    draw(progress);
}

void wb_progress_advance(wb_progress *progress, double work) {
    progress->done += work;
    draw(progress);
}

void wb_progress_hide(const wb_progress *progress) {
    if (progress->terminal)
        fputs("\r\033[K", stderr);
}
