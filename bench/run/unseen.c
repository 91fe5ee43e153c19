#include "bench/run/unseen.h"

#include <math.h>

#include "bench/meters/clock.h"
#include "bench/run/others.h"
#include "bench/run/pool_answers.h"

enum { MOST_INSTANCES = 4096, MOST_BYTES = 32 << 20 };

/* Of making, solving and verifying the instances of one sample, unless two take longer. */
static const double STEP_SECONDS = 0.12;

static size_t most_like(const wb_instance *instance) {
    return WB_MAX(WB_MIN(MOST_BYTES / (wb_instance_bytes(instance) + 1), MOST_INSTANCES), 2);
}

/* As with birthdays, some of these would be equal if there were only some thousands. */
bool wb_has_unseen(const wb_point *point, wb_testbed *testbed) {
    enum { TRIED = 256 };
    if (point->sweep->source.path || point->sweep->instances > 0)
        return false;
    const wb_params given = wb_with_fresh_seed(&point->given);
    const wb_error fault = testbed->fault;
    wb_pool p = {point->sweep, &given, testbed, .step_seconds = STEP_SECONDS / 2};
    wb_pool_generate(&p, WB_MIN(most_like(testbed->instance), TRIED));
    testbed->fault = fault;
    bool distinct = p.count > 1;
    for (size_t i = 1; i < p.count && distinct; i++)
        for (size_t other = 0; other < i; other++)
            distinct &= !wb_instances_equal(&p.instances[i], &p.instances[other]);
    wb_pool_free(&p);
    return distinct;
}

/* Calls come in batches, so only solving one at a time tells which instance a failure was on. */
static wb_status time_pool(wb_pool *p, wb_pool_solver *timed, wb_sampling how, wb_reply *reply) {
    wb_measurement *m = timed->measurement;
    wb_trial *trial = m->trial;
    const wb_trial before = *trial;
    const wb_side side = wb_side_of(m);
    wb_worker worker = {0};
    timed->solved = m->plan.instances = p->count;
    WB_TRY(wb_testbed_add_pool(p->testbed, p->instances, p->count));
    p->testbed->unforked = p->sweep->criterion; /* as for any pair */
    const wb_job job = {WB_JOB_UNSEEN, .seed = how.seed, .answer_bytes = trial->memory_limit / 2};
    const wb_status status =
        wb_run_job(p->testbed, &worker, job, wb_sample_deadline(p->testbed), &side, reply);
    p->testbed->unforked = false;
    wb_worker_stop(&worker);
    WB_TRY(status);
    if (wb_trial_is_valid(trial))
        return wb_pool_verify(p);
    const wb_trial failed = *trial;
    *trial = before;
    if (wb_trial_failed(&failed))
        WB_TRY(wb_pool_solve(p, timed, 0));
    if (wb_trial_is_valid(trial))
        *trial = failed;
    return WB_OK;
}

static double mean_work(const wb_pool *p, size_t timed) {
    double sum = 0;
    for (size_t i = p->count - timed; i < p->count; i++)
        sum += p->instances[i].work;
    return sum / (double)timed;
}

static wb_status sample(const wb_point *point, wb_testbed *testbed, wb_measurement *m,
                        wb_sampling how, wb_reply *reply) {
    const wb_params given = wb_with_fresh_seed(&point->given);
    wb_testbed *aside = wb_testbed_aside(testbed);
    wb_trial *trial = m->trial;
    WB_TRY(wb_testbed_load(aside, &point->instance, NULL));
    wb_pool p = {point->sweep, &given, aside, .step_seconds = INFINITY};
    wb_pool_generate(&p, 1 + m->plan.unseen);
    wb_buffer_clear(&m->plan.later_answers);
    const wb_pool_solver *timed = p.members;
    const wb_status status = p.count > 1 && !*aside->fault.text
                                 ? time_pool(&p, wb_pool_add_case(&p, m), how, reply)
                                 : WB_OK;
    if (*aside->fault.text && !*testbed->fault.text)
        testbed->fault = aside->fault;
    if (*aside->fault.text && !wb_trial_failed(trial))
        trial->outcome = WB_FAIL(&trial->note, WB_PROBLEM_FAULT, "%s", aside->fault.text);
    else if (p.count == 1)
        trial->outcome = WB_FAIL(&trial->note, WB_TOO_LARGE,
                                 "a second instance does not fit in the memory limit");
    if (status == WB_OK && trial->outcome == WB_VERIFIED && timed->confirmed < p.count) {
        trial->outcome = WB_UNVERIFIED;
        trial->verified_by = NULL;
        wb_trial_add_remark(trial, "no independent solver confirmed some answers that were timed");
    }
    m->plan.instances = WB_MAX(p.count / 2, 1);
    if (point->instance.work_unit)
        wb_set_amount(&m->amounts, &wb_work, mean_work(&p, m->plan.instances));
    wb_pool_free(&p);
    return status;
}

wb_status wb_plan_unseen(const wb_point *point, wb_testbed *testbed, wb_measurement *m) {
    static const double ENOUGH_SECONDS = 0.01, LEAST_GROWTH = 1.5, MOST_GROWTH = 8;
    const size_t most = most_like(&point->instance);
    m->plan = (wb_call_plan){.later_answers = m->plan.later_answers,
                             .room_bytes = m->plan.room_bytes,
                             .seconds = wb_trial_seconds(m->trial),
                             .warm_up = true,
                             .unseen = 2};
    for (double starting = INFINITY;;) { /* which is most of what the smallest sample takes */
        wb_reply reply = {0};
        const double start = wb_now();
        WB_TRY(sample(point, testbed, m, (wb_sampling){0}, &reply));
        const wb_solver_reply *timed = reply.solvers;
        const double taken = wb_now() - start, warming = timed->warming_seconds;
        starting = fmin(starting, fmin(taken, STEP_SECONDS + m->plan.seconds));
        const double wanted = fmax(ENOUGH_SECONDS, warming) /
                              (timed->usage.seconds * (double)timed->iterations),
                     affordable = (STEP_SECONDS + 4 * warming) / (taken - starting),
                     growth = fmin(fmin(wanted, affordable), MOST_GROWTH);
        if (!wb_trial_is_valid(m->trial) || growth < LEAST_GROWTH || m->plan.unseen == most)
            return WB_OK;
        m->plan.unseen = WB_MIN((size_t)(growth * (double)m->plan.unseen), most);
    }
}

wb_status wb_clock_unseen(const wb_point *point, wb_testbed *testbed, wb_measurement *m,
                          wb_sampling how) {
    wb_reply reply = {0};
    WB_TRY(sample(point, testbed, m, how, &reply));
    if (wb_trial_is_valid(m->trial))
        wb_add_sample(m, reply.solvers);
    return WB_OK;
}
