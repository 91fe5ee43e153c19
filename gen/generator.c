#include "gen/generator.h"

#include <stdlib.h>
#include <string.h>

#include "core/number.h"

enum { MOST_FAMILIES = 16 };

const wb_generator *wb_generator_of(const wb_problem *problem) {
#define ADDRESS_OF_GENERATOR(name) &wb_##name##_generator,
    static const wb_generator *const generators[] = {WB_PROBLEMS(ADDRESS_OF_GENERATOR)};
    return generators[wb_problem_index(problem)];
}

bool wb_lists_word(const char *list, const char *word) {
    const size_t length = strlen(word);
    for (const char *at = list; at && length && (at = strstr(at, word)); at++)
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

static wb_status check_taken(const wb_family *family, const wb_params *params, wb_error *error) {
    for (size_t i = 0; params->table[i].name; i++) {
        const char *name = params->table[i].name;
        if (params->values[i].set && params->table[i].generator_only &&
            !wb_lists_word("family seed", name) && !wb_lists_word(family->takes, name))
            return WB_FAIL(error, WB_BAD_INPUT, "the family %s has no use for %s", family->name,
                           name);
    }
    return WB_OK;
}

wb_status wb_generate(const wb_problem *problem, wb_params *params, wb_instance *instance,
                      wb_error *error) {
    const wb_family *families = wb_generator_of(problem)->families;
    const char *wanted = wb_params_word(params, "family", families[0].name), *names[MOST_FAMILIES];
    wb_random random = wb_random_seeded(wb_params_integer(params, "seed", 1));
    size_t count = 0;
    for (; families[count].name; count++) {
        names[count] = families[count].name;
        if (strcmp(wanted, names[count]) == 0) {
            WB_TRY(check_taken(&families[count], params, error));
            return families[count].make(params, &random, instance, error);
        }
    }
    wb_error_unknown(error, "family", wanted, names, count);
    return WB_BAD_INPUT;
}

void *wb_generator_alloc(size_t count, size_t size, wb_error *error) {
    const size_t bytes = wb_size_product(count, size);
    const bool small = bytes < (size_t)1 << 24; /* asking the system takes longer than a probe */
    void *array = small || bytes <= wb_memory_size() / 2 ? malloc(WB_MAX(bytes, 1)) : NULL;
    if (!array)
        wb_error_set(error,
                     "the instance would take at least %s, more memory than there is to spare",
                     wb_bytes_label((double)bytes).text);
    return array;
}
