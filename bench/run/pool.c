/* How many instances a pool gets, and how many of them each case is timed on. */
#include "bench/run/pool.h"

#include <math.h>

#include "bench/check/constant.h"
#include "bench/run/pool_answers.h"

/* Zen 3 stops learning mazes at some 60,000 cells in a cycle, and Zen 5 at 250,000. Wide items are
 * seldom branched on one by one. Tiny instances have too few branches to be worth more. */
enum { ENOUGH_ITEMS = 1 << 18, MOST_BYTES = 1 << 20, MOST_INSTANCES = 4096 };

/* The same number of instances is worth more than a few more for one of two close rivals. */
enum { ALIKE = 4 };

/* What learning can save on one pass is under a millisecond, which is little of a pass this long.
 */
static const double PASS_SECONDS = 0.04;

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
static double ideal_instances(const wb_pool *p, const wb_measurement *all) {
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
static size_t most_tables(const wb_pool *p, const wb_measurement *all) {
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

static size_t size_wanted(const wb_pool *p, const wb_measurement *all) {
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

/* A time is the mean over its instances, so its work has to be too. */
static void set_work(wb_measurement *m, const wb_instance *instances) {
    double sum = 0;
    for (size_t i = 0; i < m->plan.instances; i++)
        sum += instances[i].work;
    if (instances->work_unit)
        wb_set_amount(&m->amounts, &wb_work, sum / (double)m->plan.instances);
}

static void settle_sizes(const wb_pool *p) {
    bool must_match = false; /* A ratio of means over different instances would be luck. */
    for (const wb_pool_solver *m = p->members; m < p->members + p->cases; m++)
        must_match |= p->sweep->criterion && m->measurement->plan.whole_passes;
    for (const wb_pool_solver *m = p->members; m < p->members + p->cases; m++) {
        size_t *instances = &m->measurement->plan.instances;
        *instances = m->confirmed;
        for (const wb_pool_solver *other = p->members; other < p->members + p->cases; other++)
            if (wb_trial_is_valid(other->trial) &&
                (ALIKE * other->confirmed >= m->confirmed || must_match))
                *instances = WB_MIN(*instances, other->confirmed);
        set_work(m->measurement, p->instances);
    }
}

/* A problem with scores may well accept any answer of the right form, and rate it instead. */
static void notice_constants(wb_pool *p) {
    enum { TELLING = 8 }; /* instances; fewer may have close answers by chance */
    const bool telling = p->answers_vary && p->testbed->problem->scores.count == 0;
    for (const wb_pool_solver *m = p->members; m < p->members + p->cases; m++)
        if (m->trial->told_apart)
            wb_strings_intern(&p->sweep->told_apart, m->trial->config.solver->name);
        else if (telling && m->confirmed >= TELLING)
            wb_doubt_constant(m->trial);
}

static wb_status fill(wb_pool *p, wb_measurement *all) {
    for (size_t i = 0; i < p->sweep->cases.count; i++)
        if (wants_pool(all[i].trial))
            wb_pool_add_case(p, &all[i]);
    WB_TRY(wb_testbed_add_pool(p->testbed, p->instances, p->count));
    for (wb_pool_solver *m = p->members; m < p->members + p->cases; m++)
        if (p->sweep->instances > 0 || m->measurement->plan.seconds < PASS_SECONDS)
            WB_TRY(wb_pool_solve(p, m, PASS_SECONDS));
    WB_TRY(wb_pool_verify(p));
    settle_sizes(p);
    notice_constants(p);
    return WB_OK;
}

wb_status wb_pool_fill(wb_sweep *sweep, const wb_params *given, wb_testbed *testbed,
                       wb_measurement *all) {
    enum { WELL_SHORT = 2 * ALIKE }; /* times fewer than would be ideal */
    wb_pool p = {sweep, given, testbed,
                 .step_seconds = sweep->instances > 0 ? INFINITY : WB_POOL_STEP_SECONDS};
    const size_t wanted = size_wanted(&p, all), possible = WB_MIN(wanted, most_tables(&p, all));
    for (size_t i = 0; i < sweep->cases.count; i++)
        set_work(&all[i], testbed->instance);
    const wb_instance *first = testbed->instance;
    wb_pool_generate(&p, WB_MAX(possible, 1));
    const wb_status status = p.count > 1 ? fill(&p, all) : WB_OK;
    testbed->instance = first;
    wb_pool_free(&p);
    WB_TRY(status);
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
