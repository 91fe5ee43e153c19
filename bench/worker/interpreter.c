/* A callee in an interpreter, which runs one of the drivers in bench/solvers/glue.
 *
 * They talk in lines over a socket, the driver's descriptor 3, so nothing that a solution prints
 * can get in between. The driver speaks first, as if it had been told to load.
 *
 *     load          ->  ok WARMING_SECONDS    runs the user's file afresh
 *     stage JSON    ->  ok                    a list of calls, each a list of arguments
 *     call          ->  ok SECONDS CPU        makes them all, in so much time and processor time
 *     trace         ->  ok BYTES              the same, for the peak of their objects; or 0
 *     answers       ->  ok TEXT<tab>TEXT...   each as a command would print it; see WB_IN_PLACE
 *
 * In place of ok there may be `failed MESSAGE` or `memory MESSAGE`. What JSON cannot say comes as
 * {"integers": ["1"]}, for a list with any item beyond 2^53, and {"reals": ["NaN"]}; with
 * "single": true where it is a number. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "bench/worker/callee.h"
#include "bench/worker/environment.h"
#include "bench/worker/worker.h"
#include "support/shell.h"

/* Loading the file is off the clock, but must end too. The harness sees to all other deadlines. */
static const double LOADING_SECONDS = 60, FOREVER = 1e9;

typedef struct {
    wb_callee callee;
    wb_process process;
    int socket;
    wb_buffer line;
    char *answers[WB_MOST_CALLS]; /* in `line` */
    bool answered;
} interpreter;

static void record_end(interpreter *p, wb_event event, double seconds) {
    wb_callee *callee = &p->callee;
    const char *messages = wb_buffer_text(&p->process.errors);
    const wb_ending ending = wb_ending_of(&(wb_call){.seconds = seconds}, event,
                                          p->process.exit_code, p->process.signal, messages);
    callee->outcome = ending.outcome;
    callee->message = ending.note;
    if (strstr(messages, "heap out of memory")) /* Node.js has a limit of its own, and aborts */
        callee->outcome = WB_FAIL(&callee->message, WB_MEMORY, "the interpreter's heap is full");
    callee->interpreter = 0;
    close(p->socket);
    wb_process_free(&p->process);
}

/* What follows "ok", or "" after a failure. */
static char *await_reply(interpreter *p, double seconds) {
    static const double DYING_SECONDS = 5;
    static char nothing[1];
    wb_buffer *line = &p->line;
    wb_buffer_clear(line);
    wb_buffer_clear(&p->process.errors);
    while (line->length == 0 || line->bytes[line->length - 1] != '\n') {
        char block[1 << 14];
        wb_event event = wb_process_watch(&p->process, p->socket, seconds);
        const ssize_t count = event == WB_READY ? read(p->socket, block, sizeof block) : 0;
        if (count <= 0) {
            if (event == WB_READY)
                event = wb_process_watch(&p->process, -1, DYING_SECONDS);
            record_end(p, event, seconds);
            return nothing;
        }
        wb_buffer_add(line, block, (size_t)count);
    }
    line->bytes[--line->length] = '\0';
    char *rest = line->bytes;
    const char *word = strsep(&rest, " ");
    rest = rest ? rest : nothing;
    if (strcmp(word, "ok") == 0)
        return rest;
    p->callee.outcome = WB_FAIL(&p->callee.message,
                                strcmp(word, "memory") == 0 ? WB_MEMORY : WB_CRASHED, "%s", rest);
    return nothing;
}

/* Null if the batch has failed before. */
static char *ask(interpreter *p, const char *request, double seconds) {
    if (p->callee.outcome != WB_UNVERIFIED)
        return NULL;
    ssize_t count = 0; /* if it has died, waiting for the reply tells how */
    for (size_t left = strlen(request); left > 0 && count >= 0; left -= (size_t)WB_MAX(count, 0))
        count = send(p->socket, request += count, left, MSG_NOSIGNAL);
    return await_reply(p, seconds);
}

static void add_text(wb_buffer *json, wb_array text) {
    wb_buffer_add(json, "\"", 1);
    for (const unsigned char *at = text.data, *end = at + text.count; at < end; at++)
        if (*at < ' ' || *at > '~' || *at == '"' || *at == '\\')
            wb_buffer_printf(json, "\\u%04x", *at);
        else
            wb_buffer_add(json, at, 1);
    wb_buffer_add(json, "\"", 1);
}

static bool is_beyond_json(const wb_argument *argument) {
    static const long double LARGEST_SAFE = 0x1p53 - 1;
    const wb_type_traits *type = &wb_types[argument->items.type];
    for (size_t i = 0; (type->real || type->size == 8) && i < argument->items.count; i++) {
        const long double item = wb_argument_item(argument, i);
        if (type->real ? !isfinite(item) : fabsl(item) > LARGEST_SAFE)
            return true;
    }
    return false;
}

