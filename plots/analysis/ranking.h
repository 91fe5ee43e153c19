/* Which algorithm is fastest where. */
#pragma once

#include "plots/analysis/crossover.h"

/* The algorithms that are ranked. */
typedef enum { WB_AMONG_ALL, WB_AMONG_PLAIN, WB_AMONG_TUNED } wb_among;

/* The row, if it has a time and may be named as the fastest. Of several that ran the same code,
 * only one may: that code's own, if it is there. */
const wb_row *wb_contender(const wb_panel *panel, size_t series, size_t point, wb_among among);

typedef struct {
    const wb_row *row;  /* with the least median; null if none has a time */
    const wb_row *next; /* the best of other code, which may have timed out; null if it is alone */
    bool clear;         /* it beats all others, and there are others */
} wb_winner;

wb_winner wb_winner_at(const wb_panel *panel, size_t point, wb_among among);

typedef WB_ARRAY(size_t) wb_series_list;

/* The contenders that nothing beats. */
wb_series_list wb_front_at(const wb_panel *panel, size_t point, wb_among among);

/* A stretch of neighbouring points, at each of which two or more algorithms can be compared, and
 * all of its leaders have a time that none beats, or beats by little. */
typedef struct {
    wb_series_list leaders;
    size_t first, last;
    double behind;   /* the largest ratio by which a leader is beaten, or 0 */
    bool even;       /* nothing is beaten anywhere in it */
    bool by_seed;    /* on some single seed, one that is level with a leader is far ahead of it or
                        behind */
    bool unverified; /* some time of a leader is */

    bool tied; /* somewhere in it, another is not beaten either */

    bool crossed; /* it took over at `crossover`, and not merely where another ended */
    wb_crossover crossover;
} wb_lead;

typedef WB_ARRAY(wb_lead) wb_leads;

wb_leads wb_find_leads(const wb_panel *panel, wb_among among);
