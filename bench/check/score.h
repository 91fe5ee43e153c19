/* How good an accepted answer is, by each of its problem's scores. */
#pragma once

#include "bench/execute/trial.h"

/* `expected` is the reference's answer, or null if there is none; the trial then gets no scores.
 * `*fault` gets the first failure of a score, unless it has one already. */
void wb_score_trial(const wb_testbed *testbed, wb_trial *trial, const wb_answer *expected,
                    wb_error *fault);
