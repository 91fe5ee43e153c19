/* What `compare` says of one point: in sentences, as JSON, and as a line of a table. */
#pragma once

#include "bench/run/compare.h"
#include "cli/verdicts.h"

void wb_print_comparison(const wb_sweep *sweep, const wb_comparison *c);
json_t *wb_comparison_json(const wb_sweep *sweep, const wb_comparison *c);
wb_verdict_line wb_comparison_line(const wb_sweep *sweep, const wb_comparison *c);
