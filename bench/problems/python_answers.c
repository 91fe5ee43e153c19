/* The answers to a problem in Python: comparing two, scoring one, and their text. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bench/problems/python.h"
#include "bench/problems/resemblance.h"
#include "bench/worker/interpreter.h"
#include "bench/worker/worker.h"
#include "support/shell.h"

static wb_status ask_in_time(wb_python_problem *python, double timeout, size_t memory_limit,
                             wb_error *error) {
    static const double SECONDS_A_BYTE = 2e-6;
    return wb_python_ask(python,
                         fmax(timeout, WB_OWN_CODE_SECONDS) +
                             (double)python->dialogue.request.length * SECONDS_A_BYTE,
                         memory_limit, error);
}

static wb_status assess(wb_python_problem *python, const char *request, const wb_question *q,
                        bool with_instance, wb_error *error) {
    WB_TRY(wb_python_ready(python, error));
    wb_dialogue_say(&python->dialogue, "%s", request);
    wb_add_answers(&python->dialogue, q->given, q->expected, with_instance ? q->instance : NULL);
    return ask_in_time(python, q->timeout, q->memory_limit, error);
}

static wb_agreement compare(const wb_problem *problem, const wb_question *q, wb_error *detail) {
    wb_python_problem *python = wb_python(problem);
    const bool has_checker = *python->base.definition.checker;
    if (!has_checker && wb_answers_agree(q->given, q->expected, 0))
        return WB_AGREE;
    if (assess(python, "compare", q, has_checker, detail) != WB_OK) {
        wb_error_prefix(
            detail, has_checker ? "accepts, on the answer of %s, " : "comparing the answer of %s ",
            q->solver->name);
        return WB_CHECKER_FAILED;
    }
    wb_dialogue *dialogue = &python->dialogue;
    const char *verdict = wb_dialogue_take(dialogue).bytes,
               *where = wb_dialogue_take(dialogue).bytes, *given = wb_dialogue_take(dialogue).bytes,
               *expected = wb_dialogue_take(dialogue).bytes;
    if (strcmp(verdict, "agree") == 0)
        return WB_AGREE;
    if (has_checker && q->given == q->expected)
        return WB_FAIL(detail, WB_CHECKER_FAILED,
                       "accepts rejects the answer of the reference %s, %s", q->solver->name,
                       wb_label_answer(q->given, 100).text);
    wb_error_set(detail, "%s", has_checker ? "accepts rejects it" : where);
    wb_tell_resemblance(given, expected, "a line such as tolerance = 1e-9 sets that", detail);
    return strcmp(verdict, "close") == 0 ? WB_CLOSE : WB_DIFFER;
}

static wb_status score(const wb_problem *problem, const wb_question *q, size_t index, double *value,
                       wb_error *error) {
    wb_python_problem *python = wb_python(problem);
    wb_status status = assess(python, wb_sprintf("score %zu", index), q, true, error);
    const double given =
        status == WB_OK ? strtod(wb_dialogue_take(&python->dialogue).bytes, NULL) : 0;
    if (isnan(given))
        status = WB_FAIL(error, WB_BAD_INPUT, "is NaN, and is left out");
    if (status == WB_OK)
        *value = given;
    else
        wb_error_prefix(error, "the score %s, on the answer of %s, ",
                        python->base.definition.scores[index].name, q->solver->name);
    return status;
}

static wb_status print_answer(const wb_problem *problem, FILE *out, const wb_answer *answer,
                              wb_error *error) {
    wb_python_problem *python = wb_python(problem);
    WB_TRY(wb_python_ready(python, error));
    wb_dialogue_say(&python->dialogue, "show");
    wb_dialogue_add(&python->dialogue, answer->items.data, answer->items.count);
    if (ask_in_time(python, 0, wb_memory_size(), error) != WB_OK) {
        wb_error_prefix(error, "writing the answer ");
        return WB_UNABLE;
    }
    fprintf(out, "%s\n", wb_dialogue_take(&python->dialogue).bytes);
    return WB_OK;
}

/* Python reads it when it is compared. */
static wb_status parse_answer(const wb_problem *problem, const wb_instance *instance,
                              const char *printed, wb_answer *answer, wb_error *error) {
    (void)problem;
    printed += strspn(printed, " \t\r\n");
    size_t length = strlen(printed);
    while (length > 0 && strchr(" \t\r\n", printed[length - 1]))
        length--;
    if (length == 0)
        return WB_WRONG;
    return wb_read_printed(&(wb_function){.passing = WB_AS_JSON}, instance, printed, length, answer,
                           error) == WB_UNVERIFIED
               ? WB_OK
               : WB_UNABLE;
}

static wb_status as_program(const wb_problem *problem, const wb_config *config,
                            const wb_instance *instance, const wb_judge *judge, const char *path,
                            wb_buffer *command, wb_error *error) {
    (void)instance, (void)judge;
    const wb_solver *solver = config->solver;
    if (!solver->server)
        return WB_FAIL(error, WB_BAD_INPUT,
                       "%s cannot be timed as a whole process, as only Python reads this problem's "
                       "instances; leave out --timer hyperfine, and any solver that is a program",
                       solver->name);
    wb_buffer_printf(command, "%s", solver->code);
    wb_shell_add(command, wb_sprintf("input=%s", strcmp(path, "-") == 0 ? "/dev/stdin" : path));
    wb_shell_add(command, wb_sprintf("names=%s", wb_python(problem)->names));
    return WB_OK;
}

void wb_python_offer_assessments(wb_problem *problem) {
    problem->compare = compare;
    problem->score = score;
    problem->print_answer = print_answer;
    problem->parse_answer = parse_answer;
    problem->as_program = as_program;
}
