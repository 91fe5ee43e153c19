/* Talking to an interpreter that runs one of the drivers in bench/solvers/glue.
 *
 * It has a socket as its descriptor 3, so nothing that a solution prints can get in between. A
 * message is its length and then its parts, each of which is a length, that many bytes, and a NUL.
 * Lengths have 64 bits.
 *
 * A message to the driver holds requests. Each is a part with a verb and some words, and then any
 * parts that the verb takes. The reply is "ok" and the parts of all their results; or else "failed"
 * or "memory", and a message. The driver speaks first, as if it had been asked to `load`. */
#pragma once

#include "bench/worker/protocol.h"
#include "support/process.h"

/* For a worker, whose whole job the harness holds to a deadline. */
#define WB_JOBS_DEADLINE 1e9

/* Starts as {0}. */
typedef struct {
    bool running;
    wb_process process; /* unless it is a fork server's child */
    int socket, fork_server;
    wb_buffer request, reply;
    wb_packed unread;
    wb_outcome outcome; /* WB_UNVERIFIED, or how the last message failed */
    wb_error message;
} wb_dialogue;

/* `launch` lacks only its words. The interpreter gets `extra` as its descriptor 4, unless that is
 * -1. */
wb_status wb_dialogue_start(wb_dialogue *dialogue, const char *command, wb_launch launch, int extra,
                            wb_error *error);

/* Gets a copy of a fork server's interpreter, in this process's group. False if there is no server.
 */
bool wb_dialogue_fork(wb_dialogue *dialogue, const char *address);

/* These add a part to the next message. */
void wb_dialogue_say(wb_dialogue *dialogue, const char *format, ...) WB_PRINTF(2, 3);
void wb_dialogue_add(wb_dialogue *dialogue, const void *bytes, size_t length);

/* Sends that message, unless it is empty. */
void wb_dialogue_send(wb_dialogue *dialogue);

/* Sends it, and waits for a reply. False if that is not "ok". A copy has no deadline but that of
 * its group. */
bool wb_dialogue_ask(wb_dialogue *dialogue, double seconds);

/* The reply's next part, which has a NUL after it, and lasts until the next reply. Empty if there
 * is none. */
wb_packed wb_dialogue_take(wb_dialogue *dialogue);

void wb_dialogue_stop(wb_dialogue *dialogue);
