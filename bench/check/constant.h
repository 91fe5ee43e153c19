/* Agreeing proves nothing if one fixed answer would have agreed every time, as 0 does where all
 * answers lie within the tolerance. */
#pragma once

#include "bench/execute/trial.h"

/* Whether the solver's answer to another instance, `constant`, would fail on the testbed's
 * instance, where `right` has passed. Zeros count as one constant, however many there are. */
bool wb_would_be_caught(const wb_testbed *testbed, const wb_solver *solver,
                        const wb_answer *constant, const wb_answer *right);

/* Makes a verified trial unverified, with that reason. */
void wb_doubt_constant(wb_trial *trial);