static void add_item(wb_buffer *json, const wb_argument *argument, size_t index, bool quoted) {
    wb_buffer_add(json, "\"", quoted);
    if (wb_types[argument->items.type].real) {
        const double item = (double)wb_argument_item(argument, index);
        if (isfinite(item))
            wb_buffer_printf(json, "%.16e", item); /* which no reader takes for an integer */
        else
            wb_buffer_printf(json, "%s%s", item < 0 ? "-" : "", isnan(item) ? "NaN" : "Infinity");
    } else {
        const wb_label digits = wb_item_label(argument->items, index);
        wb_buffer_add(json, digits.text, strlen(digits.text));
    }
    wb_buffer_add(json, "\"", quoted);
}

static void add_argument(wb_buffer *json, const wb_argument *argument, wb_rank rank) {
    const size_t count = argument->items.count, columns = argument->columns;
    if (argument->items.type == WALKBENCH_CHAR) {
        add_text(json, argument->items);
        return;
    }
    const bool single = rank == WB_NUMBER && count == 1, tagged = is_beyond_json(argument);
    if (tagged)
        wb_buffer_printf(json, "{\"single\":%s,\"%s\":", single ? "true" : "false",
                         wb_types[argument->items.type].real ? "reals" : "integers");
    wb_buffer_add(json, "[", tagged || !single);
    for (size_t i = 0; i < count; i++) {
        wb_buffer_add(json, ",", i > 0);
        wb_buffer_add(json, "[", columns > 0 && i % columns == 0);
        add_item(json, argument, i, tagged);
        wb_buffer_add(json, "]", columns > 0 && (i + 1) % columns == 0);
    }
    wb_buffer_add(json, "]", tagged || !single);
    wb_buffer_add(json, "}", tagged);
}

static void stage(wb_callee *callee, const wb_instance *const *batch, size_t calls) {
    wb_buffer request = {0};
    wb_buffer_printf(&request, "stage [");
    for (size_t call = 0; call < calls; call++) {
        wb_actuals actuals;
        wb_function_actuals(&callee->function, batch[call], &actuals);
        wb_buffer_printf(&request, call > 0 ? ",[" : "[");
        for (size_t i = 0; i < actuals.count; i++) {
            wb_buffer_add(&request, ",", i > 0);
            add_argument(&request, &actuals.items[i], callee->function.parameters[i].rank);
        }
        wb_buffer_printf(&request, "]");
        free(actuals.matrix);
    }
    wb_buffer_printf(&request, "]\n");
    ask((interpreter *)callee, request.bytes, FOREVER);
    wb_buffer_free(&request);
}

static void call(wb_callee *callee) {
    static const double ONE_TICK = 1e-9;
    const char *reply = ask((interpreter *)callee, "call\n", FOREVER);
    char *rest = NULL;
    callee->seconds = fmax(strtod(reply ? reply : "", &rest), ONE_TICK);
    callee->cpu_seconds = strtod(rest, NULL);
}

static size_t trace(wb_callee *callee) {
    const char *reply = ask((interpreter *)callee, "trace\n", FOREVER);
    return reply ? strtoull(reply, NULL, 10) : 0;
}

static const char *printed(wb_callee *callee, size_t index) {
    interpreter *p = (interpreter *)callee;
    char *rest = p->answered ? NULL : ask(p, "answers\n", FOREVER);
    for (size_t i = 0; !p->answered && i < WB_MOST_CALLS; i++)
        p->answers[i] = strsep(&rest, "\t");
    p->answered = true;
    return p->answers[index] ? p->answers[index] : "";
}

static void release(wb_callee *callee) {
    ((interpreter *)callee)->answered = false;
}

static void forget(wb_callee *callee) {
    ask((interpreter *)callee, "load\n", LOADING_SECONDS);
}

wb_status wb_interpreter_start(const char *command, wb_callee **callee, wb_error *error) {
    wb_strings words = {0};
    WB_TRY(wb_shell_split(command, &words, error));
    WB_APPEND(words, NULL);
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return WB_FAIL(error, WB_UNABLE, "cannot make a socket for the interpreter");
    interpreter *p = wb_keep(1, sizeof *p);
    const wb_launch launch = {.argv = words.items,
                              .environment = wb_interpreter_environment(),
                              .passed = (const int[]){ends[1], ends[1]}};
    const wb_status status = wb_process_start(&p->process, &launch, error);
    close(ends[1]);
    p->socket = ends[0];
    WB_TRY(status);
    p->callee = (wb_callee){stage,
                            call,
                            printed,
                            release,
                            .outcome = WB_UNVERIFIED,
                            .interpreter = p->process.pid,
                            .forget = forget,
                            .trace = trace};
    p->callee.warming_seconds = strtod(await_reply(p, LOADING_SECONDS), NULL);
    *callee = &p->callee;
    if (p->callee.outcome == WB_UNVERIFIED)
        return WB_OK;
    return WB_FAIL(error, WB_BAD_INPUT, "as it was loaded: %s", p->callee.message.text);
}
