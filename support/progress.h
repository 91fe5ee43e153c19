/* Progress on standard error: a bar with the time left on a terminal, and plain lines in a pipe. */
#pragma once

#include "core/base.h"

typedef struct {
    double total, done; /* in the caller's units of work */
    double start, drawn;
    bool terminal;
    char label[160];
} wb_progress;

wb_progress wb_progress_start(double total);

/* Names the work now under way. In a pipe this prints a line. */
void wb_progress_label(wb_progress *progress, const char *label);
void wb_progress_advance(wb_progress *progress, double work);

/* Takes the bar off the screen, before a message or at the end. */
void wb_progress_hide(const wb_progress *progress);

/* The columns of the terminal at `fd`, or 0 if it is none. */
size_t wb_terminal_width(int fd);

/* The columns that UTF-8 text takes, at one a character. */
size_t wb_text_width(const char *text);
