/* Both solvers are verified, and then timed side by side in many short pairs of processes, each of
 * which gives one ratio. */
#include "bench/run/compare.h"

#include <math.h>

#include "bench/meters/callgrind.h"
#include "bench/run/point.h"

/* The turns of one pair share its layouts, so only pairs count as samples: many short ones. */
static const double SECONDS_PER_PROCESS = 0.015;

/* Starting an interpreter and warming it up takes longer than this anyway. */
static const double SECONDS_PER_INTERPRETER = 0.05;

static wb_status time_both(wb_testbed *testbed, wb_trial trials[2], double seconds, size_t points,
                           wb_comparison *result) {
    const bool interpreted =
        trials[0].config.solver->form == WB_SCRIPT || trials[1].config.solver->form == WB_SCRIPT;
    WB_ARRAY(double) ratios = {0}, times[2] = {{0}};
    enum { SPARE = 3 }; /* so that one outlier does not undo a verdict */
    const size_t fewest = wb_samples_needed(WB_VERDICT_RISK / (double)points) + SPARE;
    const double end = wb_now() + seconds,
                 each = fmin(interpreted ? SECONDS_PER_INTERPRETER : SECONDS_PER_PROCESS,
                             seconds / (double)fewest / 2);
    wb_random random = wb_random_seeded(wb_fresh_seed());
    for (uint64_t first = 0; ratios.count < fewest || ratios.count % 2 || wb_now() < end;) {
        first = ratios.count % 2 ? 1 - first : wb_random_below(&random, 2);
        wb_paired_sample sample;
        const wb_sampling how = {each, wb_random_next(&random) << 1 | first,
                                 wb_random_below(&random, UINT32_MAX), true};
        WB_TRY(wb_time_pair(testbed, trials, how, &sample));
        if (!wb_trial_is_valid(&trials[0]) || !wb_trial_is_valid(&trials[1]))
            return WB_OK;
        WB_APPEND(ratios, sample.log_ratio);
        for (size_t i = 0; i < 2; i++)
            WB_APPEND(times[i], sample.seconds[i]);
    }
    result->timed = true;
    result->processes = ratios.count;
    result->effect = wb_paired_effect(ratios.items, ratios.count, points,
                                      wb_is_movable(&trials[0]) && wb_is_movable(&trials[1]));
    for (size_t i = 0; i < 2; i++) {
        result->sides[i].seconds = wb_median(times[i].items, times[i].count);
        WB_TRY(wb_notice_start_up(testbed, &trials[i], result->sides[i].seconds));
    }
    return WB_OK;
}

static wb_status count_both(wb_testbed *testbed, wb_trial trials[2], wb_comparison *result) {
    trials[0].instances = trials[1].instances = WB_MIN(trials[0].instances, trials[1].instances);
    for (size_t i = 0; i < 2; i++)
        WB_TRY(wb_count_instructions(testbed, &trials[i], &result->sides[i].instructions));
    result->timed = wb_trial_is_valid(&trials[0]) && wb_trial_is_valid(&trials[1]);
    if (result->timed)
        result->effect =
            wb_effect_of_counts(result->sides[0].instructions, result->sides[1].instructions);
    return WB_OK;
}

/* A hang or a flood of output ends the processes of both, so each is tried alone to see whose it
 * was. */
static wb_status assign_blame(wb_testbed *testbed, wb_trial trials[2]) {
    wb_trial alone[2] = {trials[0], trials[1]}; /* which share the answers, and only read them */
    for (size_t i = 0; i < 2; i++) {
        wb_sample unused;
        alone[i].outcome = alone[i].verified_by ? WB_VERIFIED : WB_UNVERIFIED;
        alone[i].note.text[0] = '\0';
        WB_TRY(wb_time_trial(testbed, &alone[i],
                             (wb_sampling){4 * SECONDS_PER_PROCESS, .through_shell = true},
                             &unused));
    }
    for (size_t i = 0; i < 2 && wb_trial_is_valid(&alone[0]) != wb_trial_is_valid(&alone[1]); i++)
        trials[i] = alone[i];
    return WB_OK;
}

