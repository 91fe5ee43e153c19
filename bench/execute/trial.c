/* A function runs inside a worker. A command runs as the worker's child, which lets the worker
 * measure it without the harness's own memory in the way. */
#include "bench/execute/trial.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "bench/problems/judges.h"
#include "support/hash.h"
#include "support/scratch.h"

const char *const wb_timer_names[WB_TIMERS] = {"gbench", "hyperfine"};

wb_case wb_case_of(const wb_solver *solver) {
    return (wb_case){solver, wb_best_isa(), 1, WB_GBENCH, NULL};
}

double wb_trial_seconds(const wb_trial *trial) {
    return fmin(trial->seconds, trial->busy_seconds);
}

bool wb_trial_warms_up(const wb_trial *trial) {
    const wb_solver *solver = trial->config.solver;
    const double longest =
        wb_is_function(solver) ? solver->build->language->longest_warm_up : WB_NATIVE_WARM_UP;
    return trial->repeated || (wb_trial_seconds(trial) < longest && !trial->called_once);
}

wb_trial wb_trial_of(const wb_case *config, size_t memory_limit) {
    wb_trial trial = {.config = *config,
                      .forecast = {.solver = config->solver},
                      .memory_limit = memory_limit,
                      .outcome = WB_UNVERIFIED,
                      .instances = 1};
    if (config->solver->form == WB_SCRIPT)
        trial.meter = WB_INTERPRETER;
    else if (config->solver->role == WB_ROLE_FOREIGN || config->solver->form != WB_LINKED)
        trial.meter = config->solver->form == WB_COMMAND ? WB_PROCESS : WB_HEAP_AND_STACK;
    wb_answer_init(&trial.answer);
    return trial;
}

void wb_trial_clear(wb_trial *trial) {
    wb_answer_clear(&trial->answer);
    wb_buffer_free(&trial->later_answers);
}

void wb_trial_forecast(const wb_testbed *testbed, wb_trial *trial) {
    static const double MARGIN = 2; /* estimates of memory are good to well within this */
    const wb_config config = {trial->config.solver, trial->config.isa, trial->config.threads,
                              trial->memory_limit};
    if (!testbed->problem->forecast)
        return;
    const wb_forecast forecast =
        testbed->problem->forecast(testbed->problem, &config, testbed->instance);
    trial->forecast = forecast;
    if (forecast.unsupported)
        trial->outcome =
            WB_FAIL(&trial->note, WB_UNSUPPORTED, "unsupported: %s", forecast.unsupported);
    else if (forecast.bytes > MARGIN * (double)trial->memory_limit)
        trial->outcome = WB_FAIL(
            &trial->note, WB_TOO_LARGE, "estimated at %s, past the memory limit of %s",
            wb_bytes_label(forecast.bytes).text, wb_bytes_label((double)trial->memory_limit).text);
    else if (forecast.solver != config.solver &&
             strcmp(forecast.solver->name, wb_case_name(&trial->config)) != 0)
        wb_error_set(&trial->note, "chose %s", forecast.solver->name);
}

static uint64_t key_of(const wb_case *config) {
    return wb_mix(wb_hash_text(0, config->solver->name)) + config->threads * WB_ISA_COUNT +
           config->isa;
}

wb_expectation wb_trial_expect(const wb_history *history, const wb_coordinates *coordinates,
                               const wb_trial *trial) {
    return wb_history_expect(history, key_of(&trial->config), coordinates, trial->forecast.seconds);
}

static void remember(wb_testbed *testbed, const wb_trial *trial, double limit) {
    wb_observation seen = {key_of(&trial->config), testbed->coordinates, trial->forecast.seconds,
                           .stopped = wb_outcomes[trial->outcome].at_limit};
    if (trial->outcome == WB_MEMORY)
        seen.bytes = (double)trial->memory_limit;
    else
        seen.seconds = seen.stopped ? limit : wb_trial_seconds(trial);
    if (seen.stopped || (trial->has_answer && testbed->remembered))
        wb_history_add(&testbed->history, seen);
}

