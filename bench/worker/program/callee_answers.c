/* Whether a callee's later answer is as good as its verified one. */
#include <string.h>

#include "bench/worker/environment.h"
#include "bench/worker/program/runner.h"

/* Only a problem in Python can tell whether two of its values are alike. Few solvers give more than
 * one answer to an instance, so it is not loaded until then. */
static bool problem_accepts(const char *command, const wb_instance *instance,
                            const wb_answer *given, const wb_answer *expected) {
    static wb_dialogue problem;
    wb_error error;
    if (!problem.running) {
        if (wb_dialogue_start(&problem, command,
                              (wb_launch){.environment = wb_interpreter_environment()}, -1,
                              &error) != WB_OK)
            wb_give_up(WB_EXIT_NO_PROCESS, "%s", error.text);
        wb_dialogue_ask(&problem, WB_LOADING_SECONDS);
    }
    wb_dialogue_say(&problem, "compare");
    wb_add_answers(&problem, given, expected, instance);
    if (!wb_dialogue_ask(&problem, WB_JOBS_DEADLINE))
        wb_give_up(WB_EXIT_MISUSE, "comparing two answers failed: %.*s",
                   (int)strcspn(problem.message.text, "\n"), problem.message.text);
    return strcmp(wb_dialogue_take(&problem).bytes, "differ") != 0;
}

bool wb_callee_as_good(const wb_runner *runner, const wb_instance *instance, const wb_answer *given,
                       const wb_answer *expected) {
    const wb_kernels *kernels = runner->function->kernels;
    if (kernels)
        return wb_answers_agree(given, expected, wb_instance_tolerance(kernels, instance));
    if (!given->labelled)
        return wb_is_as_good(runner, instance, given, expected);
    return wb_answers_agree(given, expected, 0) ||
           problem_accepts(runner->problem, instance, given, expected);
}
