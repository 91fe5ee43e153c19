#include "kernels/solve.h"

#include <math.h>

#include "core/number.h"
#include "kernels/exact.h"

static const double DAY = 86400;

const wb_algorithm wb_auto = {
    .name = "auto", .time = "that of its choice", .space = "that of its choice", .kind = WB_AUTO};

static bool fits(const wb_context *context, wb_cost cost) {
    return !cost.unsupported && cost.bytes <= (double)context->memory_limit;
}

/* The fastest algorithm that fits in memory, or failing that the one nearest to fitting. */
static wb_plan choose(wb_context *context, const wb_instance *instance) {
    wb_plan best = {instance->problem->algorithms[0],
                    {INFINITY, INFINITY, "no algorithm supports it"}};
    for (const wb_algorithm *const *rival = instance->problem->algorithms; *rival; rival++) {
        if ((*rival)->kind == WB_AUTO || (*rival)->enumerates)
            continue;
        const wb_cost cost = (*rival)->estimate(context, instance);
        const bool better = fits(context, best.cost)
                                ? fits(context, cost) && cost.seconds < best.cost.seconds
                                : !cost.unsupported && cost.bytes <= best.cost.bytes;
        if (better)
            best = (wb_plan){*rival, cost};
    }
    return best;
}

wb_plan wb_estimate(wb_context *context, const wb_algorithm *algorithm,
                    const wb_instance *instance) {
    const uint64_t mark = wb_mark(context);
    wb_plan plan = {.algorithm = algorithm};
    if (instance->exact)
        plan = wb_exact_estimate(context, algorithm, instance);
    else if (algorithm->kind == WB_AUTO)
        plan = choose(context, instance);
    else
        plan.cost = algorithm->estimate(context, instance);
    wb_release(context, mark);
    return plan;
}

static bool feasible(const wb_context *context, wb_cost cost) {
    return fits(context, cost) && cost.seconds <= DAY;
}

static void suggest(wb_context *context, const wb_instance *instance, wb_error *message) {
    const wb_plan best = wb_estimate(context, &wb_auto, instance);
    wb_instance rounded = *instance;
    wb_instance_settle(&rounded, false, WB_DEFAULT_MOD);
    if (feasible(context, best.cost))
        wb_error_append(message, "; %s would work, and auto picks it", best.algorithm->name);
    else if (instance->exact && feasible(context, wb_estimate(context, &wb_auto, &rounded).cost))
        wb_error_append(message, rounded.mod
                                     ? "; a residue would work: give mod=1e9+7, say, and no --exact"
                                     : "; it would work without --exact");
    else if (!best.cost.unsupported && best.cost.seconds <= DAY && isfinite(best.cost.bytes))
        wb_error_append(message, "; %s would work with a memory limit above %s (--memory)",
                        best.algorithm->name, wb_bytes_label(best.cost.bytes).text);
    else
        wb_error_append(message, "; no algorithm can do it, so the instance must be smaller");
}

wb_status wb_admit(wb_context *context, const wb_plan *plan, const wb_instance *instance) {
    const wb_cost cost = plan->cost;
    const char *name = plan->algorithm->name;
    if (feasible(context, cost))
        return WB_OK;
    wb_error message;
    if (cost.unsupported)
        wb_error_set(&message, "%s cannot do this: %s", name, cost.unsupported);
    else if (!fits(context, cost))
        wb_error_set(&message, "%s would need %s of memory, and the limit is %s", name,
                     wb_bytes_label(cost.bytes).text,
                     wb_bytes_label((double)context->memory_limit).text);
    else
        wb_error_set(&message, "%s would take %s by its estimate, and the limit is a day", name,
                     wb_seconds_label(cost.seconds).text);
    suggest(context, instance, &message);
    context->error = message;
    return WB_UNABLE;
}

wb_status wb_solve(wb_context *context, const wb_algorithm *algorithm, const wb_instance *instance,
                   wb_answer *answer) {
    const uint64_t mark = wb_mark(context);
    wb_status status = WB_OK;
    if (instance->exact) {
        status = wb_exact_solve(context, algorithm, instance, answer);
    } else {
        if (algorithm->kind == WB_AUTO)
            algorithm = choose(context, instance).algorithm;
        answer->kind = instance->problem->answer;
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): no problem is without algorithms
        status = algorithm->solve(context, instance, answer);
    }
    wb_release(context, mark);
    return status;
}
