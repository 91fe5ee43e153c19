/* The summary wraps its sentences and folds its tables to the terminal's width. Markdown has the
 * same sentences and tables, and the lists of untimed cases and machines. Names come from files
 * that anyone may have written, so put_text lets no control character or markup through. */
#include "plots/page/text.h"

#include <string.h>

#include "support/progress.h"

enum {
    PIPE_WIDTH = 130, /* holds a table of ten algorithms, and fits the log pages of CI services */
    COLUMN_GAP = 2
};

static void put_text(FILE *out, const char *text, bool markdown) {
    for (; *text; text++) {
        if (markdown && strchr("\\`*_[]<>|&~$#@!", *text))
            fputc('\\', out);
        fputc((unsigned char)*text < ' ' || *text == 0x7F ? ' ' : *text, out);
    }
}

static void put_wrapped(FILE *out, const char *opening, const char *text, size_t width) {
    char *rest = wb_sprintf("%s", text);
    fputs(opening, out);
    size_t column = strlen(opening);
    for (const char *word; (word = strsep(&rest, " ")); column += wb_text_width(word)) {
        if (column > strlen(opening) && column + 1 + wb_text_width(word) > width)
            column = (size_t)fprintf(out, "\n%*s", (int)strlen(opening), "") - 1;
        else if (column > strlen(opening))
            column += (size_t)fprintf(out, " ");
        put_text(out, word, false);
    }
    fputc('\n', out);
}

static const char *cell_text(const wb_table *table, size_t line, size_t column) {
    if (line == 0)
        return table->headings.items[column];
    const wb_entry *entry = &table->lines.items[line - 1].items[column];
    return entry->stressed ? wb_sprintf("*%s", entry->text) : entry->text;
}

/* Columns that do not fit go on below, beside the first column again. */
static void print_table(FILE *out, const wb_table *table, size_t width) {
    const size_t columns = table->headings.count;
    size_t *widths = wb_keep(columns, sizeof *widths);
    for (size_t line = 0; line <= table->lines.count; line++)
        for (size_t column = 0; column < columns; column++)
            widths[column] =
                WB_MAX(widths[column], COLUMN_GAP + wb_text_width(cell_text(table, line, column)));
    fputc('\n', out);
    put_wrapped(out, "  ", wb_sprintf("%s:", table->caption), width);
    for (size_t first = 1, end = 1; first < columns; first = end) {
        for (size_t used = widths[0];
             end < columns && (end == first || used + widths[end] <= width);)
            used += widths[end++];
        for (size_t line = 0; line <= table->lines.count; line++) {
            for (size_t column = 0; column < end; column = column ? column + 1 : first) {
                const char *text = cell_text(table, line, column);
                fprintf(out, "%*s", (int)(widths[column] - wb_text_width(text)), "");
                put_text(out, text, false);
            }
            fputc('\n', out);
        }
    }
}

static const char *laws_in_a_line(const wb_table *growth) {
    wb_buffer out = {0};
    wb_buffer_printf(&out, "%s:", growth->caption);
    for (size_t i = 0; i < growth->lines.count; i++) {
        const wb_entry *entries = growth->lines.items[i].items;
        wb_buffer_printf(&out, "%s %s %s", i ? ";" : "", entries[WB_GROWTH_ALGORITHM].text,
                         entries[WB_GROWTH_MEASURED].text);
        if (growth->headings.count > WB_GROWTH_STATED_TIME && *entries[WB_GROWTH_STATED_TIME].text)
            wb_buffer_printf(&out, " (stated %s)", entries[WB_GROWTH_STATED_TIME].text);
    }
    return wb_buffer_keep(&out);
}

void wb_print_summary(FILE *out, const wb_findings *findings) {
    const size_t terminal = wb_terminal_width(fileno(out)),
                 width = terminal ? terminal - 1 : PIPE_WIDTH;
    for (size_t s = 0; s < findings->sections.count; s++) {
        const wb_section *section = &findings->sections.items[s];
        put_wrapped(out, "== ", section->title, width);
        for (size_t i = 0; i < section->sentences.count; i++)
            put_wrapped(out, "  - ", section->sentences.items[i], width);
        for (size_t i = 0; i < section->remarks.count; i++)
            put_wrapped(out, "  ", section->remarks.items[i], width);
        const wb_tables tables = wb_section_tables(section);
        for (size_t i = 0; i < tables.count; i++)
            if (tables.items[i].numeric)
                print_table(out, &tables.items[i], width);
            else
                put_wrapped(out, "  ", laws_in_a_line(&tables.items[i]), width);
        fputc('\n', out);
    }
    put_wrapped(out, "",
                "* clearly the fastest; ? unverified; - skipped, for the reason in results.csv",
                width);
    put_wrapped(out, "", findings->tally, width);
    for (size_t i = 0; i < findings->warnings.count; i++)
        put_wrapped(out, "! ", findings->warnings.items[i], width);
}

static void put_markdown(FILE *out, const char *before, const char *text, const char *after) {
    fputs(before, out);
    put_text(out, text, true);
    fputs(after, out);
}

void wb_print_markdown_table(FILE *out, const wb_table *table) {
    put_markdown(out, "\n", table->caption, ":\n\n");
    for (size_t column = 0; column < table->headings.count; column++)
        put_markdown(out, "| ", table->headings.items[column], " ");
    fputs("|\n", out);
    for (size_t column = 0; column < table->headings.count; column++)
        fputs(table->numeric ? "|--:" : "|---", out);
    fputs("|\n", out);
    for (size_t line = 0; line < table->lines.count; line++) {
        for (size_t column = 0; column < table->headings.count; column++) {
            const wb_entry *entry = &table->lines.items[line].items[column];
            put_markdown(out, entry->stressed ? "| **" : "| ", entry->text,
                         entry->stressed ? "** " : " ");
        }
        fputs("|\n", out);
    }
}

void wb_print_markdown(FILE *out, const wb_findings *findings) {
    put_markdown(out, "## walkbench results\n\n", findings->tally,
                 " Bold marks a time that is clearly the fastest.\n");
    for (size_t i = 0; i < findings->warnings.count; i++)
        put_markdown(out, "\n**", findings->warnings.items[i], "**\n");
    for (size_t s = 0; s < findings->sections.count; s++) {
        const wb_section *section = &findings->sections.items[s];
        put_markdown(out, "\n### ", section->title, "\n\n");
        if (*section->source)
            put_markdown(out, "", section->source, "\n\n");
        for (size_t i = 0; i < section->sentences.count; i++)
            put_markdown(out, "- ", section->sentences.items[i], "\n");
        for (size_t i = 0; i < section->remarks.count; i++)
            put_markdown(out, "\n", section->remarks.items[i], "\n");
        const wb_tables tables = wb_section_tables(section);
        for (size_t i = 0; i < tables.count; i++)
            wb_print_markdown_table(out, &tables.items[i]);
    }
    const wb_table untimed = wb_untimed_table(findings->data);
    if (untimed.lines.count > 0)
        wb_print_markdown_table(out, &untimed);
    const wb_table machines = wb_machines_table(findings->data);
    wb_print_markdown_table(out, &machines);
}
