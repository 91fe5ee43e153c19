/* The report's tables, as cells of plain text that each form of the report escapes for itself. */
#pragma once

#include "plots/analysis/findings.h"

typedef struct {
    const char *text;
    bool stressed; /* the clear winner, or a failure */
    double order;  /* what a sort goes by; NaN for the text */
} wb_entry;

typedef WB_ARRAY(wb_entry) wb_line;

typedef struct {
    const char *caption;
    bool numeric; /* so its columns are set flush right */
    wb_strings headings;
    WB_ARRAY(wb_line) lines;
} wb_table;

typedef WB_ARRAY(wb_table) wb_tables;

void wb_add_cell(wb_line *line, const char *text);

/* `headings` has a bar between each two. */
wb_table wb_table_with(const char *caption, const char *headings);

/* For each panel with a time, numeric tables of its medians and of what else is notable. If it has
 * growth, a table follows with the columns below, and without the stated costs if no algorithm has
 * any. */
wb_tables wb_section_tables(const wb_section *section);
enum { WB_GROWTH_ALGORITHM, WB_GROWTH_MEASURED, WB_GROWTH_STATED_TIME, WB_GROWTH_STATED_SPACE };

wb_table wb_untimed_table(const wb_dataset *data);
wb_table wb_cases_table(const wb_dataset *data);
wb_table wb_machines_table(const wb_dataset *data);
