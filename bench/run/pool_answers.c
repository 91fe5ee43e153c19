/* Each solver takes the instances in one go, until its time is up. The answers are then checked
 * instance by instance, by the usual rules, and a solver keeps the instances up to the first on
 * which it is not verified. One that the other cases do not keep up with gets a witness of its own.
 */
#include "bench/run/pool_answers.h"

#include <math.h>
#include <stdlib.h>

#include "bench/check/constant.h"

/* So many equal instances in a row mean that the family has no other. */
enum { SURELY_ALL_EQUAL = 32 };

enum { MOST_ANSWER_BYTES = 16 << 20 };

typedef struct wb_extra_witness {
    wb_trial trial;
    wb_measurement measurement;
} extra_witness;

/* A fault of the generator costs only the rest of the pool. */
void wb_pool_generate(wb_pool *p, size_t wanted) {
    p->members = wb_resize(NULL, 2 * p->sweep->cases.count, sizeof *p->members);
    p->extras = wb_resize(NULL, p->sweep->cases.count, sizeof *p->extras);
    p->instances = wb_resize(NULL, wanted, sizeof *p->instances);
    p->instances[0] = *p->testbed->instance;
    p->count = 1;
    const double end = wb_now() + p->step_seconds;
    size_t bytes = wb_instance_bytes(p->instances), equal = 1;
    while (p->count < wanted && equal < SURELY_ALL_EQUAL && wb_now() < end &&
           bytes + bytes / p->count <= wb_allowance(p->testbed->memory_limit)) {
        wb_params params = wb_pool_member(p->given, p->count);
        wb_instance *next = &p->instances[p->count];
        wb_error cause;
        const wb_status status = wb_source_instance(&p->sweep->source, &params, next, &cause);
        if (status == WB_BAD_INPUT && !p->testbed->judge)
            p->testbed->fault = cause;
        if (status != WB_OK)
            break;
        equal += equal == p->count && wb_instances_equal(next, p->instances);
        bytes += wb_instance_bytes(next) + sizeof *next;
        p->count++;
    }
    p->all_equal = equal == p->count && p->count > 1;
    while (p->all_equal && p->count > 1)
        wb_instance_free(&p->instances[--p->count]);
}

wb_pool_solver *wb_pool_add_case(wb_pool *p, wb_measurement *m) {
    p->total = ++p->cases;
    p->members[p->cases - 1] = (wb_pool_solver){m, m->trial, .solved = 1, .confirmed = 1};
    return &p->members[p->cases - 1];
}

static void name_instance(const wb_pool *p, const wb_pool_solver *m, size_t index) {
    if (index == 0)
        return;
    const wb_params params = wb_pool_member(p->given, index);
    const wb_value *seed = wb_params_get(&params, "seed");
    m->measurement->failed_seed = (uint64_t)seed->integer;
    wb_error_prefix(&m->trial->note,
                    "with seed=%s, one of the instances to be timed: ", seed->text);
}

wb_status wb_pool_solve(wb_pool *p, wb_pool_solver *m, double seconds) {
    wb_trial *trial = m->trial;
    const wb_trial before = *trial;
    const bool asked_for = isinf(p->step_seconds);
    seconds += (double)p->count * trial->usage.setup.seconds;
    const wb_job job = {.kind = WB_JOB_POOL,
                        .seconds = asked_for ? INFINITY : seconds,
                        .answer_bytes = asked_for ? trial->memory_limit / 2 : MOST_ANSWER_BYTES};
    const double expected = asked_for ? 4 * (double)p->count * trial->usage.seconds : seconds;
    const wb_side side = wb_side_of(m->measurement);
    wb_worker worker = {0};
    wb_reply reply;
    side.plan->instances = p->count;
    const wb_status status =
        wb_run_job(p->testbed, &worker, job, p->testbed->timeout + expected + 1, &side, &reply);
    wb_worker_stop(&worker);
    side.plan->whole_passes = reply.solvers[0].uneven;
    m->measurement->caveats |= reply.solvers[0].usage.setup.changed ? WB_CHANGES_TABLE : 0;
    m->solved = wb_trial_is_valid(trial) ? WB_MIN(reply.solvers[0].iterations, p->count) : 1;
    if (trial->outcome == WB_UNSUPPORTED) { /* which is no reason to lose the first */
        trial->outcome = before.outcome;
        trial->note = before.note;
    } else if (status == WB_OK && !wb_trial_is_valid(trial)) {
        name_instance(p, m, wb_testbed_mark(p->testbed));
    }
    return status;
}

