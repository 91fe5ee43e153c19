#include "bench/record/columns.h"

#include <stddef.h>
#include <strings.h>

#include "support/csv.h"

#define TEXT(member)                                                                               \
    { #member, WB_TEXT_COLUMN, .offset = offsetof(wb_result, member) }
#define NUMBER(heading, member)                                                                    \
    { heading, WB_NUMBER_COLUMN, .offset = offsetof(wb_result, member) }
#define OF_SAMPLE(heading, member)                                                                 \
    { heading, WB_SAMPLE_COLUMN, .offset = offsetof(wb_sample, member) }

/* The first columns. Each list ends with a null heading. */
static const wb_column BEFORE_PARAMETERS[] = {TEXT(sweep), TEXT(problem), TEXT(algorithm), {0}};
static const wb_column AFTER_PARAMETERS[] = {
    TEXT(machine), TEXT(threads), TEXT(isa), TEXT(timer), {0}};
static const wb_column OF_RESULTS[] = {
    {"status", .kind = WB_STATUS_COLUMN},
    TEXT(answer),
    TEXT(verified_by),
    NUMBER("median_s", seconds.value),
    NUMBER("low_s", seconds.low),
    NUMBER("high_s", seconds.high),
    NUMBER("samples", sample_count),
    {"peak_bytes", WB_QUANTITY_COLUMN, .quantity = &wb_peak_memory},
    TEXT(meter),
    TEXT(note),
    {"skipped_for", .kind = WB_SKIPPED_FOR_COLUMN},
    NUMBER("instances", instances),
    TEXT(timed_calls),
    NUMBER("start_up_s", start_up_seconds),
    TEXT(ran),
    {0}};
static const wb_column OF_SAMPLES[] = {{"round", .kind = WB_ROUND_COLUMN},
                                       OF_SAMPLE("iterations", iterations),
                                       OF_SAMPLE("seconds", seconds),
                                       OF_SAMPLE("pace_s", pace_seconds),
                                       {0}};

static const char PREFIX[] = "walkbench_";

bool wb_is_first_column(const char *name) {
    const wb_column *const lists[] = {BEFORE_PARAMETERS, AFTER_PARAMETERS, OF_RESULTS, OF_SAMPLES};
    for (size_t i = 0; i < WB_COUNT(lists); i++)
        for (const wb_column *column = lists[i]; column->heading; column++)
            if (strcasecmp(column->heading, name) == 0)
                return true;
    return false;
}

const char *wb_parameter_column(const char *name) {
    return wb_is_first_column(name) ? wb_sprintf("%s_parameter", name) : name;
}

static const char *find_later(const wb_strings *header, const char *name) {
    const char *prefixed = wb_sprintf("%s%s", PREFIX, name);
    if (wb_csv_column(header, prefixed) < header->count)
        return prefixed;
    return wb_csv_column(header, name) < header->count ? name : NULL;
}

/* In an older file, such a name is a parameter's. Both files got setup_s with the first of them. */
const char *wb_later_column(const wb_strings *header, const char *name) {
    return find_later(header, wb_setup_time.column) ? find_later(header, name) : NULL;
}

static void add_list(wb_columns *columns, const wb_column *list) {
    for (; list->heading; list++)
        WB_APPEND(*columns, *list);
}

static void add_parameters(wb_columns *columns, const wb_strings *parameters, size_t first,
                           size_t end) {
    for (size_t i = first; i < end; i++)
        WB_APPEND(*columns, ((wb_column){wb_parameter_column(parameters->items[i]),
                                         WB_PARAMETER_COLUMN, .name = parameters->items[i]}));
}

static void add_later(wb_columns *columns, const wb_strings *parameters, wb_column column) {
    column.name = column.heading;
    if (wb_csv_column(parameters, column.name) < parameters->count)
        column.heading = wb_sprintf("%s%s", PREFIX, column.name);
    WB_APPEND(*columns, column);
}

static wb_columns first_columns(const wb_strings *parameters, size_t usual, const wb_column *own) {
    wb_columns columns = {0};
    add_list(&columns, BEFORE_PARAMETERS);
    add_parameters(&columns, parameters, 0, usual);
    add_list(&columns, AFTER_PARAMETERS);
    add_list(&columns, own);
    add_parameters(&columns, parameters, usual, parameters->count);
    return columns;
}

wb_layout wb_layout_of(const wb_strings *parameters, size_t usual, wb_quantities scores) {
    wb_layout layout = {first_columns(parameters, usual, OF_RESULTS),
                        first_columns(parameters, usual, OF_SAMPLES)};
    add_later(&layout.results, parameters, (wb_column)TEXT(input));
    add_later(&layout.samples, parameters, (wb_column)TEXT(input));
    add_later(&layout.results, parameters, (wb_column)TEXT(work_unit));
    const wb_quantities all = wb_all_quantities(scores);
    for (size_t i = 0; i < all.count; i++) {
        const wb_column column = {all.items[i]->column, WB_QUANTITY_COLUMN,
                                  .quantity = all.items[i]};
        if (!column.heading || wb_is_first_column(column.heading))
            continue;
        add_later(&layout.results, parameters, column);
        if (column.quantity->sampled)
            add_later(&layout.samples, parameters, column);
    }
    return layout;
}
