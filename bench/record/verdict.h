/* From timings to "faster", "slower" or "unclear", and from there to a gate. */
#pragma once

#include "bench/record/quantity.h"
#include "core/error.h"
#include "support/statistics.h"

typedef enum { WB_UNCLEAR, WB_FASTER, WB_SLOWER } wb_verdict;

/* The chance of any false verdict in one whole comparison, however many points it has. */
#define WB_VERDICT_RISK 0.005

/* Two separate runs differ by at least this much of whatever the machine was doing. */
#define WB_UNPAIRED_FLOOR 0.10

typedef struct {
    wb_interval ratio; /* new time over old */
    wb_verdict verdict;
    double detectable; /* a relative change that would get its verdict nine times in ten */
} wb_effect;

/* A comparison may take any number of early looks at its samples so far, and then one last. The
 * risk is that of all of them together. */
typedef enum { WB_EARLY_LOOK, WB_LAST_LOOK } wb_look;

/* From one log(new / old) for each independent process, at one of `points` points. Sorts them.
 * `moved` says that the code of both sides lay elsewhere in each. */
wb_effect wb_paired_effect(double *log_ratios, size_t count, size_t points, bool moved,
                           wb_look look);

/* With fewer, the last look could hardly give a verdict. */
size_t wb_fewest_pairs(size_t points);

/* Whether more samples could not change the verdict; or the gate, unless the slowdown that it has
 * `allowed` is NaN. */
bool wb_is_settled(const wb_effect *effect, double allowed);

/* From the times of two separate runs. `drift` is a further factor that the
 * machine alone may have made. */
wb_effect wb_unpaired_effect(const double *old, size_t old_count, const double *new,
                             size_t new_count, size_t points, double drift);

/* The ratio is at most this, with 97.5% confidence. A gate passes only if every case does, so one
 * that is too slow gets through no more often among many cases than alone: this risk is not
 * divided. */
double wb_unpaired_bound(const double *old, size_t old_count, const double *new, size_t new_count);

/* From two medians with their intervals, where the samples are not to be had. Each may be off by
 * `doubt` more, as a factor on their ratio. */
wb_effect wb_effect_of_intervals(wb_interval old, wb_interval new, double doubt);

/* From counts of instructions, which have no noise. Equal ones are "unclear". */
wb_effect wb_effect_of_counts(uint64_t old, uint64_t new);

/* On a sum, from those on its terms and the terms' old values. */
wb_effect wb_effect_on_sum(const wb_effect *effects, const double *olds, size_t count);

/* WB_WRONG if it is slower, by more than `allowed`; WB_OK if the interval rules that out; otherwise
 * WB_UNABLE. */
wb_status wb_gate(const wb_effect *effect, double allowed);

/* The more serious of two gates' results: failed, then undecided. */
wb_status wb_worse(wb_status a, wb_status b);

/* What a comparison decides by, and its words for that. */
typedef struct {
    const wb_quantity *quantity;
    const char *verdicts[3];
    const char *(*sentence)(const wb_effect *effect, const char *old, const char *new);
    const char *ratio, *basis; /* for a chart: its axis, and what it shows */
    const char *measured;      /* "timed" */
    const char *worse_by[2];   /* around a percentage */
    const char *advice;        /* for a gate that is undecided */
} wb_criterion;

/* "new.c is faster: 1.31 times as fast as old.c (1.29 to 1.33)." Fewer instructions need not be
 * faster, so counts have other words. */
extern const wb_criterion wb_by_time, wb_by_instructions;
