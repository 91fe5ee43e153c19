#include "bench/worker/interpreter.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bench/worker/environment.h"

wb_status wb_await_greeting(wb_dialogue *dialogue, wb_greeting *greeting, wb_error *error) {
    if (!wb_dialogue_ask(dialogue, WB_LOADING_SECONDS))
        return WB_FAIL(error, WB_BAD_INPUT, "as it was loaded: %.990s", dialogue->message.text);
    char *words = NULL;
    greeting->process = (pid_t)strtol(wb_dialogue_take(dialogue).bytes, &words, 10);
    greeting->warming_seconds = strtod(words, &words);
    greeting->has_setup = strtol(words, &words, 10);
    greeting->compiles = strtol(words, &words, 10);
    greeting->primed = strtol(words, &words, 10);
    greeting->traces = strtol(words, &words, 10);
    return WB_OK;
}

wb_status wb_interpreter_open(wb_interpreter *interpreter, const char *command,
                              const char *fork_server, wb_error *error) {
    wb_dialogue *dialogue = &interpreter->dialogue;
    if (!wb_dialogue_fork(dialogue, fork_server))
        WB_TRY(wb_dialogue_start(dialogue, command,
                                 (wb_launch){.environment = wb_interpreter_environment()}, -1,
                                 error));
    const wb_status status = wb_await_greeting(dialogue, &interpreter->greeting, error);
    if (status != WB_OK)
        wb_dialogue_stop(dialogue);
    return status;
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

/* Both drivers read NaN and Infinity, and integers of any size. */
static void add_item(wb_buffer *json, const wb_argument *argument, size_t index) {
    if (!wb_types[argument->items.type].real) {
        const wb_label digits = wb_item_label(argument->items, index);
        wb_buffer_add(json, digits.text, strlen(digits.text));
        return;
    }
    const double item = (double)wb_argument_item(argument, index);
    if (isfinite(item))
        wb_buffer_printf(json, "%.16e", item); /* which no reader takes for an integer */
    else
        wb_buffer_printf(json, "%s%s", item < 0 ? "-" : "", isnan(item) ? "NaN" : "Infinity");
}

static void add_argument(wb_buffer *json, const wb_argument *argument, wb_rank rank) {
    const size_t count = argument->items.count, columns = argument->columns;
    if (argument->items.type == WALKBENCH_CHAR) {
        add_text(json, argument->items);
        return;
    }
    const bool single = rank == WB_NUMBER && count == 1;
    wb_buffer_add(json, "[", !single);
    for (size_t i = 0; i < count; i++) {
        wb_buffer_add(json, ",", i > 0);
        wb_buffer_add(json, "[", columns > 0 && i % columns == 0);
        add_item(json, argument, i);
        wb_buffer_add(json, "]", columns > 0 && (i + 1) % columns == 0);
    }
    wb_buffer_add(json, "]", !single);
}

void wb_interpreter_add(wb_interpreter *interpreter, const wb_instance *instance) {
    const wb_function *function = &interpreter->function;

    wb_actuals actuals;
    wb_function_actuals(function, instance, &actuals);
    wb_buffer json = {0};
    for (size_t i = 0; i < actuals.count && function->passing == WB_AS_ARRAYS; i++) {
        wb_buffer_add(&json, i > 0 ? "," : "[", 1);
        add_argument(&json, &actuals.items[i], function->parameters[i].rank);
    }
    wb_buffer_add(&json, "]", 1);
    const wb_array whole = function->passing == WB_AS_ARRAYS
                               ? (wb_array){json.bytes, json.length, WALKBENCH_CHAR}
                               : actuals.items[0].items;
    wb_dialogue_add(&interpreter->dialogue, whole.data, whole.count);
    free(actuals.matrix);
    wb_buffer_free(&json);
}

void wb_add_answers(wb_dialogue *dialogue, const wb_answer *given, const wb_answer *expected,
                    const wb_instance *instance) {
    wb_dialogue_add(dialogue, given->items.data, given->items.count);
    wb_dialogue_add(dialogue, expected->items.data, expected->items.count);
    wb_dialogue_add(dialogue, instance ? instance->arrays[WB_PICKLE_ARRAY].data : "",
                    instance ? instance->arrays[WB_PICKLE_ARRAY].count : 0);
}
