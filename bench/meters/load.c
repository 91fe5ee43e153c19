#include "bench/meters/load.h"

#include <math.h>
#include <string.h>

/* Only the latest count, since a processor that has got hot stays slower. */
enum { REMEMBERED = 256 };

static double paces[REMEMBERED], usual_pace;
static size_t noted;

void wb_note_pace(const wb_sample *sample) {
    enum { QUICKEST_SHARE = 8 };
    paces[noted++ % REMEMBERED] = sample->pace_seconds * (1 - sample->queued_share);
    double sorted[REMEMBERED];
    const size_t count = WB_MIN(noted, REMEMBERED);
    wb_median(memcpy(sorted, paces, sizeof sorted), count);
    usual_pace = sorted[count / QUICKEST_SHARE];
}

double wb_slowdown_of(const wb_sample *sample) {
    static const double LONG_CALL = 0.1; /* of which the pace at its two ends says little */
    const double by_waiting = 1 / (1 - sample->queued_share);
    return sample->seconds > LONG_CALL ? by_waiting
                                       : fmax(sample->pace_seconds / usual_pace, by_waiting);
}