void wb_trial_add_remark(wb_trial *trial, const char *text) {
    wb_error_append(&trial->note, "%s%s", *trial->note.text ? "; " : "", text);
}

void wb_trial_remark(wb_trial *trial) {
    if (trial->leaked_bytes > 0)
        wb_trial_add_remark(
            trial, wb_sprintf("leaks %s a call", wb_bytes_label((double)trial->leaked_bytes).text));
    if (trial->keeps_state)
        wb_trial_add_remark(trial, "keeps state between calls, which makes later ones cheaper");
    if (trial->too_quick_to_tell)
        wb_trial_add_remark(trial, "may keep state between calls, but is too quick to tell");
    if (trial->first_calls)
        wb_trial_add_remark(trial,
                            trial->keeps_state || trial->too_quick_to_tell
                                ? "timed on first calls (--calls repeated times the later ones)"
                                : "timed on first calls");
    if (trial->cut_short)
        wb_trial_add_remark(trial, "fewer instances than asked for could be held or verified");
    if (trial->learnable)
        wb_trial_add_remark(trial,
                            wb_sprintf("timed on %s, whose branches the CPU may learn",
                                       trial->instances == 1 ? "one instance" : "few instances"));
    if (trial->meter == WB_TRACEMALLOC)
        wb_trial_add_remark(trial, "its peak is that of the objects made in one call");
    if (trial->meter == WB_INTERPRETER)
        wb_trial_add_remark(trial,
                            "its peak is how far the interpreter's resident set grew in one call");
}

void wb_trial_explain(const wb_testbed *testbed, const wb_trial *trial, wb_error *note) {
    const wb_judge *judge = wb_judge_of(testbed->problem, trial->config.solver);
    if (judge)
        wb_tell_if_outside(testbed->problem, judge, testbed->instance, note);
    if (trial->printed_nothing)
        wb_error_append(note, "%s", wb_why_a_program(testbed->problem, trial->config.solver));
}

wb_status wb_trials_rule_out_machine(const wb_testbed *testbed, const wb_trial *trials,
                                     size_t count) {
    if (*testbed->fault.text)
        WB_TRY(wb_rule_out_machine(testbed->fault.text, testbed->error));
    for (size_t i = 0; i < count; i++)
        if (wb_trial_failed(&trials[i]))
            WB_TRY(wb_rule_out_machine(trials[i].note.text, testbed->error));
    return WB_OK;
}

const char *wb_trial_meter(const wb_trial *trial) {
    static const char *const names[WB_METERS] = {"allocator", "heap+stack",  "resident",
                                                 "process",   "interpreter", "tracemalloc"};
    return names[trial->meter];
}

wb_agreement wb_compare_answers(wb_testbed *testbed, const wb_solver *solver,
                                const wb_answer *given, const wb_answer *expected,
                                wb_error *detail) {
    const wb_question question = {testbed->instance, given,
                                  expected,          solver,
                                  testbed->judge,    testbed->doubles_only,
                                  testbed->timeout,  testbed->memory_limit};
    detail->text[0] = '\0';
    const wb_agreement agreement = testbed->problem->compare(testbed->problem, &question, detail);
    if (agreement == WB_CHECKER_FAILED)
        wb_testbed_blame(testbed, detail->text);
    return agreement;
}

static void record(wb_testbed *testbed, wb_trial *trial, wb_outcome outcome, const wb_error *note) {
    if (outcome == WB_UNVERIFIED)
        return;
    trial->outcome = outcome;
    wb_error_set(&trial->note, "%.*s", (int)sizeof note->text - 1, note->text);
    wb_trial_explain(testbed, trial, &trial->note);
    if (outcome == WB_PROBLEM_FAULT)
        wb_testbed_blame(testbed, trial->note.text);
}

const char *wb_sanitizer_runtime(const wb_testbed *testbed, const wb_solver *solver) {
    if (solver->build && solver->build->sanitizer_runtime)
        return solver->build->sanitizer_runtime;
    return testbed->problem->build ? testbed->problem->build->sanitizer_runtime : NULL;
}

