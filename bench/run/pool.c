/* Each solver takes the pool in one go, until its time is up. The answers are then checked instance
 * by instance, by the usual rules, and a solver keeps the instances up to the first on which it is
 * not verified. One that the other cases do not keep up with gets a witness of its own. */
#include "bench/run/pool.h"

#include <math.h>
#include <stdlib.h>

/* Zen 3 stops learning mazes at some 60,000 cells in a cycle, and Zen 5 at 250,000. Wide items are
 * seldom branched on one by one. Tiny instances have too few branches to be worth more. */
enum { ENOUGH_ITEMS = 1 << 18, MOST_BYTES = 1 << 20, MOST_INSTANCES = 4096 };

/* So many equal instances in a row mean that the family has no other. */
enum { SURELY_ALL_EQUAL = 32 };

/* The same number of instances is worth more than a few more for one of two close rivals. */
enum { ALIKE = 4 };

/* What learning can save on one pass is under a millisecond, which is little of a pass this long.
 */
static const double PASS_SECONDS = 0.04;

/* For each of generating, a witness's pass and judging, unless the size was asked for. */
static const double STEP_SECONDS = 0.6;

enum { MOST_ANSWER_BYTES = 16 << 20 };

/* A solver that runs only to verify the answers of the cases. */
typedef struct {
    wb_trial trial;
    wb_measurement measurement;
} extra_witness;

/* A case, or such a witness. */
typedef struct {
    wb_measurement *measurement;
    wb_trial *trial;
    size_t solved;    /* instances, with the first */
    size_t confirmed; /* of those, the ones that are as well verified as the first */
    wb_packed unread;
} member;

typedef struct {
    wb_sweep *sweep;
    const wb_params *given;
    wb_testbed *testbed;
    wb_instance *instances; /* the first is borrowed */
    size_t count;
    member *members;
    size_t cases, total;
    double step_seconds;
    bool all_equal; /* the family has only one such instance */
} pool;

/* How many instances like this one are more than a CPU can learn. */
static size_t enough_like(const wb_testbed *testbed) {
    const wb_problem *problem = testbed->problem;
    const size_t most_bytes = problem->most_pool_bytes ? problem->most_pool_bytes : MOST_BYTES;
    const size_t wanted =
        WB_MIN(wb_divide_up(ENOUGH_ITEMS, wb_instance_items(testbed->instance) + 1),
               wb_divide_up(most_bytes, wb_instance_bytes(testbed->instance) + 1));
    return WB_MIN(wanted, problem->most_instances ? problem->most_instances : MOST_INSTANCES);
}

/* A call that uses a table looks at only as many items as its work says. More instances would push
 * the tables out of the cache, so that is only remarked on. */
static double ideal_instances(const pool *p, const wb_measurement *all) {
    const wb_instance *instance = p->testbed->instance;
    double ideal = (double)enough_like(p->testbed);
    for (size_t i = 0; i < p->sweep->cases.count; i++)
        if (all[i].trial->usage.setup.seconds > 0 && instance->work >= 1)
            ideal = fmax(ideal, fmin(ENOUGH_ITEMS / instance->work, MOST_INSTANCES));
    return ideal;
}

static bool wants_pool(const wb_trial *trial) {
    return wb_trial_is_valid(trial) && trial->config.timer == WB_GBENCH;
}

/* Every process that takes a sample first sets up a table for each instance, and many tables would
 * push each other out of the cache. The limit is the same for all cases, so that none is timed on
 * fewer instances than its rivals. */
static size_t most_tables(const pool *p, const wb_measurement *all) {
    static const double MOST_SECONDS = 0.1;
    double most = INFINITY;
    for (const wb_measurement *m = all; m < all + p->sweep->cases.count; m++) {
        const wb_setup_usage *setup = &m->trial->usage.setup;
        if (!wants_pool(m->trial) || setup->seconds == 0)
            continue;
        if (setup->in_statics)
            return 1;
        most = fmin(most, (double)m->trial->memory_limit / (double)(setup->bytes + 1));
        if (p->sweep->instances == 0)
            most = fmin(
                most, fmin(MOST_SECONDS / setup->seconds, MOST_BYTES / (double)(setup->bytes + 1)));
    }
    return (size_t)fmax(fmin(most, UINT32_MAX), 1);
}

