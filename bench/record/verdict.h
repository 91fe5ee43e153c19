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

/* From one log(new / old) for each independent process, at one of `points` points. Sorts them.
 * `moved` says that the code of both sides lay elsewhere in each. */
wb_effect wb_paired_effect(double *log_ratios, size_t count, size_t points, bool moved);

/* From the times of two separate runs, which it overwrites. `drift` is a further factor that the
 * machine alone may have made. */
wb_effect wb_unpaired_effect(double *old, size_t old_count, double *new, size_t new_count,
                             size_t points, double drift);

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
