#include "bench/meters/measurement.h"

#include <math.h>

double wb_longest_warm_up(const wb_solver *solver) {
    return solver->function ? solver->build->language->longest_warm_up : WB_NATIVE_WARM_UP;
}

wb_measurement wb_measurement_of(wb_trial *trial) {
    const double seconds = wb_trial_seconds(trial);
    return (wb_measurement){trial,
                            {.instances = 1,
                             .room_bytes = trial->usage.room_bytes,
                             .seconds = seconds,
                             .warm_up = seconds < wb_longest_warm_up(trial->config.solver)},
                            .caveats = trial->usage.setup.changed ? WB_CHANGES_TABLE : 0,
                            .later_allocations = NAN};
}

void wb_measurement_clear(wb_measurement *m) {
    wb_buffer_free(&m->plan.later_answers);
}

static void remark_if(const wb_measurement *m, bool condition, const char *text) {
    if (condition)
        wb_trial_add_remark(m->trial, text);
}

void wb_note_caveats(const wb_measurement *m) {
    const bool has_state = m->caveats & (WB_KEEPS_STATE | WB_TOO_QUICK_TO_TELL | WB_CHANGES_TABLE);
    const wb_meter_kind meter = m->trial->usage.meter;
    remark_if(m, m->caveats & WB_LEAKS,
              wb_sprintf("leaks %s a call", wb_bytes_label((double)m->leaked_bytes).text));
    remark_if(m, m->caveats & WB_KEEPS_STATE,
              "keeps state between calls, which makes later ones cheaper");
    remark_if(m, m->caveats & WB_TOO_QUICK_TO_TELL,
              "may keep state between calls, but is too quick to tell");
    remark_if(m, m->caveats & WB_CHANGES_TABLE,
              isnan(m->trial->usage.allocations) ? "its calls may change the table of its set-up"
                                                 : "its calls change the table of its set-up");
    remark_if(m, m->plan.unseen, "timed on new instances, each solved once");
    remark_if(m, m->plan.first_calls,
              has_state ? "timed on first calls (--calls repeated times the later ones)"
                        : "timed on first calls");
    remark_if(m, m->caveats & WB_FEWER_THAN_ASKED,
              "fewer instances than asked for could be held or verified");
    remark_if(m, m->caveats & WB_LEARNABLE,
              wb_sprintf("timed on %s, whose branches the CPU may learn",
                         m->plan.instances == 1 ? "one instance" : "few instances"));
    remark_if(m, meter == WB_TRACEMALLOC, "its peak is that of the objects made in one call");
    remark_if(m, meter == WB_INTERPRETER,
              "its peak is how far the interpreter's resident set grew in one call");
}

double wb_sample_deadline(const wb_testbed *testbed) {
    return 4 * testbed->timeout + 5;
}

void wb_require_same(wb_testbed *testbed, wb_trial *trial, const wb_answer *later) {
    enum { LONGEST = 100 };
    if (!wb_trial_is_valid(trial) || wb_answers_agree(later, &trial->answer, 0))
        return;
    wb_error detail;
    const wb_agreement agreement =
        wb_compare_answers(testbed, trial->config.solver, later, &trial->answer, &detail);
    if (agreement == WB_CHECKER_FAILED)
        trial->outcome = WB_FAIL(&trial->note, WB_PROBLEM_FAULT, "%s", testbed->fault.text);
    else if (agreement != WB_AGREE && agreement != WB_CLOSE)
        trial->outcome = WB_FAIL(&trial->note, WB_MISTAKEN,
                                 "it gave %.200s while it was timed; expected %.200s, as at first",
                                 wb_label_answer(later, LONGEST).text,
                                 wb_label_answer(&trial->answer, LONGEST).text);
}

uint64_t wb_fresh_seed(void) {
    return (uint64_t)(wb_now() * 1e9);
}