/* Loads that instance alone, so that more solvers can run on it, and then the pool again. */
static wb_status settle_doubt(wb_pool *p, size_t index, wb_trial *trials, size_t count) {
    wb_testbed *testbed = p->testbed;
    const wb_coordinates coordinates = testbed->coordinates;
    for (size_t i = 0; i < count; i++)
        trials[i].outcome = WB_UNVERIFIED;
    WB_TRY(wb_testbed_load(testbed, &p->instances[index], NULL));
    WB_TRY(wb_verify(testbed, trials, count, wb_sweep_budget(p->sweep)));
    const wb_error fault = testbed->fault;
    const wb_status status = wb_testbed_load(testbed, p->instances, &coordinates);
    testbed->fault = fault;
    return status == WB_OK ? wb_testbed_add_pool(testbed, p->instances, p->count) : status;
}

/* Has the trials on one instance checked. Only where one seems wrong are more solvers run. */
static wb_status verify_instance(wb_pool *p, size_t index, wb_trial *trials, size_t count) {
    p->testbed->instance = &p->instances[index];
    wb_status status = wb_verify(p->testbed, trials, count, WB_NO_BUDGET);
    bool doubt = false;
    for (size_t i = 0; i < count; i++)
        doubt |= wb_trial_failed(&trials[i]);
    /* Such an instance has been timed already, so it cannot be left out. */
    doubt |= p->members->measurement->plan.unseen && count > 1 && trials->outcome == WB_UNVERIFIED;
    if (status == WB_OK && doubt)
        status = settle_doubt(p, index, trials, count);
    p->testbed->instance = p->instances;
    return status;
}

/* Gives `m` what became of its answer to instance `index`. */
static void conclude(const wb_pool *p, wb_pool_solver *m, size_t index, const wb_trial *checked) {
    if (wb_trial_failed(checked)) {
        m->trial->outcome = checked->outcome;
        m->trial->note = checked->note;
        name_instance(p, m, index);
    } else if (m->confirmed == index &&
               (checked->outcome == WB_VERIFIED || checked->outcome == m->trial->outcome)) {
        m->confirmed++;
    }
}

static void hold_against_first(wb_pool *p, wb_pool_solver *m, size_t index,
                               const wb_answer *later) {
    if (!m->trial->has_answer || m->trial->told_apart ||
        wb_answers_agree(&m->trial->answer, later, 0))
        return;
    p->answers_vary = true;
    p->testbed->instance = &p->instances[index];
    m->trial->told_apart =
        wb_would_be_caught(p->testbed, m->trial->config.solver, &m->trial->answer, later);
    p->testbed->instance = p->instances;
}

/* `trials` has one for each member. */
static wb_status verify_in_turn(wb_pool *p, wb_trial *trials) {
    const double end = wb_now() + p->step_seconds;
    wb_status status = WB_OK;
    bool unanimous_before = false;
    for (size_t index = 1; index < p->count && status == WB_OK && wb_now() < end; index++) {
        bool unanimous = true, same_members = true;
        const wb_answer *common = NULL;
        for (size_t i = 0; i < p->total; i++) {
            wb_pool_solver *m = &p->members[i];
            const bool answered = wb_trial_is_valid(m->trial) && index < m->solved &&
                                  wb_answer_unpack(&m->unread, &trials[i].answer);
            same_members &= answered == trials[i].has_answer;
            trials[i].has_answer = answered;
            common = common || !answered ? common : &trials[i].answer;
            unanimous &= !answered || wb_answers_agree(common, &trials[i].answer, 0);
            if (answered && !m->measurement->plan.unseen)
                hold_against_first(p, m, index, &trials[i].answer);
        }
        /* Then the verdicts on the last instance hold for this one too. */
        const bool as_before = unanimous && unanimous_before && same_members;
        for (size_t i = 0; i < p->total && !as_before; i++)
            trials[i].outcome = WB_UNVERIFIED;
        if (!as_before)
            status = verify_instance(p, index, trials, p->total);
        for (size_t i = 0; i < p->total; i++)
            if (trials[i].has_answer)
                conclude(p, &p->members[i], index, &trials[i]);
        unanimous_before = unanimous;
    }
    return status;
}