static bool takes_times(const wb_job *job) {
    return job->kind != WB_JOB_SOLVE && job->kind != WB_JOB_POOL;
}

/* Making a callee's arguments and reading its answer are off the clock, but must fit in the limits
 * on its worker. An interpreter may hold some eighty bytes for a cell of one. */
static void allow_for_callee(const wb_testbed *testbed, const wb_solver *solver, wb_call *call) {
    enum { INTERPRETER_BYTES = 128 << 20, COPIES_FOR_A_BYTE = 80 };
    static const double SECONDS_A_BYTE = 1e-6;
    const size_t bytes = wb_instance_bytes(testbed->instance);
    call->seconds += (double)(bytes + testbed->pool_bytes) * SECONDS_A_BYTE;
    call->allowed_bytes +=
        COPIES_FOR_A_BYTE * bytes + (solver->form == WB_SCRIPT ? INTERPRETER_BYTES : 0U);
}

/* Adds the solver to the job, its message and the call. Returns what must be freed once that is
 * sent. */
static void *add_to_job(const wb_trial *trial, size_t side, wb_job *job, wb_message *message,
                        wb_call *call) {
    const wb_solver *solver = trial->config.solver;
    const bool candidate = wb_is_function(solver);
    wb_solver_spec *spec = &job->solvers[side];
    *spec = (wb_solver_spec){solver->index, trial->config.isa, trial->config.threads,
                             .instances = job->kind == WB_JOB_STATE ? 1 : trial->instances};
    wb_message_add_text(message, trial->library || !candidate ? trial->library : solver->code);
    wb_message_add_text(message, candidate ? solver->symbol : NULL);
    call->deep_stack |= solver->form != WB_LINKED;
    call->wrapper = trial->wrapper;
    if (!takes_times(job))
        return NULL;
    /* Half as much again, for the gaps that growing arrays leave. */
    spec->heap_bytes = trial->peak_bytes + trial->peak_bytes / 2;
    spec->room_bytes = trial->room_bytes;
    spec->seconds = wb_trial_seconds(trial);
    spec->warm_up = wb_trial_warms_up(trial);
    job->first_calls |= trial->first_calls;
    if (job->kind == WB_JOB_COUNT) { /* nothing that was measured may bear on a count */
        spec->heap_bytes = 0;
        spec->warm_up = false;
    }
    void *digits = wb_answer_send(&trial->answer, &spec->answer, message);
    wb_message_add(message, trial->later_answers.bytes, trial->later_answers.length);
    /* Its verified answers, as they came and unpacked, and its latest. */
    call->allowed_bytes += spec->heap_bytes + 2 * (spec->room_bytes + trial->later_answers.length);
    return digits;
}

static void take_answers(wb_testbed *testbed, wb_trial *trial, wb_job_kind kind,
                         const wb_solver_reply *result, wb_message *received) {
    trial->room_bytes = WB_MAX(trial->room_bytes, result->room_bytes);
    if (kind == WB_JOB_POOL && received->count > WB_REPLY_PAYLOAD)
        wb_buffer_add(&trial->later_answers, received->parts[WB_REPLY_PAYLOAD],
                      received->bytes[WB_REPLY_PAYLOAD]);
    else if (!wb_answer_receive(&result->answer, received, WB_REPLY_PAYLOAD, &trial->answer))
        record(testbed, trial, WB_MEMORY, &(wb_error){"no memory to write out the answer"});
}

