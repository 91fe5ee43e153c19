/* Names that keep imported timings apart. */
#pragma once

#include "bench/import/timings.h"

/* Gives each argument a name that a column can have, and appends those to `parameters`. An unnamed
 * one is n, and then n2 and so on. */
wb_status wb_name_arguments(wb_timings *timings, wb_strings *parameters, wb_error *error);

/* Where two timings have the same algorithm and arguments, they may still be of other code, so they
 * are not pooled. That algorithm's name gets what tells them apart: the file, the settings, or a
 * number. */
void wb_tell_apart(wb_timings *timings);
