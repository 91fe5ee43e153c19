/* Which trials are not worth running. */
#pragma once

#include "bench/execute/trial.h"

/* Makes the trial invalid, with the reason in its note, if it is sure to meet a limit there. */
void wb_skip_if_hopeless(const wb_testbed *testbed, const wb_coordinates *coordinates,
                         wb_trial *trial);
