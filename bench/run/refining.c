#include "bench/run/refining.h"

#include <stdlib.h>
#include <string.h>

#include "support/csv.h"
#include "support/dictionary.h"

static int ascending(const void *a, const void *b) {
    const wb_value *x = a, *y = b;
    if (x->integer != y->integer)
        return x->integer < y->integer ? -1 : 1;
    return (x->share > y->share) - (x->share < y->share);
}

static const char *value_of(const wb_result *row, const wb_sweep *sweep, size_t parameter) {
    return wb_parameter_of(row, sweep->source.problem->parameters[parameter].name);
}

/* The values of the other swept parameters. */
static const char *line_of(const wb_result *row, const wb_sweep *sweep, size_t along) {
    wb_buffer key = {0};
    for (size_t i = 0; i < WB_MAX_PARAMETERS; i++)
        if (i != along && sweep->values[i].count > 1)
            wb_csv_text(&key, value_of(row, sweep, i));
    return wb_buffer_keep(&key);
}

static size_t case_of(const wb_result *row, const wb_sweep *sweep) {
    size_t which = 0;
    for (const wb_case *c = sweep->cases.items; which < sweep->cases.count; c++, which++)
        if (strcmp(row->algorithm, wb_case_name(c)) == 0 &&
            strtoul(row->threads, NULL, 10) == c->threads &&
            strcmp(row->isa, wb_isa_names[c->isa]) == 0 &&
            strcmp(row->timer, wb_timer_names[c->timer]) == 0)
            break;
    return which;
}

wb_gap wb_choose_value(const wb_results *rows, const wb_sweep *sweep, size_t parameter) {
    const size_t cases = sweep->cases.count;
    wb_values values = {0};
    wb_dictionary places = {0}, lines = {0};
    for (size_t i = 0; i < sweep->values[parameter].count; i++)
        WB_APPEND(values, sweep->values[parameter].items[i]);
    if (values.count > 1)
        qsort(values.items, values.count, sizeof *values.items, ascending);
    for (size_t i = 0; i < values.count; i++)
        wb_dictionary_add(&places, values.items[i].text);

    /* An open-ended sweep has no rows for an instance that nothing can do. */
    const size_t line_count = wb_sweep_points(sweep) / WB_MAX(values.count, 1),
                 in_line = values.count * cases;
    wb_finish *finishes = wb_keep(line_count * in_line, sizeof *finishes);
    for (size_t i = 0; i < line_count * in_line; i++)
        finishes[i].outcome = WB_TOO_SLOW;
    for (const wb_result *row = rows->items; row < rows->items + rows->count; row++) {
        const size_t which = case_of(row, sweep);
        const size_t line = wb_dictionary_add(&lines, line_of(row, sweep, parameter)),
                     place = wb_dictionary_find(&places, value_of(row, sweep, parameter));
        if (line < line_count && place < values.count && which < cases)
            finishes[line * in_line + place * cases + which] =
                (wb_finish){row->outcome, row->seconds};
    }
    wb_gap best = {0};
    for (size_t line = 0; line < line_count; line++)
        wb_find_gap(sweep, &sweep->source.problem->parameters[parameter], &values,
                    &finishes[line * in_line], &best);
    return best;
}
