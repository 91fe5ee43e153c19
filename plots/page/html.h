/* report.html. */
#pragma once

#include "plots/analysis/findings.h"
#include "plots/charts/gnuplot.h"
#include "support/ledger.h"

/* `figures` has those of each section, which must have been rendered as SVG. */
wb_status wb_write_html(const wb_findings *findings, const wb_pictures *figures, wb_ledger *ledger,
                        wb_error *error);
