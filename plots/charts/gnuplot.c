/* Each chart is a script that a user can edit and run again; all load style.gp, and one gnuplot
 * process renders them. */
#include "plots/charts/gnuplot.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "embedded.h"
#include "support/files.h"
#include "support/process.h"
#include "support/scratch.h"

enum { LONGEST_FILE_NAME = 120 }; /* well within the 255 bytes of file systems */

/* Hundreds of charts take seconds, so this only ends a gnuplot that hangs. */
static const double RENDER_SECONDS = 600;

static const char *name_in_ledger(const wb_charts *charts, const char *name, const char *ending) {
    return wb_sprintf("%s%s.%s", charts->prefix, name, ending);
}

static bool may_save(const wb_charts *charts, const char *name, const char *ending,
                     const char *text) {
    return !charts->ledger ||
           wb_ledger_may_write(charts->ledger, name_in_ledger(charts, name, ending), text,
                               strlen(text));
}

static void draft(wb_charts *charts, const char *name, const char *ending, const char *text) {
    if (charts->status == WB_OK)
        charts->status = wb_write_file(wb_sprintf("%s/%s.%s", charts->drafts, name, ending), text,
                                       strlen(text), charts->error);
}

static void publish(wb_charts *charts, const char *name, const char *ending) {
    wb_buffer file = {0};
    if (charts->status == WB_OK && charts->ledger)
        charts->status = wb_read_file(wb_sprintf("%s/%s.%s", charts->drafts, name, ending), &file,
                                      charts->error);
    if (charts->status == WB_OK && charts->ledger)
        charts->status = wb_ledger_write(charts->ledger, name_in_ledger(charts, name, ending),
                                         wb_buffer_text(&file), file.length, charts->error);
    wb_buffer_free(&file);
}

wb_status wb_charts_open(wb_charts *charts, wb_ledger *ledger, const char *prefix,
                         wb_error *error) {
    *charts = (wb_charts){.ledger = ledger, .prefix = prefix, .error = error};
    WB_TRY(wb_scratch_folder(&charts->drafts, error));
    charts->drafts = wb_sprintf("%s/charts", charts->drafts);
    WB_TRY(wb_make_folder(charts->drafts, error));
    if (ledger)
        WB_TRY(wb_make_folder(wb_sprintf("%s/%s", ledger->folder, prefix), error));
    draft(charts, "style", "gp", wb_embedded_style_gp);
    if (!ledger || may_save(charts, "style", "gp", wb_embedded_style_gp))
        publish(charts, "style", "gp");
    else
        fprintf(stderr,
                "note: %s/%sstyle.gp may hold changes of yours, so it stays; the new pictures have "
                "the usual style\n",
                ledger->folder, prefix);
    return charts->status;
}

wb_status wb_charts_render(wb_charts *charts, const char *format) {
    WB_TRY(charts->status);
    wb_strings words = {0};
    WB_APPEND(words, "gnuplot");
    WB_APPEND(words, "-d");
    WB_APPEND(words, "-e");
    WB_APPEND(words, wb_sprintf("format='%s'", format));
    for (size_t i = 0; i < charts->pictures.count; i++)
        WB_APPEND(words, wb_sprintf("./%s.gp", charts->pictures.items[i].name));
    WB_APPEND(words, NULL);
    WB_TRY(wb_run_tool(&(wb_launch){.argv = words.items, .directory = charts->drafts},
                       RENDER_SECONDS, NULL, charts->error));
    WB_TRY(wb_rule_out_machine("", charts->error)); /* gnuplot ignores a failure to write */
    for (size_t i = 0; i < charts->pictures.count; i++)
        publish(charts, charts->pictures.items[i].name, format);
    return charts->status;
}

static bool is_taken(const wb_charts *charts, const char *name) {
    for (size_t i = 0; i < charts->pictures.count; i++)
        if (strcmp(charts->pictures.items[i].name, name) == 0)
            return true;
    return strcmp(name, "style") == 0;
}

