/* Runs a solver in an interpreter, by the requests of interpreter.h.
 *
 * Its peak of memory is the growth of its resident set. A small need is lost in its spare memory,
 * so Python then traces its objects instead. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bench/worker/program/peak.h"
#include "bench/worker/program/runner.h"
#include "bench/worker/program/stage.h"
#include "bench/worker/worker.h"
#include "support/statistics.h"

static const double ONE_TICK = 1e-9;

typedef struct {
    wb_runner runner;
    wb_interpreter *interpreter;
    wb_dialogue *dialogue;
    const wb_job *job;
    bool repeats_setup;
    bool *held; /* by instance; null until the interpreter expects them */
    double *setup_seconds;
    size_t setups;
    wb_answer answer;
    double least_lead, most_lead; /* of this process's clock over the interpreter's */
} interpreting_runner;

static void enter(interpreting_runner *r, wb_stage stage) {
    wb_announce_stage(r->runner.reply->stage = stage);
}

static bool ask(interpreting_runner *r) {
    wb_solver_reply *reply = r->runner.reply;
    if (!wb_reply_is_valid(reply)) {
        wb_buffer_clear(&r->dialogue->request);
    } else if (!wb_dialogue_ask(r->dialogue, WB_JOBS_DEADLINE)) {
        reply->outcome = r->dialogue->outcome;
        reply->message = r->dialogue->message;
        wb_name_stage(reply->stage, &reply->message);
    }
    return wb_reply_is_valid(reply);
}

static double take_number(interpreting_runner *r) {
    return strtod(wb_dialogue_take(r->dialogue).bytes, NULL);
}

static double ask_number(interpreting_runner *r, const char *request) {
    wb_dialogue_say(r->dialogue, "%s", request);
    return ask(r) ? take_number(r) : 0;
}

static void make_arguments(interpreting_runner *r, size_t index) {
    enter(r, WB_INSPECTING);
    wb_dialogue_say(r->dialogue, "prepare %zu", index);
    ask(r);
}

static size_t growth(size_t before, size_t after) {
    return after - WB_MIN(before, after);
}

/* The resident set, from which its peak now starts again; 0 unless memory is being measured. */
static size_t restart_peak(interpreting_runner *r) {
    if (r->job->watch_statics)
        ask_number(r, "trim");
    return r->runner.counting ? wb_restart_peak(r->interpreter->greeting.process) : 0;
}

static void set_up(interpreting_runner *r, size_t index) {
    wb_setup_usage *usage = &r->runner.reply->usage.setup;
    make_arguments(r, index);
    const size_t before = restart_peak(r);
    enter(r, WB_SETTING_UP);
    r->setup_seconds[r->setups++] =
        fmax(ask_number(r, r->repeats_setup ? "setup 1" : "setup 0"), ONE_TICK);
    enter(r, WB_CALLING);
    usage->seconds = wb_median(r->setup_seconds, r->setups);
    usage->bytes = growth(before, restart_peak(r));
}

/* Has the interpreter get an instance with the next message, unless it has it. */
static void hold(interpreting_runner *r, size_t index) {
    const size_t count = r->runner.count;
    if (!r->held) {
        r->held = memset(wb_resize(NULL, count, sizeof *r->held), 0, count * sizeof *r->held);
        r->setup_seconds = wb_resize(r->setup_seconds, count, sizeof *r->setup_seconds);
        r->setups = 0;
        wb_dialogue_say(r->dialogue, "expect %zu", count);
    }
    if (r->held[index])
        return;
    r->held[index] = true;
    wb_dialogue_say(r->dialogue, "hold %zu", index);
    wb_interpreter_add(r->interpreter, &r->runner.instances[index]);
    if (r->interpreter->greeting.has_setup)
        set_up(r, index);
}

/* The primer may not have reached all that a library compiles. So its first call in a process does
 * not count. */
static void compile(interpreting_runner *r, size_t index) {
    bool *pending = &r->interpreter->greeting.compiles;
    if (*pending && !r->job->first_calls) {
        make_arguments(r, index);
        ask_number(r, "call");
        enter(r, WB_CALLING);
    }
    *pending = false;
}

static const wb_answer *take_answer(interpreting_runner *r, size_t index) {
    wb_solver_reply *reply = r->runner.reply;
    const wb_packed printed = wb_dialogue_take(r->dialogue);
    if (wb_reply_is_valid(reply))
        reply->outcome =
            wb_read_printed(r->runner.function, &r->runner.instances[index], printed.bytes,
                            printed.length, &r->answer, &reply->message);
    return wb_reply_is_valid(reply) ? &r->answer : NULL;
}

