/* Each chart is a script that a user can edit and run again; all load style.gp, and one gnuplot
 * process renders them. */
#include "plots/charts/gnuplot.h"

#include <ctype.h>
#include <string.h>

#include "embedded.h"
#include "support/files.h"
#include "support/process.h"
#include "support/scratch.h"

enum { LONGEST_FILE_NAME = 120 }; /* well within the 255 bytes of file systems */

/* Hundreds of charts take seconds, so this only ends a gnuplot that hangs. */
static const double RENDER_SECONDS = 600;

wb_status wb_charts_open(wb_charts *charts, const char *path, wb_error *error) {
    *charts = (wb_charts){.path = path, .error = error};
    WB_TRY(wb_make_folder(path, error));
    return wb_write_file(wb_sprintf("%s/style.gp", path), wb_embedded_style_gp,
                         strlen(wb_embedded_style_gp), error);
}

wb_status wb_charts_render(const wb_charts *charts, const char *format) {
    WB_TRY(charts->status);
    wb_words words = {0};
    WB_APPEND(words, "gnuplot");
    WB_APPEND(words, "-d");
    WB_APPEND(words, "-e");
    WB_APPEND(words, wb_sprintf("format='%s'", format));
    for (size_t i = 0; i < charts->pictures.count; i++)
        WB_APPEND(words, wb_sprintf("./%s.gp", charts->pictures.items[i].name));
    WB_APPEND(words, NULL);
    return wb_run_tool(&(wb_launch){.argv = words.items, .directory = charts->path}, RENDER_SECONDS,
                       NULL, charts->error);
}

static bool is_taken(const wb_charts *charts, const char *name) {
    for (size_t i = 0; i < charts->pictures.count; i++)
        if (strcmp(charts->pictures.items[i].name, name) == 0)
            return true;
    return strcmp(name, "style") == 0;
}

static const char *file_name(const wb_charts *charts, const char *wanted) {
    wb_buffer safe = {0};
    for (const char *at = wanted; *at; at++)
        if (isalnum((unsigned char)*at))
            wb_buffer_printf(&safe, "%c", tolower((unsigned char)*at));
        else if (safe.length > 0 && safe.bytes[safe.length - 1] != '-')
            wb_buffer_add(&safe, "-", 1);
    const char *base = wb_sprintf("%.*s", LONGEST_FILE_NAME, wb_buffer_keep(&safe)), *name = base;
    for (unsigned copy = 2; is_taken(charts, name); copy++)
        name = wb_sprintf("%s-%u", base, copy);
    return name;
}

static void save(wb_charts *charts, const char *name, const char *text) {
    if (charts->status == WB_OK)
        charts->status = wb_write_file(wb_sprintf("%s/%s", charts->path, name), text, strlen(text),
                                       charts->error);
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
    name = file_name(charts, name);
    save(charts, wb_sprintf("%s.gp", name),
         wb_sprintf(
             "name = '%s'; width = %.4f; height = %.4f; pixels = %.6f; points = %.6f; paper = %d\n"
             "load 'style.gp'\nset multiplot\n%sunset multiplot\nunset output\n",
             name, chart.width, chart.height, scale * density,
             scale * (sheet->printed ? 1 : POINTS_A_PIXEL), sheet->style == WB_PAPER,
             wb_buffer_text(&chart.script)));
    save(charts, wb_sprintf("%s.dat", name), wb_buffer_text(&chart.data));
    WB_APPEND(charts->pictures,
              ((wb_picture){name, figure->frames.items[0].caption, scale * WB_SMALL_SIZE}));
    wb_chart_free(&chart);
}

wb_status wb_save_figure(wb_figure *figure, const char *format, const char *path,
                         wb_picture *picture, wb_error *error) {
    const char *folder = NULL;
    wb_charts charts;
    WB_TRY(wb_scratch_folder(&folder, error));
    WB_TRY(wb_charts_open(&charts, folder, error));
    wb_charts_add(&charts, "figure", figure);
    *picture = charts.pictures.items[0];
    WB_TRY(wb_charts_render(&charts, format));
    wb_buffer drawn = {0};
    const wb_status status =
        wb_read_file(wb_sprintf("%s/figure.%s", folder, format), &drawn, error);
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
