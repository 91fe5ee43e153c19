/* Naming the likely cause of a wrong answer, from the problem's suspicions.
 *
 * A small answer equals that to some other question by chance. So a suspicion is named only if it
 * is telling, or if it also explains what the solver does on several more instances. */
#pragma once

#include "bench/check/check.h"

/* Appends a telling suspicion to the note of a wrong trial on the testbed's instance. */
void wb_diagnose_trial(const wb_testbed *testbed, wb_trial *trial);

/* Appends any that holds to the note of the check's failure. */
wb_status wb_diagnose_failure(wb_check *check);