static const char *safe_name(const char *wanted) {
    wb_buffer safe = {0};
    for (const char *at = wanted; *at; at++)
        if (isalnum((unsigned char)*at))
            wb_buffer_printf(&safe, "%c", tolower((unsigned char)*at));
        else if (safe.length > 0 && safe.bytes[safe.length - 1] != '-')
            wb_buffer_add(&safe, "-", 1);
    return wb_sprintf("%.*s", LONGEST_FILE_NAME, wb_buffer_keep(&safe));
}

/* Returns the name that it has got. `body` is all of the script after its name. */
static const char *save_chart(wb_charts *charts, const char *wanted, const char *body,
                              const char *data) {
    for (unsigned copy = 1;; copy++) {
        const char *name = copy > 1 ? wb_sprintf("%s-%u", wanted, copy) : wanted,
                   *script = wb_sprintf("name = '%s'; %s", name, body);
        if (is_taken(charts, name))
            continue;
        if (!may_save(charts, name, "gp", script) || !may_save(charts, name, "dat", data)) {
            fprintf(stderr,
                    "note: the chart %s/%s%s may hold changes of yours, so it stays; the new one "
                    "has a number after that name\n",
                    charts->ledger->folder, charts->prefix, name);
            continue;
        }
        draft(charts, name, "gp", script);
        draft(charts, name, "dat", data);
        publish(charts, name, "gp");
        publish(charts, name, "dat");
        return name;
    }
}

/* Pixels are those of CSS, at 96 to the inch. */
void wb_charts_add(wb_charts *charts, const char *name, wb_figure *figure) {
    static const double POINTS_A_PIXEL = 0.75, PRINT_PIXELS_A_POINT = 300.0 / 72, PAGE_PIXELS = 3;
    wb_chart chart = wb_compose(figure);
    const wb_sheet *sheet = &figure->sheet;
    const double scale = sheet->width / chart.width;
    const double density = sheet->style == WB_PAGE ? PAGE_PIXELS
                           : sheet->printed        ? PRINT_PIXELS_A_POINT
                                                   : 1;
    name = save_chart(
        charts, safe_name(name),
        wb_sprintf("width = %.4f; height = %.4f; pixels = %.6f; points = %.6f; paper = %d\n"
                   "load 'style.gp'\nset multiplot\n%sunset multiplot\nunset output\n",
                   chart.width, chart.height, scale * density,
                   scale * (sheet->printed ? 1 : POINTS_A_PIXEL), sheet->style == WB_PAPER,
                   wb_buffer_text(&chart.script)),
        wb_buffer_text(&chart.data));
    WB_APPEND(charts->pictures,
              ((wb_picture){name, figure->frames.items[0].caption, scale * WB_SMALL_SIZE}));
    wb_chart_free(&chart);
}

wb_status wb_save_figure(wb_figure *figure, const char *format, const char *path,
                         wb_picture *picture, wb_error *error) {
    wb_charts charts;
    WB_TRY(wb_charts_open(&charts, NULL, "", error));
    wb_charts_add(&charts, "figure", figure);
    *picture = charts.pictures.items[0];
    WB_TRY(wb_charts_render(&charts, format));
    wb_buffer drawn = {0};
    const wb_status status =
        wb_read_file(wb_sprintf("%s/figure.%s", charts.drafts, format), &drawn, error);
    size_t length = drawn.length;
    const char *bytes = wb_buffer_keep(&drawn), *unit = figure->sheet.printed ? "pt" : "";
    WB_TRY(status);
    /* gnuplot gives an SVG either a size or a view box, and this needs both. */
    const char *root = strcmp(format, "svg") == 0 ? strstr(bytes, "<svg") : NULL;
    if (root) {
        bytes = wb_sprintf("%.*s<svg width=\"%g%s\" height=\"%g%s\"%s", (int)(root - bytes), bytes,
                           figure->sheet.width, unit, figure->sheet.height, unit,
                           root + strlen("<svg"));
        length = strlen(bytes);
    }
    return wb_write_file(path, bytes, length, error);
}
