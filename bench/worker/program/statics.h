/* The static and thread-local data of users' libraries, without which a solver can keep no state.
 */
#pragma once

#include "core/base.h"

/* Notes which libraries are the worker's own. It comes before any other is loaded. */
void wb_statics_start(void);

typedef struct {
    uint64_t fingerprint;
    bool unknown; /* they point to other memory, where anything may change, or are too large to read
                   */
} wb_statics;

wb_statics wb_statics_now(void);

/* Of every byte of them, however many there are. */
uint64_t wb_statics_fingerprint(void);

/* Of memory that may have parts which were never written. Zeros add nothing. */
uint64_t wb_fingerprint(const void *start, size_t bytes);

static inline bool wb_may_keep_state(wb_statics before, wb_statics after) {
    return after.unknown || before.fingerprint != after.fingerprint;
}