static size_t size_wanted(const pool *p, const wb_measurement *all) {
    enum { COLD = 16 }; /* times as long as a later call, a first one may take */
    double quickest = INFINITY;
    for (size_t i = 0; i < p->sweep->cases.count; i++)
        if (wants_pool(all[i].trial))
            quickest = fmin(quickest, all[i].plan.seconds);
    if (isinf(quickest) || p->sweep->source.path)
        return 1;
    if (p->sweep->instances > 0)
        return p->sweep->instances;
    if (quickest > PASS_SECONDS)
        return 1;
    return (size_t)fmin((double)enough_like(p->testbed), COLD * PASS_SECONDS / quickest);
}

/* A fault of the generator costs only the rest of the pool. */
static void generate(pool *p, size_t wanted) {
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

static void name_instance(const pool *p, const member *m, size_t index) {
    m->measurement->failed_instance = index;
    const wb_params params = wb_pool_member(p->given, index);
    if (index > 0)
        wb_error_prefix(&m->trial->note, "with seed=%s, one of the instances to be timed: ",
                        wb_params_get(&params, "seed")->text);
}

static wb_status solve(pool *p, member *m, double seconds) {
    wb_trial *trial = m->trial;
    const wb_trial before = *trial;
    const bool asked_for = p->sweep->instances > 0;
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
static wb_status settle_doubt(pool *p, size_t index, wb_trial *trials, size_t count) {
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
static wb_status verify_instance(pool *p, size_t index, wb_trial *trials, size_t count) {
    p->testbed->instance = &p->instances[index];
    wb_status status = wb_verify(p->testbed, trials, count, WB_NO_BUDGET);
    bool doubt = false;
    for (size_t i = 0; i < count; i++)
        doubt |= wb_trial_failed(&trials[i]);
    if (status == WB_OK && doubt)
        status = settle_doubt(p, index, trials, count);
    p->testbed->instance = p->instances;
    return status;
}

/* Gives `m` what became of its answer to instance `index`. */
static void conclude(const pool *p, member *m, size_t index, const wb_trial *checked) {
    if (wb_trial_failed(checked)) {
        m->trial->outcome = checked->outcome;
        m->trial->note = checked->note;
        name_instance(p, m, index);
    } else if (m->confirmed == index &&
               (checked->outcome == WB_VERIFIED || checked->outcome == m->trial->outcome)) {
        m->confirmed++;
    }
}

/* `trials` has one for each member. */
static wb_status verify_in_turn(pool *p, wb_trial *trials) {
    const double end = wb_now() + p->step_seconds;
    wb_status status = WB_OK;
    bool unanimous_before = false;
    for (size_t index = 1; index < p->count && status == WB_OK && wb_now() < end; index++) {
        bool unanimous = true, same_members = true;
        const wb_answer *common = NULL;
        for (size_t i = 0; i < p->total; i++) {
            member *m = &p->members[i];
            const bool answered = wb_trial_is_valid(m->trial) && index < m->solved &&
                                  wb_answer_unpack(&m->unread, &trials[i].answer);
            same_members &= answered == trials[i].has_answer;
            trials[i].has_answer = answered;
            common = common || !answered ? common : &trials[i].answer;
            unanimous &= !answered || wb_answers_agree(common, &trials[i].answer, 0);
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

static wb_status verify_answers(pool *p) {
    wb_trial *trials = wb_resize(NULL, p->total, sizeof *trials);
    for (size_t i = 0; i < p->total; i++) {
        member *m = &p->members[i];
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
static wb_status choose_witness(pool *p, const member *m, const wb_solver **witness) {
    const double share = fmin(p->step_seconds, STEP_SECONDS) / (double)m->solved;
    wb_trial alone = *m->trial; /* which shares the answer, and only reads it */
    alone.outcome = WB_UNVERIFIED;
    WB_TRY(wb_verify(p->testbed, &alone, 1, (wb_budget){share, share, share, 0}));
    *witness = alone.outcome == WB_VERIFIED ? alone.verified_by : m->trial->verified_by;
    return WB_OK;
}

static wb_status add_witnesses(pool *p, extra_witness *extras) {
    for (const member *m = p->members; m < p->members + p->cases; m++) {
        const wb_solver *witness = NULL;
        if (m->trial->outcome != WB_VERIFIED || m->confirmed == m->solved)
            continue;
        WB_TRY(choose_witness(p, m, &witness));
        for (size_t i = p->cases; i < p->total && witness; i++)
            witness = p->members[i].trial->config.solver == witness ? NULL : witness;
        if (!witness)
            continue;
        const wb_case config = wb_case_of(witness);
        extra_witness *extra = &extras[p->total - p->cases];
        extra->trial = wb_trial_of(&config, wb_allowance(p->testbed->memory_limit));
        extra->trial.usage.seconds = wb_sweep_budget(p->sweep).trusted;
        extra->measurement = wb_measurement_of(&extra->trial);
        member *added = &p->members[p->total++];
        *added = (member){&extra->measurement, .trial = &extra->trial};
        WB_TRY(solve(p, added, STEP_SECONDS));
    }
    return WB_OK;
}

static wb_status solve_and_verify(pool *p, extra_witness *extras) {
    WB_TRY(wb_testbed_add_pool(p->testbed, p->instances, p->count));
    for (member *m = p->members; m < p->members + p->cases; m++)
        if (p->sweep->instances > 0 || m->measurement->plan.seconds < PASS_SECONDS)
            WB_TRY(solve(p, m, PASS_SECONDS));
    WB_TRY(verify_answers(p));
    WB_TRY(add_witnesses(p, extras));
    return p->total > p->cases ? verify_answers(p) : WB_OK;
}

/* A time is the mean over its instances, so its work has to be too. */
static void set_work(wb_measurement *m, const wb_instance *instances) {
    double sum = 0;
    for (size_t i = 0; i < m->plan.instances; i++)
        sum += instances[i].work;
    if (instances->work_unit)
        wb_set_amount(&m->amounts, &wb_work, sum / (double)m->plan.instances);
}

static void settle_sizes(const pool *p) {
    for (const member *m = p->members; m < p->members + p->cases; m++) {
        size_t *instances = &m->measurement->plan.instances;
        *instances = m->confirmed;
        for (const member *other = p->members; other < p->members + p->cases; other++)
            if (wb_trial_is_valid(other->trial) && ALIKE * other->confirmed >= m->confirmed)
                *instances = WB_MIN(*instances, other->confirmed);
        set_work(m->measurement, p->instances);
    }
}

static wb_status fill(pool *p, wb_measurement *all, size_t wanted) {
    const wb_instance *first = p->testbed->instance;
    const size_t cases = p->sweep->cases.count;
    p->instances = wb_resize(NULL, wanted, sizeof *p->instances);
    p->instances[0] = *first;
    p->members = wb_resize(NULL, 2 * cases, sizeof *p->members);
    extra_witness *extras = wb_resize(NULL, cases, sizeof *extras);
    for (size_t i = 0; i < cases; i++)
        if (wants_pool(all[i].trial))
            p->members[p->cases++] = (member){&all[i], all[i].trial, .solved = 1, .confirmed = 1};
    p->total = p->cases;
    generate(p, wanted);
    const wb_status status = p->count > 1 ? solve_and_verify(p, extras) : WB_OK;
    settle_sizes(p);
    p->testbed->instance = first;
    for (size_t i = p->cases; i < p->total; i++) {
        wb_measurement_clear(p->members[i].measurement);
        wb_trial_clear(p->members[i].trial);
    }
    for (size_t i = 1; i < p->count; i++)
        wb_instance_free(&p->instances[i]);
    free(extras);
    free(p->members);
    free(p->instances);
    return status;
}

wb_status wb_pool_fill(wb_sweep *sweep, const wb_params *given, wb_testbed *testbed,
                       wb_measurement *all) {
    enum { WELL_SHORT = 2 * ALIKE }; /* times fewer than would be ideal */
    pool p = {sweep, given, testbed, .count = 1,
              .step_seconds = sweep->instances > 0 ? INFINITY : STEP_SECONDS};
    const size_t wanted = size_wanted(&p, all), possible = WB_MIN(wanted, most_tables(&p, all));
    for (size_t i = 0; i < sweep->cases.count; i++)
        set_work(&all[i], testbed->instance);
    if (possible > 1)
        WB_TRY(fill(&p, all, possible));
    const bool chosen = sweep->instances > 0 && !sweep->source.path;
    for (wb_measurement *m = all; m < all + sweep->cases.count; m++) {
        const double ideal = fmin(ideal_instances(&p, all), PASS_SECONDS / m->plan.seconds);
        if (!wants_pool(m->trial) || p.all_equal ||
            (sweep->source.raw && testbed->instance->work == 0))
            continue;
        m->caveats |= chosen && m->plan.instances < wanted ? WB_FEWER_THAN_ASKED : 0;
        m->caveats |= !chosen && WELL_SHORT * (double)m->plan.instances < ideal ? WB_LEARNABLE : 0;
    }
    return WB_OK;
}
