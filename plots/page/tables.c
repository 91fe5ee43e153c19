/* The tables of a whole folder: the lists of timed and of untimed cases, and its machines. */
#include "plots/page/tables.h"

#include <math.h>
#include <string.h>

/* A reader takes in no more, and the CSV files have the rest. */
enum { MOST_LINES = 5000 };

void wb_add_cell(wb_line *line, const char *text) {
    WB_APPEND(*line, ((wb_entry){text, false, NAN}));
}

static void add_number(wb_line *line, wb_unit unit, double value) {
    WB_APPEND(*line, ((wb_entry){isnan(value) ? "" : wb_amount_text(unit, value), false,
                                 isinf(value) ? NAN : value}));
}

wb_table wb_table_with(const char *caption, const char *headings) {
    wb_table table = {.caption = caption};
    char *rest = wb_sprintf("%s", headings);
    for (const char *heading; (heading = strsep(&rest, "|"));)
        WB_APPEND(table.headings, heading);
    return table;
}

static const char *label_of(const wb_sweep_data *sweep, const wb_row *row) {
    return wb_readable_text(wb_row_key(sweep, row));
}

/* Of a solver or of the problem, and not merely a limit. */
static bool is_fault(const wb_row *row) {
    return wb_outcomes[row->outcome].failed || row->outcome == WB_PROBLEM_FAULT;
}

/* A solver's failures stand alone. Other cases get one line for each algorithm and outcome. */
static void add_untimed(wb_table *table, const wb_sweep_data *sweep, bool faults) {
    size_t *counts = wb_keep(sweep->series.count * WB_OUTCOMES, sizeof *counts);
    const wb_row *const end = sweep->rows.items + sweep->rows.count;
    for (const wb_row *row = sweep->rows.items; row < end; row++)
        counts[row->series * WB_OUTCOMES + row->outcome]++;
    for (const wb_row *row = sweep->rows.items; row < end && table->lines.count < MOST_LINES;
         row++) {
        size_t *count = &counts[row->series * WB_OUTCOMES + row->outcome];
        if (wb_row_timed(row) || *count == 0 || is_fault(row) != faults)
            continue;
        const size_t more = wb_outcomes[row->outcome].failed ? 0 : *count - 1;
        *count -= more + 1;
        wb_line line = {0};
        wb_add_cell(&line, sweep->name);
        wb_add_cell(&line, sweep->series.items[row->series].name);
        WB_APPEND(line, ((wb_entry){wb_outcomes[row->outcome].status, faults, NAN}));
        wb_add_cell(&line, more ? wb_sprintf("%s, and %zu more", label_of(sweep, row), more)
                                : label_of(sweep, row));
        wb_add_cell(&line, row->note);
        WB_APPEND(table->lines, line);
    }
}

static wb_table with_honest_caption(wb_table table) {
    if (table.lines.count == MOST_LINES)
        table.caption = wb_sprintf("%s, up to the first %d", table.caption, MOST_LINES);
    return table;
}

wb_table wb_untimed_table(const wb_dataset *data) {
    wb_table table =
        wb_table_with("Cases without a time", "sweep|algorithm|status|where|reason, for the first");
    for (size_t s = 0; s < data->sweeps.count; s++)
        add_untimed(&table, wb_all_cases(&data->sweeps.items[s]), true);
    for (size_t s = 0; s < data->sweeps.count; s++)
        add_untimed(&table, wb_all_cases(&data->sweeps.items[s]), false);
    return with_honest_caption(table);
}

/* Those with a column, beside peak memory, that some row has. */
static wb_quantities further_quantities(const wb_dataset *data) {
    wb_strings headings = {0};
    wb_quantities found = {0};
    for (size_t s = 0; s < WB_MIN(data->sweeps.count, MOST_LINES); s++) {
        const wb_sweep_data *sweep = wb_all_cases(&data->sweeps.items[s]);
        const wb_quantities all = wb_all_quantities(sweep->scores);
        for (size_t q = 0; q < all.count; q++) {
            const wb_quantity *quantity = all.items[q];
            bool any = false;
            for (size_t i = 0;
                 i < sweep->rows.count && quantity->column && quantity != &wb_peak_memory && !any;
                 i++) {
                const wb_facts facts = wb_row_facts(&sweep->rows.items[i]);
                any = !isnan(wb_value_of(quantity, &facts).value);
            }
            if (any && wb_strings_intern(&headings, quantity->column) == found.count)
                WB_APPEND(found, quantity);
        }
    }
    return found;
}

