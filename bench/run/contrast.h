/* A point may have one instance, or one answer to all of them. Its solvers are then tried on
 * others, until one shows that a constant would not have passed. */
#pragma once

#include "bench/run/point.h"

/* Each of a user's solvers for which there is no such instance becomes unverified. */
wb_status wb_require_contrast(wb_point *point, wb_error *error);