/* In one message. Only a call that takes some time can have taken much memory. */
static double call_at_once(interpreting_runner *r, size_t index) {
    static const double BRIEF_SECONDS = 1e-3;
    static size_t resident;
    wb_dialogue_say(r->dialogue, "solve");
    wb_interpreter_add(r->interpreter, &r->runner.instances[index]);
    const pid_t process = r->interpreter->greeting.process;
    if (r->runner.counting && !resident)
        resident = wb_restart_peak(process);
    const double seconds = ask(r) ? take_number(r) : 0;
    if (r->runner.counting && seconds > BRIEF_SECONDS) {
        r->runner.reply->usage.peak_bytes = growth(resident, wb_resident_peak(process));
        resident = 0;
    }
    return seconds;
}

/* So that only the call itself is held to the solver's limits. */
static double call_in_stages(interpreting_runner *r, size_t index) {
    wb_usage *usage = &r->runner.reply->usage;
    const pid_t process = r->interpreter->greeting.process;
    const bool watches_table = r->interpreter->greeting.has_setup &&
                               (r->job->watch_statics || r->job->kind == WB_JOB_POOL);
    hold(r, index);
    make_arguments(r, index);
    const double state = r->job->watch_statics ? ask_number(r, "state") : 0,
                 table = watches_table ? ask_number(r, "table") : 0;
    if (r->interpreter->greeting.compiles) {
        compile(r, index);
        make_arguments(r, index);
    }
    const size_t before = restart_peak(r);
    enter(r, WB_CALLING);
    const double seconds = ask_number(r, "call");
    enter(r, WB_INSPECTING);
    usage->peak_bytes = r->runner.counting ? growth(before, wb_resident_peak(process)) : 0;
    usage->may_keep_state = r->job->watch_statics && ask_number(r, "state") != state;
    usage->setup.changed |= watches_table && ask_number(r, "table") != table;
    const double later = ask_number(r, "answer");
    enter(r, WB_CALLING);
    return seconds + later;
}

static const wb_answer *call_once(interpreting_runner *r, double *seconds) {
    enum { SMALL_BYTES = 4 << 10 };
    wb_runner *runner = &r->runner;
    const wb_greeting *greeting = &r->interpreter->greeting;
    const size_t index = runner->next;
    const bool simple = wb_instance_bytes(&runner->instances[index]) <= SMALL_BYTES &&
                        !r->job->watch_statics && !greeting->has_setup && !greeting->compiles;
    runner->next = (index + 1) % runner->count;
    *seconds += fmax((simple ? call_at_once : call_in_stages)(r, index), ONE_TICK);
    const wb_answer *answer = take_answer(r, index);
    if (wb_runner_is_timed(runner))
        wb_runner_inspect(runner, &runner->instances[index], answer);
    return answer;
}

/* Of the next `most` calls, as many as have their instances after one more message. */
static uint64_t hold_for(interpreting_runner *r, uint64_t most) {
    enum { MESSAGE_BYTES = 64 << 10 };
    for (size_t call = 0; call < WB_MIN(most, r->runner.count); call++) {
        if (r->dialogue->request.length > MESSAGE_BYTES)
            return call;
        hold(r, (r->runner.next + call) % r->runner.count);
    }
    return most;
}

/* Its clock is read between two readings of ours, which bounds how far ours is ahead of it. However
 * long the messages take, an honest clock always stays within the same bounds. */
static bool keeps_time(wb_runner *runner) {
    static const double ROUNDING = 2e-6;
    interpreting_runner *r = (interpreting_runner *)runner;
    const double before = wb_now(), theirs = ask_number(r, "clock"), after = wb_now();
    r->least_lead = fmax(r->least_lead, before - theirs);
    r->most_lead = fmin(r->most_lead, after - theirs);
    return r->least_lead <= r->most_lead + ROUNDING;
}

static size_t time_calls(interpreting_runner *r, uint64_t most, double *seconds) {
    wb_runner *runner = &r->runner;
    if (isinf(r->least_lead))
        keeps_time(runner);
    const uint64_t calls = hold_for(r, most);
    compile(r, runner->next);
    wb_dialogue_say(r->dialogue, "time %zu %" PRIu64 " %.6f", runner->next, calls,
                    fmax(runner->end - wb_now(), 0));
    if (!ask(r))
        return 1;
    char *words = NULL;
    const size_t done = strtoull(wb_dialogue_take(r->dialogue).bytes, &words, 10);
    const double clocked = fmax(strtod(words, &words), ONE_TICK);
    *seconds += clocked;
    runner->reply->clocked_seconds += clocked;
    runner->reply->cpu_seconds += strtod(words, NULL);
    runner->next = (runner->next + done) % runner->count;
    while (r->dialogue->unread.length > 0 && wb_reply_is_valid(runner->reply)) {
        const size_t index = (size_t)take_number(r) % runner->count;
        wb_runner_inspect(runner, &runner->instances[index], take_answer(r, index));
    }
    return WB_MAX(done, 1);
}

