/* The instances that a timing cycles through.
 *
 * A CPU learns the branches of an instance that is solved again and again, which flatters branching
 * code. So a small instance gets company: more with the same parameters, and other seeds. Every
 * answer to those is verified too, and a wrong one counts like any other. */
#pragma once

#include "bench/meters/measurement.h"
#include "bench/run/sweep.h"

/* Gives each valid case on the testbed's instance its number of instances, its answers to them and
 * their mean work, and leaves the pool on the testbed. `given` made that instance. */
wb_status wb_pool_fill(wb_sweep *sweep, const wb_params *given, wb_testbed *testbed,
                       wb_measurement *all);
