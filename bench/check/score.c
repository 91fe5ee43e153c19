#include "bench/check/score.h"

void wb_score_trial(const wb_testbed *testbed, wb_trial *trial, const wb_answer *expected,
                    wb_error *fault) {
    const wb_problem *problem = testbed->problem;
    if (problem->scores.count > 0 && !expected)
        wb_trial_add_remark(trial, "not scored, as the reference gave no answer to compare with");
    const wb_question question =
        wb_question_about(testbed, trial->config.solver, &trial->answer, expected);
    for (size_t i = 0; expected && i < problem->scores.count; i++) {
        double value = 0;
        wb_error cause;
        if (problem->score(problem, &question, i, &value, &cause) == WB_OK) {
            wb_set_amount(&trial->scores, problem->scores.items[i], value);
            continue;
        }
        wb_trial_add_remark(trial, cause.text);
        if (!*fault->text)
            *fault = cause;
    }
}
