/* The analysis as files, for other programs to read. */
#pragma once

#include "plots/analysis/dataset.h"
#include "support/ledger.h"

/* Writes fits.csv and crossovers.csv into the dataset's folder, and totals.csv if it has a set of
 * files. */
wb_status wb_write_analysis(const wb_dataset *data, wb_ledger *ledger, wb_error *error);