wb_status wb_run_job(wb_testbed *testbed, wb_worker *worker, wb_job job, double seconds,
                     wb_trial *const *trials, wb_reply *reply) {
    const wb_build *build = testbed->problem->build;
    const size_t count = job.kind == WB_JOB_PAIRS ? 2 : 1;
    job.built_in = !build;
    job.instance = *testbed->instance;
    job.memory_limit = trials[0]->memory_limit;
    job.watch_statics = testbed->metered && trials[0]->config.solver->form != WB_LINKED;
    wb_message message = wb_job_message(&job, wb_problem_address(testbed->problem)), received;
    /* The cap only stops a runaway; the peak is held to the limit afterwards. It allows for the
     * instances, and for answers as large. */
    wb_call call = {.arrays = &testbed->arrays,
                    .metered = testbed->metered && trials[0]->meter != WB_ALLOCATOR,
                    .seconds = seconds,
                    .memory_limit = job.memory_limit,
                    .allowed_bytes = 2 * (wb_instance_bytes(testbed->instance) +
                                          testbed->pool_bytes + job.answer_bytes)};
    void *digits[2] = {NULL, NULL};
    for (size_t i = 0; i < count; i++) {
        if (!call.sanitizer_runtime)
            call.sanitizer_runtime = wb_sanitizer_runtime(testbed, trials[i]->config.solver);
        digits[i] = add_to_job(trials[i], i, &job, &message, &call);
        if (trials[i]->config.solver->function)
            allow_for_callee(testbed, trials[i]->config.solver, &call);
    }
    call.bound = job.first_calls || job.kind == WB_JOB_STATE || job.kind == WB_JOB_COUNT;
    call.judged = testbed->judge;
    call.counted = job.kind == WB_JOB_COUNT;
    wb_ending ending;
    wb_status status = wb_worker_call(worker, &call, &message, &received, &ending, testbed->error);
    free(digits[0]);
    free(digits[1]);
    *reply = received.count > 0 ? *(const wb_reply *)received.parts[0] : (wb_reply){0};
    for (size_t i = 0; i < count && status == WB_OK; i++) {
        const wb_solver_reply *result = &reply->solvers[i];
        if (ending.outcome != WB_UNVERIFIED)
            record(testbed, trials[i], ending.outcome, &ending.note);
        else if (result->unusable)
            status = WB_FAIL(testbed->error, WB_BAD_INPUT, "cannot run %s: %.900s",
                             trials[i]->config.solver->name, result->message.text);
        else if (result->outcome != WB_UNVERIFIED)
            record(testbed, trials[i], result->outcome, &result->message);
        else if (!takes_times(&job))
            take_answers(testbed, trials[i], job.kind, result, &received);
    }
    wb_message_free(&received);
    return status;
}

wb_status wb_trial_parse(wb_testbed *testbed, wb_trial *trial, const char *printed,
                         wb_answer *answer) {
    enum { LONGEST_QUOTE = 60 };
    const wb_status status = testbed->problem->parse_answer(testbed->problem, testbed->instance,
                                                            printed, answer, testbed->error);
    const char *start = printed + strspn(printed, " \t\r\n"), *newline = strchr(start, '\n');
    trial->printed_nothing = !*start;
    if (status != WB_WRONG)
        return status;
    if (!*start)
        trial->outcome = WB_FAIL(&trial->note, WB_MISTAKEN, "it printed nothing%s",
                                 wb_why_a_program(testbed->problem, trial->config.solver));
    else
        trial->outcome = WB_FAIL(&trial->note, WB_MISTAKEN,
                                 "it printed something other than one valid answer: '%.*s'%s",
                                 (int)WB_MIN(strcspn(start, "\r\n"), LONGEST_QUOTE), start,
                                 newline && newline[1] ? " and more lines" : "");
    return WB_OK;
}

static wb_status record_command(wb_testbed *testbed, wb_trial *trial, const wb_call *call,
                                const wb_reply *reply) {
    const char *messages = reply->solvers[0].message.text;
    const int code = reply->exit_code;
    if (code == WB_NOT_EXECUTABLE || code == WB_NOT_FOUND) {
        wb_error_set(testbed->error, "cannot run %s", trial->config.solver->name);
        wb_add_last_words(testbed->error, messages);
        return WB_BAD_INPUT;
    }
    if (reply->event != WB_EXITED || code != 0) {
        const int signal = reply->signal ? reply->signal : wb_signal_behind(code);
        const wb_ending ending = wb_ending_of(call, reply->event, code, signal, messages);
        record(testbed, trial, ending.outcome, &ending.note);
    }
    return WB_OK;
}

