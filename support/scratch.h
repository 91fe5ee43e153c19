/* The private folder for builds and other temporary files. */
#pragma once

#include "core/error.h"

/* It is made at the first call: in $TMPDIR, or in another usual place if no code may run there. */
wb_status wb_scratch_folder(const char **path, wb_error *error);

/* Null until it is made. A signal handler may call this. */
const char *wb_scratch_if_made(void);

/* For when something has failed with `message`. It fails in turn, with WB_UNABLE, if the machine is
 * the likely cause: the message says so, or the disk with the temporary files is full. */
wb_status wb_rule_out_machine(const char *message, wb_error *error);