static wb_status compare_verified(wb_testbed *testbed, wb_point *point, double seconds,
                                  wb_comparison *result) {
    wb_trial *trials = point->trials;
    if (!wb_trial_is_valid(&trials[0]) || !wb_trial_is_valid(&trials[1]))
        return WB_OK;
    const bool counted = point->sweep->counted;
    WB_TRY(counted ? count_both(testbed, trials, result)
                   : time_both(testbed, trials, seconds, wb_sweep_points(point->sweep), result));
    if (!counted && !wb_trial_is_valid(&trials[0]) && !wb_trial_is_valid(&trials[1]))
        WB_TRY(assign_blame(testbed, trials));
    if (result->timed && wb_answer_is_zero(&trials[0].answer))
        fprintf(stderr, "warning: the answer at %s is 0, on which wrong code agrees too\n",
                wb_sweep_label(point->sweep, &point->given));
    return WB_OK;
}

wb_status wb_compare_point(wb_sweep *sweep, size_t index, wb_testbed *testbed, double seconds,
                           wb_comparison *result) {
    wb_point point;
    wb_status status = wb_point_solve(sweep, index, testbed, &point);
    *result = (wb_comparison){.given = point.given};
    if (status == WB_OK && !*testbed->fault.text)
        status = compare_verified(testbed, &point, seconds, result);
    if (status == WB_OK)
        status = wb_trials_rule_out_machine(testbed, point.trials, 2);
    if (status == WB_OK && *testbed->fault.text)
        status = WB_FAIL(testbed->error, WB_BAD_INPUT, "%s", testbed->fault.text);
    for (size_t i = 0; i < 2 && status == WB_OK; i++) {
        const wb_trial *trial = &point.trials[i];
        if (wb_trial_failed(trial))
            wb_report_failure(sweep, &point.given, &point.params, trial);
        result->sides[i].outcome = trial->outcome;
        result->sides[i].note = wb_sprintf("%s", trial->note.text);
        result->sides[i].meter = wb_trial_meter(trial);
        result->sides[i].verified_by =
            trial->verified_by ? wb_sweep_name_of(sweep, trial->verified_by) : NULL;
        result->sides[i].instances = trial->instances;
        result->sides[i].leaked_bytes = trial->leaked_bytes;
        result->sides[i].keeps_state = trial->keeps_state;
        result->first_calls |= trial->first_calls;
        result->sides[i].peak_bytes = trial->peak_bytes;
    }
    wb_point_free(&point);
    return status;
}

wb_status wb_comparison_gate(const wb_comparison *comparison, double allowed) {
    const wb_outcome old = comparison->sides[0].outcome, new = comparison->sides[1].outcome;
    if (comparison->timed)
        return wb_worse(wb_gate(&comparison->effect, allowed),
                        new == WB_VERIFIED ? WB_OK : WB_UNABLE);
    if (wb_outcomes[old].valid)
        return wb_outcomes[new].failed || wb_outcomes[new].at_limit ? WB_WRONG : WB_UNABLE;
    return new == WB_VERIFIED &&wb_outcomes[old].at_limit ? WB_OK : WB_UNABLE;
}

static void keep_below(wb_scope *scope, size_t i, wb_i128 most) {
    scope->most[i] = WB_MAX(scope->least[i], WB_MIN(scope->most[i], most));
}

wb_status wb_scope_of_comparison(wb_sweep *sweep, wb_scope *scope, wb_error *error) {
    const wb_problem *problem = sweep->source.problem;
    wb_params params = wb_sweep_point(sweep, wb_sweep_points(sweep) - 1);
    wb_instance largest;
    WB_TRY(wb_source_instance(&sweep->source, &params, &largest, error));
    const wb_params measured = problem->measure(problem, &largest);
    size_t longest = 0; /* stands in for the sizes of a file that does not tell them */
    for (size_t i = 0; i < largest.array_count; i++)
        longest = WB_MAX(longest, largest.arrays[i].count);
    wb_instance_free(&largest);
    const bool told = *wb_params_label(&measured).text;
    for (size_t i = 0; problem->parameters[i].name; i++) {
        const wb_parameter *parameter = &problem->parameters[i];
        const wb_value *value = &measured.values[i];
        if ((parameter->traits & WB_SIZE) && (value->set || !told))
            keep_below(scope, i, told ? value->integer : (wb_i128)longest);
        else if ((parameter->traits & WB_PINNED) && value->set)
            scope->least[i] = scope->most[i] = value->integer;
        else if (parameter->traits == (WB_GENERATING | WB_BOUNDABLE) && sweep->values[i].count == 1)
            WB_TRY(wb_scope_narrow(scope, parameter->name, sweep->values[i].items[0].text, error));
    }
    return WB_OK;
}
