/* The page is one file that needs no network: its style and script are inside it, and so are the
 * charts, as images, in which nothing can run. All text from the folder goes through put. */
#include "plots/page/html.h"

#include <math.h>
#include <string.h>

#include "embedded.h"
#include "plots/page/tables.h"

/* Escapes `text`; the other two are markup. */
static void put(wb_buffer *out, const char *before, const char *text, const char *after) {
    wb_buffer_printf(out, "%s", before);
    for (; *text; text++)
        if (strchr("&<>\"'", *text))
            wb_buffer_printf(out, "&#%d;", *text);
        else
            wb_buffer_add(out, text, 1);
    wb_buffer_printf(out, "%s", after);
}

static void put_table(wb_buffer *out, const wb_table *table, const char *kind) {
    wb_buffer_printf(out, "<div class=\"scroll %s\" tabindex=\"0\"><table class=\"%s\">", kind,
                     table->numeric ? "numbers" : "prose");
    put(out, "<caption>", table->caption, "</caption>\n<thead><tr>");
    for (size_t column = 0; column < table->headings.count; column++)
        put(out, "<th scope=\"col\">", table->headings.items[column], "</th>");
    wb_buffer_printf(out, "</tr></thead><tbody>\n");
    for (size_t line = 0; line < table->lines.count; line++) {
        wb_buffer_printf(out, "<tr>");
        for (size_t column = 0; column < table->headings.count; column++) {
            const wb_entry *entry = &table->lines.items[line].items[column];
            if (!isnan(entry->order))
                put(out, wb_sprintf("<td data-order=\"%.6g\">", entry->order), entry->text,
                    "</td>");
            else if (entry->stressed)
                put(out, "<td><strong>", entry->text, "</strong></td>");
            else
                put(out, "<td>", entry->text, "</td>");
        }
        wb_buffer_printf(out, "</tr>\n");
    }
    wb_buffer_printf(out, "</tbody></table></div>\n");
}

static wb_status put_figure(wb_buffer *out, const char *folder, const wb_picture *figure,
                            wb_error *error) {
    wb_buffer svg = {0};
    const wb_status status =
        wb_read_file(wb_sprintf("%s/charts/%s.svg", folder, figure->name), &svg, error);
    put(out, "<figure><img alt=\"", figure->caption, "\" src=\"data:image/svg+xml,");
    for (const char *at = wb_buffer_text(&svg); *at; at++)
        if (strchr("%#\"&<>", *at) || (unsigned char)*at >= 0x80)
            wb_buffer_printf(out, "%%%02X", (unsigned char)*at);
        else
            wb_buffer_add(out, *at < ' ' ? " " : at, 1);
    put(out, "\"><figcaption>", figure->caption, "");
    put(out, " <code>charts/", figure->name, ".gp</code></figcaption></figure>\n");
    wb_buffer_free(&svg);
    return status;
}

static void put_list(wb_buffer *out, const wb_strings *sentences) {
    wb_buffer_printf(out, "<ul>\n");
    for (size_t i = 0; i < sentences->count; i++)
        put(out, "<li>", sentences->items[i], "</li>\n");
    wb_buffer_printf(out, "</ul>\n");
}

static wb_status put_opening(wb_buffer *out, const wb_findings *findings,
                             const wb_pictures *figures, wb_error *error) {
    const wb_headline *headlines = findings->headlines.items;
    wb_buffer_printf(out, "<div class=\"opening\">\n");
    if (findings->headlines.count > 0 && figures[headlines->section].count > 0)
        WB_TRY(put_figure(out, findings->data->folder, figures[headlines->section].items, error));
    wb_buffer_printf(out, "<div><ol id=\"findings\">\n");
    for (const wb_headline *each = headlines; each < headlines + findings->headlines.count;
         each++) {
        wb_buffer_printf(out, "<li>");
        if (findings->sections.count > 1)
            put(out, wb_sprintf("<a href=\"#sweep-%zu\">", each->section),
                findings->sections.items[each->section].title, "</a>: ");
        put(out, "", each->sentence, "</li>\n");
    }
    wb_buffer_printf(out, "</ol>\n");
    for (size_t i = 0; i < findings->warnings.count; i++)
        put(out, "<p class=\"warning\">", findings->warnings.items[i], "</p>\n");
    put(out, "<p class=\"aside\">", findings->tally, "</p>\n</div></div>\n<nav>");
    for (size_t s = 0; s < findings->sections.count && findings->sections.count > 1; s++)
        put(out, wb_sprintf("<a href=\"#sweep-%zu\">", s), findings->sections.items[s].sweep->name,
            "</a> ");
    wb_buffer_printf(out,
                     "<a href=\"#cases\">All cases</a> <a href=\"#untimed\">Failed and skipped</a> "
                     "<a href=\"#method\">Machine and command</a></nav>\n");
    return WB_OK;
}

