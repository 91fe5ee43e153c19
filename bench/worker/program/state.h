/* Inside a worker: how much a solver gains from what its earlier calls have left in its process. */
#pragma once

#include "bench/worker/program/clocking.h"

/* Does a WB_JOB_STATE. */
void wb_time_first_and_later(const wb_task *task, wb_solver_reply *reply);
