/* One solver on one instance: running it in a worker, and what came of that. */
#pragma once

#include "bench/execute/testbed.h"

typedef enum { WB_GBENCH, WB_HYPERFINE, WB_TIMERS } wb_timer;
extern const char *const wb_timer_names[WB_TIMERS];

/* A solver with the settings that tell its rows apart. */
typedef struct {
    const wb_solver *solver;
    wb_isa isa;
    unsigned threads;
    wb_timer timer;
    const char *label; /* that the user gave it, or null */
} wb_case;

typedef WB_ARRAY(wb_case) wb_cases;

/* In results and messages. A command that repeats it needs the solver's own name. */
static inline const char *wb_case_name(const wb_case *config) {
    return config->label ? config->label : config->solver->name;
}

/* With the best instruction set, and one thread. */
wb_case wb_case_of(const wb_solver *solver);

typedef struct {
    wb_case config;
    wb_forecast forecast;
    size_t memory_limit;
    wb_answer answer;
    const wb_solver *verified_by;
    double seconds, busy_seconds; /* of the first solve, which is never reported as a time */
    double start_up_seconds;      /* of a whole process, or 0 if that is unknown */
    size_t peak_bytes;

    /* How it is to be timed; see pool.h and state.h. */
    const char *library; /* its own with another layout, or null */
    const char *wrapper; /* a command that runs its worker, or null */
    size_t instances;
    size_t failed_instance;          /* of the pool, if it is on that one that it does not stand */
    wb_buffer later_answers;         /* packed, to the pool after its first instance */
    size_t room_bytes;               /* the most that an answer has taken in a worker */
    size_t kept_bytes, leaked_bytes; /* not freed by its first call; nor by any other */
    bool keeps_state;                /* that makes later calls cheaper than a first one */
    bool may_keep_state, too_quick_to_tell;
    bool has_threads;              /* from its loading on, so that it cannot run in a copy */
    bool first_calls, called_once; /* the latter in each process, however quick it is */
    bool learnable, cut_short;     /* it has fewer instances than it should; than were asked for */
    bool mostly_start_up;

    bool has_answer;
    bool printed_nothing; /* as a command; that is no evidence of its being right */
    bool repeated;        /* its later calls are to be timed, however slow its first was */
    bool disputed;        /* it counts as wrong, but it may be the other solver that is */
    bool outnumbered;     /* in that dispute, no other solver takes its side */
    wb_meter_kind meter;
    wb_outcome outcome;
    wb_error note;
} wb_trial;

static inline bool wb_trial_is_valid(const wb_trial *trial) {
    return wb_outcomes[trial->outcome].valid;
}

static inline bool wb_trial_failed(const wb_trial *trial) {
    return wb_outcomes[trial->outcome].failed;
}

/* The lesser of its two times, so that a stall of the machine does not pass for slowness. */
double wb_trial_seconds(const wb_trial *trial);

/* Whether it is called before the clock starts, and more than once in a process. */
bool wb_trial_warms_up(const wb_trial *trial);

/* A trial of which nothing is known. It needs clearing. */
wb_trial wb_trial_of(const wb_case *config, size_t memory_limit);
void wb_trial_clear(wb_trial *trial);

/* Asks the problem about the testbed's instance. A trial that is unsupported, or needs far too much
 * memory, then no longer stands. */
void wb_trial_forecast(const wb_testbed *testbed, wb_trial *trial);

wb_expectation wb_trial_expect(const wb_history *history, const wb_coordinates *coordinates,
                               const wb_trial *trial);

/* Solves once, within `seconds`. The answer is then unverified, or the outcome says why there is
 * none. */
wb_status wb_trial_solve(wb_testbed *testbed, wb_worker *worker, wb_trial *trial, double seconds);

/* Appends to the note of a trial that stands what a reader of its time should know. */
void wb_trial_remark(wb_trial *trial);
void wb_trial_add_remark(wb_trial *trial, const char *text);

/* Appends to the note of a trial that failed or met a limit what may explain that: the instance is
 * outside the limits of its judge, or it is not called as its author may have meant. */
void wb_trial_explain(const wb_testbed *testbed, const wb_trial *trial, wb_error *note);

/* Fails if a trial or the problem's own code has failed, and the machine is the likely cause. What
 * they came to must then not be reported. */
wb_status wb_trials_rule_out_machine(const wb_testbed *testbed, const wb_trial *trials,
                                     size_t count);

/* How the trial's peak memory was measured, as results.csv spells it. */
const char *wb_trial_meter(const wb_trial *trial);

/* Whether the solver's answer `given` is as good as `expected`. */
wb_agreement wb_compare_answers(wb_testbed *testbed, const wb_solver *solver,
                                const wb_answer *given, const wb_answer *expected,
                                wb_error *detail);

/* The library that must be preloaded where the solver is loaded with its problem, or null. */
const char *wb_sanitizer_runtime(const wb_testbed *testbed, const wb_solver *solver);

/* Any job for solvers. The rest of it follows from its one or two trials, which get any answers,
 * and in which any failure is recorded. */
wb_status wb_run_job(wb_testbed *testbed, wb_worker *worker, wb_job job, double seconds,
                     wb_trial *const *trials, wb_reply *reply);

/* The same for a shell command, which reads `input` unless that is null. If `answer` is not null,
 * it gets what the command printed. */
wb_status wb_run_shell(wb_testbed *testbed, wb_worker *worker, const char *command,
                       const char *input, double seconds, wb_trial *trial, wb_answer *answer,
                       wb_reply *reply);

/* Reads what a command printed as an answer. If it is none, the trial is wrong. */
wb_status wb_trial_parse(wb_testbed *testbed, wb_trial *trial, const char *printed,
                         wb_answer *answer);