static wb_status verify_answers(wb_pool *p) {
    wb_trial *trials = wb_resize(NULL, p->total, sizeof *trials);
    for (size_t i = 0; i < p->total; i++) {
        wb_pool_solver *m = &p->members[i];
        m->confirmed = 1;
        const wb_buffer *answers = &m->measurement->plan.later_answers;
        m->unread = (wb_packed){answers->bytes, answers->length};
        trials[i] = wb_trial_of(&m->trial->config, m->trial->memory_limit);
        trials[i].forecast = m->trial->forecast;
    }
    const wb_status status = verify_in_turn(p, trials);
    for (size_t i = 0; i < p->total; i++)
        wb_trial_clear(&trials[i]);
    free(trials);
    return status;
}

/* The solver that verifies `m` when there is only its share of a step for one instance. */
static wb_status choose_witness(wb_pool *p, const wb_pool_solver *m, const wb_solver **witness) {
    *witness = m->trial->verified_by;
    if (m->measurement->plan.unseen) /* its instances are as few as that one can follow */
        return WB_OK;
    const double share = fmin(p->step_seconds, WB_POOL_STEP_SECONDS) / (double)m->solved;
    wb_trial alone = *m->trial; /* which shares the answer, and only reads it */
    alone.outcome = WB_UNVERIFIED;
    WB_TRY(wb_verify(p->testbed, &alone, 1, (wb_budget){share, share, share, 0}));
    *witness = alone.outcome == WB_VERIFIED ? alone.verified_by : *witness;
    return WB_OK;
}

static wb_status add_witnesses(wb_pool *p) {
    for (const wb_pool_solver *m = p->members; m < p->members + p->cases; m++) {
        const wb_solver *witness = NULL;
        if (m->trial->outcome != WB_VERIFIED || m->confirmed == m->solved)
            continue;
        WB_TRY(choose_witness(p, m, &witness));
        for (size_t i = p->cases; i < p->total && witness; i++)
            witness = p->members[i].trial->config.solver == witness ? NULL : witness;
        if (!witness)
            continue;
        const wb_case config = wb_case_of(witness);
        extra_witness *extra = &p->extras[p->total - p->cases];
        extra->trial = wb_trial_of(&config, wb_allowance(p->testbed->memory_limit));
        extra->trial.usage.seconds = wb_sweep_budget(p->sweep).trusted;
        extra->measurement = wb_measurement_of(&extra->trial);
        wb_pool_solver *added = &p->members[p->total++];
        *added = (wb_pool_solver){&extra->measurement, .trial = &extra->trial};
        WB_TRY(wb_pool_solve(p, added, WB_POOL_STEP_SECONDS));
    }
    return WB_OK;
}

wb_status wb_pool_verify(wb_pool *p) {
    WB_TRY(verify_answers(p));
    WB_TRY(add_witnesses(p));
    return p->total > p->cases ? verify_answers(p) : WB_OK;
}

void wb_pool_free(wb_pool *p) {
    for (size_t i = p->cases; i < p->total; i++) {
        wb_measurement_clear(p->members[i].measurement);
        wb_trial_clear(p->members[i].trial);
    }
    for (size_t i = 1; i < p->count; i++)
        wb_instance_free(&p->instances[i]);
    free(p->extras);
    free(p->members);
    free(p->instances);
}
