#include "bench/check/diagnose.h"

enum { MOST_SUSPICIONS = 32 };

/* Wrong answers that a suspicion explains, of which a telling one counts as all. */
enum { ENOUGH_FITS = 5 };

typedef struct {
    size_t count;
    struct {
        const char *text; /* null once it is refuted */
        unsigned fits;
    } items[MOST_SUSPICIONS];
} suspicions;

/* With `first`, the trial is the one to be explained, and each suspicion has to fit it. */
static void weigh(const wb_testbed *testbed, const wb_trial *trial, bool first, suspicions *all) {
    const wb_question question = {testbed->instance, &trial->answer,
                                  .solver = trial->config.solver};
    for (size_t i = 0; i < (first ? MOST_SUSPICIONS : all->count); i++) {
        wb_suspicion s;
        if (!first && !all->items[i].text)
            continue;
        if (!testbed->problem->suspect(testbed->problem, &question, i, &s))
            break;
        if (first)
            all->items[all->count++].text = s.fit >= WB_FITTING ? s.text : NULL;
        if (s.fit == WB_REFUTED)
            all->items[i].text = NULL;
        all->items[i].fits += s.fit == WB_TELLING ? ENOUGH_FITS : s.fit == WB_FITTING;
    }
}

static size_t count_standing(const suspicions *all) {
    size_t standing = 0;
    for (size_t i = 0; i < all->count; i++)
        standing += all->items[i].text != NULL;
    return standing;
}

static const char *conclusion(const suspicions *all) {
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i].text && all->items[i].fits >= ENOUGH_FITS)
            return all->items[i].text;
    return NULL;
}

static void tell(const suspicions *all, wb_error *note) {
    if (conclusion(all))
        wb_error_append(note, "; it looks like %s", conclusion(all));
}

static bool is_wrong_answer(const wb_trial *trial) {
    return trial->outcome == WB_MISTAKEN && trial->has_answer;
}

void wb_diagnose_trial(const wb_testbed *testbed, wb_trial *trial) {
    suspicions all = {0};
    if (testbed->problem->suspect && is_wrong_answer(trial))
        weigh(testbed, trial, true, &all);
    tell(&all, &trial->note);
}

static wb_status try_on(wb_check *check, const wb_instance *instance, bool first, suspicions *all) {
    static const double SECONDS = 0.3;
    wb_subject *subject = check->failure.subject;
    wb_trial trial;
    const wb_status status = wb_check_try(
        check, subject, instance, first ? check->testbed.timeout : SECONDS + 2 * subject->overhead,
        false, &trial);
    if (status == WB_OK && (is_wrong_answer(&trial) || (!first && trial.outcome == WB_VERIFIED)))
        weigh(&check->testbed, &trial, first, all);
    wb_trial_clear(&trial);
    return status;
}

wb_status wb_diagnose_failure(wb_check *check) {
    enum { MOST_TRIES = 300, MOST_LEVEL = 14 }; /* where counts have long passed any modulus */
    static const double MOST_SECONDS = 4;
    const wb_problem *problem = check->problem;
    suspicions all = {0};
    if (!problem->suspect || check->failure.fault != WB_FAULT_WRONG || check->failure.primed)
        return WB_OK;
    WB_TRY(try_on(check, &check->failure.instance, true, &all));
    const wb_probe *probes = problem->probes(problem, &check->probing.scope);
    const double end = wb_now() + MOST_SECONDS;
    wb_random random = wb_random_seeded(check->probing.seed);
    for (size_t i = 0, probe = 0; i < MOST_TRIES && wb_now() < end; i++) {
        if (count_standing(&all) <= (conclusion(&all) != NULL))
            break;
        const unsigned level =
            (unsigned)wb_random_below(&random, WB_MIN(probes[probe].levels, MOST_LEVEL));
        wb_instance instance;
        if (problem->probe(problem, &check->probing, probe, level, &random, &instance) == WB_MADE) {
            const wb_status status = try_on(check, &instance, false, &all);
            wb_instance_free(&instance);
            WB_TRY(status);
        }
        probe = probes[probe + 1].name ? probe + 1 : 0;
    }
    tell(&all, &check->failure.note);
    check->failure.diagnosed = conclusion(&all);
    return WB_OK;
}
