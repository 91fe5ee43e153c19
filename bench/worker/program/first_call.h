/* Timing a call that leaves nothing behind, by making it in a copy of this process. */
#pragma once

#include "bench/worker/program/runner.h"

/* Memory that this process shares with the copies that it makes from now on. It is zeroed. */
void *wb_shared_memory(size_t bytes);

/* Forks a child that ends when this process does. */
pid_t wb_fork(void);

/* As wb_runner_batch, for one call. It takes about half a microsecond longer than it would in a
 * loop. The very first also pays for page faults, and shows which pages to have ready. */
void wb_call_in_copy(wb_runner *runner, double *seconds);
