#include "bench/worker/worker.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "bench/worker/environment.h"
#include "build_info.h"
#include "support/companion.h"
#include "support/files.h"
#include "support/shell.h"

/* Loading an instance and sending an answer are off the clock, but must end too. */
enum { PATIENCE_SECONDS = 120 };

enum { DEEP_STACK_BYTES = 1 << 30 }; /* more than any judge gives */

static const char *worker_program, *meter_library,
    *stacks_library; /* held, or null if they are missing */

void wb_worker_hold(void) {
    worker_program = wb_hold_companion("walkbench-worker");
    meter_library = wb_hold_companion("walkbench-meter.so"); /* a sanitized build has none */
    stacks_library = wb_hold_companion("walkbench-stacks.so");
}

wb_status wb_worker_path(const char **path, wb_error *error) {
    *path = worker_program;
    return worker_program ? WB_OK : wb_companion_missing("walkbench-worker", error);
}

wb_launch wb_interpreter_launch(bool judged) {
    const wb_surroundings surroundings = {
        .stacks = stacks_library, .judged = judged, .interpreter = true};
    return (wb_launch){.environment = wb_worker_environment(surroundings),
                       .stack_bytes = DEEP_STACK_BYTES};
}

static wb_status start(wb_worker *worker, const wb_call *call, wb_error *error) {
    const char *program = NULL;
    WB_TRY(wb_worker_path(&program, error));
    wb_strings words = {0};
    WB_TRY(wb_shell_split(call->wrapper ? call->wrapper : "", &words, error));
    WB_APPEND(words, call->wrapper ? program : "walkbench-worker");
    WB_APPEND(words, WB_COMMIT);
    WB_APPEND(words, NULL);
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return WB_FAIL(error, WB_UNABLE, "cannot start a worker: %s", strerror(errno));
    const struct timeval patience = {PATIENCE_SECONDS, 0};
    setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(ends[0], SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    const char *meter = call->metered ? meter_library : NULL;
    const wb_surroundings surroundings = {
        call->sanitizer_runtime ? call->sanitizer_runtime : meter,
        call->deep_stack && !call->counted ? stacks_library : NULL, call->judged,
        /* Binding at a first call also takes kilobytes of stack. */
        call->bound || call->metered, false};
    const wb_launch launch = {.program = call->wrapper ? NULL : program,
                              .argv = words.items,
                              .environment = wb_worker_environment(surroundings),
                              .passed =
                                  (const int[]){ends[1], call->arrays ? *call->arrays : ends[1]},
                              .stack_bytes = call->deep_stack ? DEEP_STACK_BYTES : 0};
    const wb_status status = wb_process_start(&worker->process, &launch, error);
    close(ends[1]);
    worker->socket = ends[0];
    worker->has_begun = worker->has_solved = worker->sent_ahead = false;
    worker->table_bytes = 0;
    if (status != WB_OK)
        close(ends[0]);
    return status;
}

/* A worker that has stopped making sense is about to die, or else is ended. */
static wb_event await_end(wb_worker *worker) {
    const wb_event event = wb_process_watch(&worker->process, -1, 5);
    return event == WB_TIMED_OUT ? WB_EXITED : event;
}

/* False if the byte is no stage. */
static bool enter_stage(wb_worker *worker, unsigned char byte) {
    if ((unsigned)(byte - WB_FIRST_STAGE_BYTE) > WB_FINISHED)
        return false;
    worker->stage = (wb_stage)(byte - WB_FIRST_STAGE_BYTE);
    worker->has_solved |= worker->stage != WB_BEFORE_CALL;
    return true;
}

/* Its end may be noticed before the last stages that it announced. */
static void read_last_stages(wb_worker *worker) {
    unsigned char byte = 0;
    while (worker->stage != WB_FINISHED && recv(worker->socket, &byte, 1, MSG_DONTWAIT) == 1 &&
           enter_stage(worker, byte))
        worker->has_begun = true;
}

static wb_event await_stage(wb_worker *worker, double seconds) {
    const wb_event event = wb_process_watch(&worker->process, worker->socket, seconds);
    unsigned char byte = 0;
    if (event != WB_READY)
        return event;
    return wb_read_all(worker->socket, &byte, 1) && enter_stage(worker, byte) ? WB_READY
                                                                              : await_end(worker);
}

/* The solvers' limit may be too short for what is not theirs, or is not measured. */
static double limit_of(wb_stage stage, double seconds) {
    enum { INSPECTIONS_FOR_A_CALL = 4 }; /* writing an answer out can take longer than finding it */
    if (stage == WB_INSPECTING)
        return WB_OWN_CODE_SECONDS + INSPECTIONS_FOR_A_CALL * seconds;
    return stage == WB_CALLING || stage == WB_SETTING_UP ? seconds
                                                         : fmax(seconds, WB_OWN_CODE_SECONDS);
}

void wb_name_stage(wb_stage stage, wb_error *note) {
    static const char *const places[WB_FINISHED] = {
        [WB_SETTING_UP] = "its set-up",
        [WB_TEARING_DOWN] = "its teardown",
        [WB_BEFORE_CALL] = "the function `before` of walkbench_around",
        [WB_AFTER_CALL] = "the function `after` of walkbench_around"};
    if (stage < WB_FINISHED && places[stage])
        wb_error_prefix(note, "in %s: ", places[stage]);
}

static bool is_reply(const wb_message *message) {
    const wb_reply *reply = message->parts[0];
    return message->count > 0 && message->bytes[0] == sizeof *reply &&
           (unsigned)reply->solvers[0].outcome < WB_OUTCOMES &&
           (unsigned)reply->solvers[1].outcome < WB_OUTCOMES;
}

static wb_event converse(wb_worker *worker, const wb_message *job, double seconds,
                         wb_message *reply) {
    worker->stage = WB_CALLING;
    const bool sent = worker->sent_ahead || wb_message_send(worker->socket, job);
    worker->sent_ahead = false;
    if (!sent)
        return await_end(worker);
    wb_event event = await_stage(worker, PATIENCE_SECONDS);
    worker->has_begun = event == WB_READY;
    while (event == WB_READY && worker->stage != WB_FINISHED)
        event = await_stage(worker, limit_of(worker->stage, seconds));
    if (event == WB_READY)
        event = wb_process_watch(&worker->process, worker->socket, PATIENCE_SECONDS);
    if (event != WB_READY ||
        (wb_message_receive(worker->socket, worker->process.memory_limit, reply) &&
         is_reply(reply)))
        return event;
    return await_end(worker);
}

wb_ending wb_ending_of(const wb_call *call, wb_event event, int exit_code, int signal,
                       const char *messages) {
    wb_ending ending;
    if (event == WB_TIMED_OUT) {
        ending.outcome = WB_FAIL(&ending.note, WB_TIMEOUT, "stopped after %s",
                                 wb_seconds_label(call->seconds).text);
    } else if (event == WB_FLOODED) {
        ending.outcome = WB_FAIL(&ending.note, WB_CRASHED, "stopped for a flood of output");
    } else if (event == WB_OVER_MEMORY) {
        ending.outcome = WB_FAIL(&ending.note, WB_MEMORY, "stopped at the memory limit of %s",
                                 wb_bytes_label((double)call->memory_limit).text);
    } else if (event == WB_STARVED) {
        ending.outcome = WB_FAIL(&ending.note, WB_MEMORY,
                                 "the system killed it for lack of memory; there is %s in all",
                                 wb_bytes_label((double)wb_memory_size()).text);
    } else if (exit_code == WB_EXIT_NO_MEMORY) {
        ending.outcome = WB_FAIL(&ending.note, WB_MEMORY, "the system refused it memory");
    } else {
        ending.outcome =
            WB_FAIL(&ending.note, WB_CRASHED, "%s %s", signal ? "killed by" : "ended with",
                    wb_process_ending(exit_code, signal));
        wb_add_last_words(&ending.note, messages);
    }
    return ending;
}

wb_message wb_job_message(const wb_job *job, const char *problem) {
    wb_message message = {0};
    wb_message_add(&message, job, sizeof *job);
    wb_message_add_text(&message, problem);
    return message;
}

wb_status wb_worker_call(wb_worker *worker, const wb_call *call, const wb_message *job,
                         wb_message *reply, wb_ending *ending, wb_error *error) {
    wb_process *process = &worker->process;
    *reply = (wb_message){0};
    ending->outcome = WB_UNVERIFIED;
    ending->note.text[0] = '\0';
    if (!process->pid)
        WB_TRY(start(worker, call, error));
    wb_buffer_clear(&process->errors);
    process->memory_limit = call->memory_limit + call->allowed_bytes + WB_WORKER_OWN_BYTES;
    const wb_event event = converse(worker, job, call->seconds, reply);
    if (event == WB_READY)
        return WB_OK;
    if (event == WB_EXITED)
        read_last_stages(worker);
    close(worker->socket);
    wb_message_free(reply);
    const int code = event == WB_EXITED ? process->exit_code : 0;
    if (code == WB_EXIT_OTHER_BUILD)
        return WB_FAIL(error, WB_UNABLE,
                       "walkbench-worker is from another build; install both programs together");
    if (code == WB_EXIT_NO_PROCESS || (code == WB_NOT_FOUND && !worker->has_begun)) {
        wb_error_set(error, "the system cannot start a process for a worker");
        wb_add_last_words(error, wb_buffer_text(&process->errors));
        return WB_UNABLE;
    }
    if (code == WB_EXIT_MISUSE || code == WB_EXIT_TOO_LARGE) {
        ending->outcome = code == WB_EXIT_MISUSE ? WB_PROBLEM_FAULT : WB_TOO_LARGE;
        wb_add_last_words(&ending->note, wb_buffer_text(&process->errors));
    } else {
        wb_call staged = *call;
        staged.seconds = limit_of(worker->stage, call->seconds);
        *ending = wb_ending_of(&staged, event, process->exit_code, process->signal,
                               wb_buffer_text(&process->errors));
        wb_name_stage(worker->stage, &ending->note);
        if (worker->stage == WB_BEFORE_CALL && !worker->has_solved && ending->outcome != WB_MEMORY)
            ending->outcome = WB_PROBLEM_FAULT;
    }
    return WB_OK;
}

void wb_worker_send_ahead(wb_worker *worker, const wb_message *job) {
    worker->sent_ahead = wb_message_send(worker->socket, job);
}

void wb_worker_stop(wb_worker *worker) {
    const bool running = worker->process.pid;
    wb_process_free(&worker->process);
    if (running)
        close(worker->socket);
}
