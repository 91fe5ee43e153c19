/* What a folder shows, as sentences that the terminal, Markdown and HTML all present. */
#pragma once

#include "plots/analysis/panel.h"

typedef struct {
    const wb_sweep_data *sweep;
    const char *title;
    const char *source;   /* a sentence on the file of a user's problem, or "" */
    wb_panels panels;     /* those worth showing: of a large grid, the first, middle and last */
    wb_panels files;      /* where those are totals: the same by file, with the total last */
    wb_strings sentences; /* the most telling first */
    wb_strings remarks;   /* on how to read it */
    unsigned interest;    /* how well it would open a report */
} wb_section;

typedef struct {
    size_t section;
    const char *sentence;
} wb_headline;

enum { WB_MOST_HEADLINES = 5 };

typedef struct {
    const wb_dataset *data;
    const char *tally; /* how many cases ended how */
    wb_strings warnings;
    WB_ARRAY(wb_section) sections; /* one for each sweep, but for the end of a very long import */
    WB_ARRAY(wb_headline)
    headlines; /* the first is from the section whose picture opens the report */
} wb_findings;

wb_findings wb_findings_of(const wb_dataset *data);
