#include "bench/run/contrast.h"

#include "bench/check/check.h"
#include "bench/check/constant.h"
#include "bench/run/others.h"

/* A failure is no evidence, and no fault either: nobody has asked about that instance. */
static void try_instance(wb_check *check, wb_instance *instance) {
    wb_subject *subject = check->subjects.items;
    wb_trial trial;
    if (wb_check_try(check, subject, instance, check->testbed.timeout, false, &trial) == WB_OK)
        wb_check_record(check, subject, &trial, WB_NO_FAULT, NULL);
    wb_trial_clear(&trial);
    wb_instance_free(instance);
}

static void seek(const wb_point *point, wb_check *check) {
    enum { FEWEST_TRIES = 8 };
    static const double SECONDS = 0.3;
    const wb_subject *subject = check->subjects.items;
    const double end = wb_now() + SECONDS;
    wb_instance instance;
    for (size_t index = 0; !subject->told_apart &&
                           wb_now() < end + (index < FEWEST_TRIES ? check->testbed.timeout : 0);
         index++) {
        const wb_attempt attempt =
            check->problem->tiny(check->problem, &check->probing, index, &instance);
        if (attempt == WB_EXHAUSTED || attempt == WB_FAULTY)
            break;
        if (attempt == WB_MADE)
            try_instance(check, &instance);
    }
    if (!subject->told_apart &&
        (wb_make_sibling(point, &instance) || wb_make_neighbour(point, &instance)))
        try_instance(check, &instance);
}

wb_status wb_require_contrast(wb_point *point, wb_error *error) {
    wb_sweep *sweep = point->sweep;
    for (wb_trial *trial = point->trials; trial < point->trials + sweep->cases.count; trial++) {
        const wb_solver *solver = trial->config.solver;
        if (trial->outcome != WB_VERIFIED || solver->form == WB_LINKED ||
            wb_strings_find(&sweep->told_apart, solver->name) < sweep->told_apart.count)
            continue;
        wb_check check = {0};
        WB_APPEND(check.subjects, ((wb_subject){.config = trial->config}));
        WB_TRY(wb_check_prepare(&check, &sweep->source, error));
        wb_answer_pack(&trial->answer, &check.subjects.items->first_answer);
        seek(point, &check);
        if (check.subjects.items->told_apart)
            wb_strings_intern(&sweep->told_apart, solver->name);
        else
            wb_doubt_constant(trial);
        wb_check_free(&check);
    }
    return WB_OK;
}
