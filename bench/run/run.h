/* Running sweeps into a results folder. */
#pragma once

#include "bench/record/store.h"
#include "bench/run/manifest.h"

/* Each of these is reported as it is found. */
typedef struct {
    size_t failures; /* rows that are wrong or crashed */
    size_t faults;   /* instances on which the problem's own file failed */
} wb_run_tally;

/* Checks the parameters of every instance before anything is written, so that bad input shows at
 * the start. */
wb_status wb_run(wb_run_plan *plan, const char *folder, wb_store_mode mode, wb_run_tally *tally,
                 wb_error *error);
