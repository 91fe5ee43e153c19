/* Instances that hunt for wrong answers, and the shrinking of one that found some. */
#pragma once

#include "gen/generator.h"

/* What the code under test promises to handle. */
typedef struct {
    wb_params fixed;                                            /* words and shares, as given */
    uint64_t least[WB_MAX_PARAMETERS], most[WB_MAX_PARAMETERS]; /* of each integer parameter */
    char rules[128]; /* words that the problem's prober knows */
} wb_scope;

/* Everything that the problem allows. */
wb_scope wb_scope_of(const wb_problem *problem);

/* The nearest value to `value` that the scope allows for the parameter `name`. */
uint64_t wb_scope_clamp(const wb_scope *scope, const char *name, uint64_t value);
bool wb_scope_has(const wb_scope *scope, const char *rule);

/* Mostly a modulus at the edge of a word size, within the scope. */
uint64_t wb_draw_mod(wb_random *random, const wb_scope *scope);

/* Sizes for a ladder: one that grows by a third a level, and one at or beside 2^level. */
uint64_t wb_draw_size(wb_random *random, unsigned level);
uint64_t wb_draw_near_power(wb_random *random, unsigned level);

/* A family aimed at one kind of mistake. Its instances grow with the level, which a check raises
 * until the code under test gets slow. False if memory runs out. */
typedef struct {
    const char *name;
    const char *grows; /* the parameters that rise with the level, between spaces */
    unsigned levels;
    bool (*make)(wb_random *random, unsigned level, const wb_scope *scope, wb_instance *instance);
} wb_ladder;

typedef enum { WB_MADE, WB_EXHAUSTED } wb_attempt;

typedef struct wb_prober {
    const char *sizes,
        *bounds; /* the parameters that make an instance large, and all that a scope can narrow */
    const char *bounded_by_n; /* the sizes that bounds on n apply to as well, if n is none itself */
    /* Every tiny instance, by index. */
    wb_attempt (*tiny)(size_t index, const wb_scope *scope, wb_instance *instance);
    const wb_ladder *ladders; /* ends with a null name */
    /* Every way to make `instance` simpler, by index, the boldest first. */
    wb_attempt (*shrink)(size_t index, const wb_instance *instance, wb_instance *smaller);
    /* Changes `instance` to obey the scope's words and rules. False if it cannot. */
    bool (*conform)(const wb_scope *scope, wb_instance *instance);
    /* Sets the integer parameters that tell the size of `instance`. */
    void (*measure)(const wb_instance *instance, wb_params *sizes);
} wb_prober;

#define WB_DECLARE_PROBER(name) extern const wb_prober wb_##name##_prober;
WB_PROBLEMS(WB_DECLARE_PROBER)

/* Conforms `instance`, and says whether it is within the scope. If not, it is freed. */
bool wb_scope_admit(const wb_scope *scope, wb_instance *instance);

/* The integer parameters of `instance`, its modulus included. */
wb_params wb_measure(const wb_instance *instance);

/* A copy with arrays of its own. False if memory runs out. */
bool wb_instance_copy(const wb_instance *instance, wb_instance *copy);

/* Of one problem, and with the same modulus. */
bool wb_instances_equal(const wb_instance *a, const wb_instance *b);

/* For shrinkers, which share out `*index` among their kinds of attempt. Each returns true if the
 * index falls to it, and otherwise takes its own attempts off the index. */

/* Lowers `*value` towards `least`: all the way, then by ever smaller steps. */
bool wb_shrink_number(size_t *index, uint64_t least, uint64_t *value);

/* Picks a stretch of `count` items to remove: halves, then quarters, and so on to single items. */
bool wb_shrink_stretch(size_t *index, size_t count, size_t *first, size_t *length);