wb_status wb_run_shell(wb_testbed *testbed, wb_worker *worker, const char *command,
                       const char *input, double seconds, wb_trial *trial, wb_answer *answer,
                       wb_reply *reply) {
    static const double GRACE_SECONDS = 10; /* the worker itself enforces the limit */
    /* A timed run has hyperfine in it too, and may hold the instance as text and parsed. */
    enum { TEXT_FOR_A_BYTE = 8 };
    /* Room for a fraction of twice ten million digits. A user's problem may have any answer. */
    enum { LONGEST_NUMBER = 24 << 20, SHARE_OF_MEMORY = 8 };
    const size_t instance_bytes = wb_instance_bytes(testbed->instance),
                 most_output =
                     LONGEST_NUMBER +
                     (testbed->problem->reference ? trial->memory_limit / SHARE_OF_MEMORY : 0);
    const wb_job job = {.kind = WB_JOB_SHELL,
                        .answer_bytes = most_output,
                        .allowed_bytes =
                            answer ? 0 : WB_WORKER_OWN_BYTES + TEXT_FOR_A_BYTE * instance_bytes,
                        .instance = *testbed->instance,
                        .memory_limit = trial->memory_limit,
                        .seconds = seconds};
    wb_message message = wb_job_message(&job, ""), received;
    wb_message_add_text(&message, command);
    wb_message_add_text(&message, input);
    wb_call call = {.deep_stack = true,
                    .counted = trial->wrapper,
                    .judged = testbed->judge,
                    .seconds = seconds + GRACE_SECONDS,
                    .memory_limit = job.memory_limit,
                    .allowed_bytes = job.allowed_bytes + 2 * most_output};
    wb_ending ending;
    WB_TRY(wb_worker_call(worker, &call, &message, &received, &ending, testbed->error));
    record(testbed, trial, ending.outcome, &ending.note);
    if (received.count == 0)
        return WB_OK;
    *reply = *(const wb_reply *)received.parts[0];
    call.seconds = seconds;
    wb_status status = record_command(testbed, trial, &call, reply);
    if (status == WB_OK && wb_trial_is_valid(trial) && answer)
        status = wb_trial_parse(testbed, trial, received.parts[WB_REPLY_PAYLOAD], answer);
    wb_message_free(&received);
    return status;
}

wb_status wb_trial_solve(wb_testbed *testbed, wb_worker *worker, wb_trial *trial, double seconds) {
    const wb_solver *solver = trial->config.solver;
    wb_reply reply = {0};
    trial->outcome = WB_UNVERIFIED;
    if (solver->form == WB_COMMAND) {
        WB_TRY(wb_testbed_save(testbed));
        WB_TRY(wb_run_shell(testbed, worker, solver->code, testbed->path, seconds, trial,
                            &trial->answer, &reply));
    } else {
        WB_TRY(
            wb_run_job(testbed, worker, (wb_job){.kind = WB_JOB_SOLVE}, seconds, &trial, &reply));
    }
    trial->has_answer = wb_trial_is_valid(trial);
    trial->seconds = reply.solvers[0].seconds;
    trial->busy_seconds = reply.solvers[0].busy_seconds;
    trial->peak_bytes = reply.solvers[0].peak_bytes;
    trial->kept_bytes = reply.solvers[0].kept_bytes;
    trial->has_threads = reply.solvers[0].has_threads;
    trial->may_keep_state = reply.solvers[0].may_keep_state;
    if (trial->has_answer)
        trial->meter = (wb_meter_kind)(reply.solvers[0].meter % (unsigned)WB_METERS);
    if (trial->has_answer && trial->peak_bytes > trial->memory_limit) {
        const wb_ending ending =
            wb_ending_of(&(wb_call){.memory_limit = trial->memory_limit}, WB_OVER_MEMORY, 0, 0, "");
        record(testbed, trial, ending.outcome, &ending.note);
    }
    remember(testbed, trial, seconds);
    return WB_OK;
}