static wb_line case_line(const wb_dataset *data, const wb_sweep_data *sweep, const wb_row *row,
                         wb_quantities further, size_t place) {
    const wb_facts facts = wb_row_facts(row);
    wb_line line = {0};
    wb_add_cell(&line, sweep->name);
    WB_APPEND(line, ((wb_entry){label_of(sweep, row), false, (double)place}));
    wb_add_cell(&line, sweep->series.items[row->series].name);
    add_number(&line, WB_SECONDS, row->seconds.value);
    add_number(&line, WB_SECONDS, row->guessed ? NAN : row->seconds.low);
    add_number(&line, WB_SECONDS, row->guessed ? NAN : row->seconds.high);
    add_number(&line, WB_BYTES, wb_amount_of(row->amounts, &wb_peak_memory));
    wb_add_cell(&line, row->meter);
    for (size_t i = 0; i < further.count; i++)
        add_number(&line, wb_quantity_in(further.items[i], (wb_terms){row->work_unit, ""})->unit,
                   wb_value_of(further.items[i], &facts).value);
    wb_add_cell(&line, row->outcome == WB_VERIFIED
                           ? wb_read_case(&data->results, row->csv_row).verified_by
                           : "unverified");
    wb_add_cell(&line, row->note);
    return line;
}

wb_table wb_cases_table(const wb_dataset *data) {
    const wb_quantities further = further_quantities(data);
    wb_table table = wb_table_with("Every timed case",
                                   "sweep|instance|algorithm|median|low|high|peak memory|meter");
    for (size_t i = 0; i < further.count; i++)
        WB_APPEND(table.headings, further.items[i]->name);
    WB_APPEND(table.headings, "verified by");
    WB_APPEND(table.headings, "note");
    for (size_t s = 0; s < data->sweeps.count; s++) {
        const wb_sweep_data *sweep = wb_all_cases(&data->sweeps.items[s]);
        for (size_t i = 0; i < sweep->rows.count && table.lines.count < MOST_LINES; i++)
            if (wb_row_timed(&sweep->rows.items[i]))
                WB_APPEND(table.lines, case_line(data, sweep, &sweep->rows.items[i], further,
                                                 table.lines.count));
    }
    return with_honest_caption(table);
}

/* Those that are not "", between commas. */
static const char *known_parts(const char *const *parts, size_t count) {
    wb_buffer out = {0};
    for (size_t i = 0; i < count; i++)
        wb_buffer_printf(&out, "%s%s", out.length > 0 && *parts[i] ? ", " : "", parts[i]);
    return wb_buffer_keep(&out);
}

static const char *tools_of(const json_t *machine) {
    wb_buffer tools = {0};
    size_t i = 0;
    const json_t *tool = NULL;
    json_array_foreach(json_object_get(machine, "tools"), i, tool) {
        wb_buffer_printf(&tools, "%s%s", i ? ", " : "",
                         json_is_string(tool) ? json_string_value(tool) : "");
    }
    return wb_buffer_keep(&tools);
}

wb_table wb_machines_table(const wb_dataset *data) {
    wb_table table = wb_table_with("Where it ran", "machine|hardware|build|tools|started");
    size_t i = 0;
    const json_t *machine = NULL;
    json_array_foreach(json_object_get(data->manifest, "machines"), i, machine) {
        const json_int_t cores = json_integer_value(json_object_get(machine, "cores"));
        const double memory = json_number_value(json_object_get(machine, "memory_bytes"));
        wb_line line = {0};
        wb_add_cell(&line, wb_json_get(machine, "name"));
        const char *version = wb_json_get(machine, "version");
        const char *hardware[] = {
            cores > 0 ? wb_sprintf("%lld cores", cores) : "", wb_json_get(machine, "isa"),
            memory > 0 ? wb_amount_text(WB_BYTES, memory) : "", wb_json_get(machine, "system")};
        const char *build[] = {
            *version ? wb_sprintf("walkbench %s (%s)", version, wb_json_get(machine, "commit"))
                     : "",
            wb_json_get(machine, "compiler"), wb_json_get(machine, "flags")};
        wb_add_cell(&line, known_parts(hardware, WB_COUNT(hardware)));
        wb_add_cell(&line, known_parts(build, WB_COUNT(build)));
        wb_add_cell(&line, tools_of(machine));
        wb_add_cell(&line, wb_json_get(machine, "started"));
        WB_APPEND(table.lines, line);
    }
    return table;
}
