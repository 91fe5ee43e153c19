/* The peak memory of code that does not count its own: the most that it held from malloc, plus the
 * deepest that its stack went. Static arrays and mappings escape both, so the growth of the
 * resident set is taken instead where that is far larger, and where the heap's meter is
 * not loaded. */
#pragma once

#include "bench/worker/program/meter.h"
#include "bench/worker/protocol.h"

/* Runs `work` once. `*not_its_own` is read afterwards, and taken off the resident set. */
void wb_measure_peak(void (*work)(void *), void *argument, const size_t *not_its_own,
                     wb_solver_reply *reply);

/* Runs a set-up, and returns the memory that it keeps. */
size_t wb_measure_kept(void (*work)(void *), void *argument);

/* Null where it is not loaded. */
wb_heap_meter *wb_loaded_meter(void);

/* Whether a count of bytes is to be believed, beside the growth of the resident set. */
bool wb_count_covers(size_t counted, size_t grown);

/* What is held from malloc, give or take a constant. 0 where the heap's meter is not loaded. */
ptrdiff_t wb_heap_bytes(void);

/* For another process: lowers the peak of its resident set to what it has now, and returns that;
 * and returns the peak. */
size_t wb_restart_peak(pid_t process);
size_t wb_resident_peak(pid_t process);
