/* Inside a worker: whether a few instances of a pool take most of its time. A part of the pool then
 * says little about the mean, so the pool is timed only in whole passes. */
#pragma once

#include "bench/worker/program/runner.h"

/* `seconds` has the time of one call on each of the instances from the second to before `end`, and
 * is overwritten. The slower ones are solved again for at most `most_seconds`, as a stall may have
 * made them so. */
bool wb_is_uneven(wb_runner *runner, const wb_instances *instances, double *seconds, size_t end,
                  double most_seconds);
