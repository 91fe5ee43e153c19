/* A process with all that it has started: the members of its group, and their descendants. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#include "core/base.h"

/* What they hold together. Once that seems to pass `doubt`, a page that several of them share is
 * counted only once, which takes longer to find out. */
size_t wb_process_tree_bytes(pid_t leader, size_t doubt);

/* Calls `visit` for each child of this process, and tells whether it returned true for any. A
 * signal handler may call this. */
bool wb_visit_children(bool (*visit)(pid_t child));

/* How many processes the system has killed for lack of memory, in any control group. */
uint64_t wb_oom_kills(void);
