/* What solvers did on earlier instances, and from that, what to expect of them on the next.
 *
 * Only an instance that is no larger in any size, and the same in all else, says anything. A solver
 * with an estimate has it corrected by the longest such run. For one without, that run is
 * extrapolated as a power of each size. That is only a guess: it may put a witness last, but
 * rules nothing out. */
#pragma once

#include "core/params.h"
#include "support/json.h"

enum { WB_MAX_SIZES = 8 };

/* Where an instance lies among the others. */
typedef struct {
    uint64_t group; /* a fingerprint of the parameters that are not sizes */
    double sizes[WB_MAX_SIZES];
} wb_coordinates;

wb_coordinates wb_coordinates_of(const wb_params *params);

typedef struct {
    uint64_t solver; /* any number that tells them apart */
    wb_coordinates coordinates;
    double estimate; /* its seconds, or 0 */
    double seconds;  /* that it took, or at which it was stopped */
    double bytes;    /* at which it was stopped, or 0 */
    bool stopped;
} wb_observation;

/* Starts as {0}. */
typedef struct {
    wb_observation *items;
    size_t count;
} wb_history;

void wb_history_add(wb_history *history, wb_observation observation);
void wb_history_free(wb_history *history);

typedef struct {
    double seconds;                        /* the estimate, if nothing better is known */
    bool informed;                         /* by a run that was long enough to say something */
    bool seen;                             /* it has been run on a smaller instance at all */
    double stopped_seconds, stopped_bytes; /* the highest limits that it has met, or 0 */
} wb_expectation;

wb_expectation wb_history_expect(const wb_history *history, uint64_t solver,
                                 const wb_coordinates *coordinates, double estimate);

/* For a run that is resumed. */
json_t *wb_history_to_json(const wb_history *history);
void wb_history_from_json(const json_t *list, wb_history *history);