/* What the opening has is not said or shown again. */
static wb_status put_section(wb_buffer *out, const wb_findings *findings, size_t index,
                             wb_pictures figures, wb_error *error) {
    const wb_section *section = &findings->sections.items[index];
    const bool alone = findings->sections.count == 1; /* then the page opens with its first chart */
    const size_t said = alone ? findings->headlines.count : 0;
    put(out, wb_sprintf("<h3 id=\"sweep-%zu\">", index), section->title, "</h3>\n");
    if (said < section->sentences.count)
        put_list(out,
                 &(wb_strings){section->sentences.items + said, section->sentences.count - said});
    wb_buffer_printf(out, "<div class=\"figures\">\n");
    for (size_t i = alone; i < figures.count; i++)
        WB_TRY(put_figure(out, findings->data->folder, &figures.items[i], error));
    wb_buffer_printf(out, "</div>\n");
    const wb_tables tables = wb_section_tables(section);
    wb_buffer_printf(out, "<details%s><summary>Times, growth and source</summary>\n",
                     alone ? " open" : "");
    for (size_t i = 0; i < tables.count; i++)
        put_table(out, &tables.items[i], "");
    for (size_t i = 0; i < section->remarks.count; i++)
        put(out, "<p>", section->remarks.items[i], "</p>\n");
    if (*section->source)
        put(out, "<p>", section->source, "</p>\n");
    if (!*section->sweep->imported)
        put(out,
            json_is_true(json_object_get(findings->data->manifest, "paired"))
                ? "<pre>walkbench compare "
                : "<pre>walkbench run ",
            section->sweep->words, "</pre>\n");
    wb_buffer_printf(out, "</details>\n");
    return WB_OK;
}

/* All sweeps of the same problem as `first`. */
static wb_status put_problem(wb_buffer *out, const wb_findings *findings,
                             const wb_pictures *figures, const wb_sweep_data *first,
                             wb_error *error) {
    put(out, "<h2>", first->problem, "</h2>\n");
    if (*first->summary)
        put(out, "<p>It asks for ", first->summary, ".</p>\n");
    for (size_t s = 0; s < findings->sections.count; s++)
        if (strcmp(findings->sections.items[s].sweep->problem, first->problem) == 0)
            WB_TRY(put_section(out, findings, s, figures[s], error));
    return WB_OK;
}

static wb_status put_page(wb_buffer *out, const wb_findings *findings, const wb_pictures *figures,
                          wb_error *error) {
    const wb_dataset *data = findings->data;
    wb_buffer_printf(
        out,
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<title>walkbench report</title><link rel=\"icon\" "
        "href=\"data:,\">\n<style>\n%s</style></head>\n<body><h1>walkbench report</h1>\n",
        wb_embedded_report_css);
    WB_TRY(put_opening(out, findings, figures, error));
    wb_strings problems = {0};
    for (size_t s = 0; s < findings->sections.count; s++) {
        const size_t seen = problems.count;
        if (wb_strings_intern(&problems, data->sweeps.items[s].problem) == seen)
            WB_TRY(put_problem(out, findings, figures, &data->sweeps.items[s], error));
    }

    const wb_table cases = wb_cases_table(data), untimed = wb_untimed_table(data),
                   machines = wb_machines_table(data);
    wb_buffer_printf(out, "<h2 id=\"cases\">All cases</h2>\n<details><summary>The rows of "
                          "<code>results.csv</code></summary>"
                          "<p>Low and high bound a 95%% interval for the median.</p>\n");
    put_table(out, &cases, "sortable");
    wb_buffer_printf(out, "</details>\n");
    wb_buffer_printf(out, "<h2 id=\"untimed\">Failed and skipped</h2>\n");
    if (untimed.lines.count > 0)
        put_table(out, &untimed, "");
    else
        wb_buffer_printf(out, "<p>Every case has a time.</p>\n");
    wb_buffer_printf(out, "<h2 id=\"method\">Machine and command</h2>\n");
    put_table(out, &machines, "");
    put(out, "<p>The command:</p>\n<pre>", wb_json_get(data->manifest, "command"), "</pre>\n");
    if (data->sweeps.count > 0 && !*data->sweeps.items->imported)
        put(out, "<p>",
            "Each time is that of one call on the parsed instance. A solver's own set-up, if the "
            "problem gives it one, is timed apart. The timer hyperfine instead times the whole "
            "process. Every sample comes from a fresh process, and algorithms take turns. "
            "The column instances of results.csv, if it is there, says how many "
            "verified instances a timing cycled through.",
            "</p>\n");
    put(out, "<p>",
        "One algorithm is clearly faster than another if their intervals are apart and its median "
        "is over 10% ahead, or if the other is past the time limit. "
        "Otherwise they are level. A bold time is clearly faster than all others, and one with ? "
        "is unverified.",
        "</p>\n");
    wb_buffer_printf(out, "<script>\n%s</script></body></html>\n", wb_embedded_report_js);
    return WB_OK;
}

wb_status wb_write_html(const wb_findings *findings, const wb_pictures *figures, wb_ledger *ledger,
                        wb_error *error) {
    wb_buffer page = {0};
    wb_status status = put_page(&page, findings, figures, error);
    if (status == WB_OK)
        status = wb_ledger_write(ledger, "report.html", page.bytes, page.length, error);
    wb_buffer_free(&page);
    return status;
}
