#include "bench/check/constant.h"

/* A checker that fails on such an answer has not accepted it, and is not blamed. */
bool wb_would_be_caught(const wb_testbed *testbed, const wb_solver *solver,
                        const wb_answer *constant, const wb_answer *right) {
    if (wb_answers_agree(constant, right, 0) ||
        (wb_answer_is_zero(constant) && wb_answer_is_zero(right)))
        return false;
    const wb_question question = wb_question_about(testbed, solver, constant, right);
    wb_error unused = {""};
    return testbed->problem->compare(testbed->problem, &question, &unused) != WB_AGREE;
}

void wb_doubt_constant(wb_trial *trial) {
    if (trial->outcome != WB_VERIFIED || trial->config.solver->form == WB_LINKED)
        return;
    trial->outcome = WB_UNVERIFIED;
    trial->verified_by = NULL;
    trial->passes_constant = true;
    wb_trial_add_remark(trial, "not verified, as a constant answer would have passed too");
}
