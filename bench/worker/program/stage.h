/* Inside a worker: which stage of its job it is in, so that a failure there is named as that. */
#pragma once

#include "bench/worker/protocol.h"

/* Also has a crash tell the harness its stage. */
void wb_stages_start(int channel);

/* Only notes it, for where a system call would disturb a timing. */
void wb_enter_stage(wb_stage stage);

/* Tells the harness too, which gives the stage a deadline of its own. */
void wb_announce_stage(wb_stage stage);