static size_t delegate(wb_runner *runner, uint64_t most, double *seconds) {
    interpreting_runner *r = (interpreting_runner *)runner;
    if (wb_runner_is_timed(runner) && !runner->marking)
        return time_calls(r, most, seconds);
    call_once(r, seconds);
    return 1;
}

static void forget(wb_runner *runner) {
    interpreting_runner *r = (interpreting_runner *)runner;
    free(r->held);
    r->held = NULL;
    ask_number(r, "forget");
}

static bool is_settled(wb_runner *runner) {
    interpreting_runner *r = (interpreting_runner *)runner;
    const double before = ask_number(r, "state");
    wb_runner_solve(runner);
    return ask_number(r, "state") == before;
}

/* Tracing takes several times the time and the memory. */
static bool can_trace(const interpreting_runner *r, double seconds, size_t bytes) {
    static const double MOST_SECONDS = 0.25;
    enum { MOST_BYTES = 8 << 20 };
    return r->interpreter->greeting.traces && seconds <= MOST_SECONDS && bytes <= MOST_BYTES;
}

/* False if the resident set has to do. */
static bool trace(interpreting_runner *r, const char *request, double seconds, size_t *bytes) {
    if (!can_trace(r, seconds, *bytes))
        return false;
    make_arguments(r, 0);
    const double traced = ask_number(r, request);
    const bool believed =
        wb_reply_is_valid(r->runner.reply) && wb_count_covers((size_t)traced, *bytes);
    *bytes = believed ? (size_t)traced : *bytes;
    return believed;
}

/* If that fails, the first figures stand. */
static void trace_memory(interpreting_runner *r) {
    wb_solver_reply *const reply = r->runner.reply, scratch = *reply;
    wb_usage *usage = &reply->usage;
    r->runner.reply = &scratch;
    if ((usage->may_keep_state || usage->setup.changed) &&
        can_trace(r, usage->seconds, usage->peak_bytes))
        forget(&r->runner);
    hold(r, 0);
    if (trace(r, "trace call", usage->seconds, &usage->peak_bytes))
        usage->meter = WB_TRACEMALLOC;
    if (r->interpreter->greeting.has_setup)
        trace(r, "trace setup", usage->setup.seconds, &usage->setup.bytes);
    r->runner.reply = reply;
}

static const wb_answer *measure(wb_runner *runner) {
    interpreting_runner *r = (interpreting_runner *)runner;
    wb_usage *usage = &runner->reply->usage;
    runner->counting = true;
    const wb_answer *answer = call_once(r, &usage->seconds);
    usage->busy_seconds = usage->seconds;
    usage->meter = WB_INTERPRETER;
    if (answer && r->job->watch_statics)
        trace_memory(r);
    return answer;
}

static const wb_answer *last_answer(wb_runner *runner, size_t call) {
    (void)call;
    return &((interpreting_runner *)runner)->answer;
}

static void close_runner(wb_runner *runner) {
    interpreting_runner *r = (interpreting_runner *)runner;
    wb_answer_clear(&r->answer);
    free(r->held);
    free(r->setup_seconds);
    free(r);
}

wb_runner *wb_interpreting_runner(const wb_job *job, size_t side, wb_interpreter *interpreter) {
    interpreting_runner *r = wb_resize(NULL, 1, sizeof *r);
    *r = (interpreting_runner){.runner = {.answer = last_answer,
                                          .as_good = wb_callee_as_good,
                                          .close = close_runner,
                                          .delegate = delegate,
                                          .measure = measure,
                                          .forget = forget,
                                          .is_settled = is_settled,
                                          .keeps_time = keeps_time,
                                          .process = interpreter->greeting.process,
                                          .own_threads = interpreter->threads,
                                          .warming_seconds = interpreter->greeting.warming_seconds,
                                          .function = &interpreter->function},
                               .interpreter = interpreter,
                               .dialogue = &interpreter->dialogue,
                               .job = job,
                               .least_lead = -INFINITY,
                               .most_lead = INFINITY,
                               .repeats_setup = job->solvers[side].repeats_setup};
    wb_answer_init(&r->answer);
    return &r->runner;
}
