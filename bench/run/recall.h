/* Whether a solver is quicker on an instance that it has seen. This goes by the clock alone, so it
 * finds a memo wherever that is kept: in a file, in shared memory, or inside a library. */
#pragma once

#include "bench/run/point.h"

typedef enum { WB_IN_ONE_PROCESS, WB_ACROSS_PROCESSES } wb_recall_scope;

/* `*gain` gets how many times as long a first sight takes at least, or 1 if it is not steadily
 * longer. */
wb_status wb_measure_recall(wb_point *point, wb_testbed *testbed, const wb_measurement *m,
                            wb_recall_scope scope, double *gain);
