/* Names come from users' files, and a gnuplot script can run shell commands, so text enters a
 * script only through wb_gnuplot_text, and the data hold no text but comments. */
#include "plots/charts/chart.h"

#include <math.h>
#include <string.h>

enum {
    LOOKS = 60,         /* in style.gp */
    LONGEST_NAME = 120, /* characters */
    MOST_LINES = 3      /* of a name */
};

const char *wb_look_style(size_t look) {
    return wb_sprintf("linestyle %zu", 1 + look % LOOKS);
}

void wb_chart_set(wb_chart *chart, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    wb_buffer_vprintf(&chart->script, format, arguments);
    va_end(arguments);
    wb_buffer_add(&chart->script, "\n", 1);
}

void wb_chart_note(wb_chart *chart, const char *sentence) {
    wb_strings_intern(&chart->legend.notes, sentence);
}

void wb_chart_key(wb_chart *chart, wb_legend_key key) {
    for (size_t i = 0; i < chart->legend.keys.count; i++)
        if (strcmp(chart->legend.keys.items[i].text, key.text) == 0)
            return;
    WB_APPEND(chart->legend.keys, key);
}

static const char *place_of(wb_spot at) {
    return wb_sprintf("screen x(%.1f), screen y(%.1f)", at.x, at.y);
}

void wb_chart_text(wb_chart *chart, wb_spot at, wb_pen pen, const char *text) {
    wb_chart_set(chart, "set label %s at %s %s font ',%g' textcolor %s front",
                 wb_gnuplot_text(text), place_of(at), pen.side, pen.size, pen.colour);
}

double wb_chart_lines(wb_chart *chart, wb_spot at, wb_pen pen, const wb_strings *lines) {
    const double height = wb_line_height(pen.size);
    for (size_t i = 0; i < lines->count; i++)
        wb_chart_text(chart, (wb_spot){at.x, at.y + height * ((double)i + 0.5)}, pen,
                      lines->items[i]);
    return at.y + height * (double)lines->count;
}

wb_strings wb_chart_wrap(wb_chart *chart, const char *name, double size, double width) {
    const wb_strings lines = wb_wrap(wb_abridged(name, LONGEST_NAME), size, width);
    chart->cramped |= lines.count > MOST_LINES;
    return lines;
}

void wb_chart_marker(wb_chart *chart, wb_spot at, const char *style) {
    wb_chart_set(chart, "set label '' at %s point %s linewidth 1.2 front", place_of(at), style);
}

void wb_chart_stroke(wb_chart *chart, wb_spot from, wb_spot to, const char *style) {
    wb_chart_set(chart, "set arrow from %s to %s nohead %s", place_of(from), place_of(to), style);
}

void wb_chart_area(wb_chart *chart, wb_box area, double least_width, double least_height) {
    chart->cramped |= area.right - area.left < least_width || area.bottom - area.top < least_height;
    wb_chart_set(chart, "set lmargin at screen x(%.1f); set rmargin at screen x(%.1f)", area.left,
                 area.right);
    wb_chart_set(chart, "set tmargin at screen y(%.1f); set bmargin at screen y(%.1f)", area.top,
                 area.bottom);
}

void wb_chart_block(wb_chart *chart, const char *comment) {
    wb_buffer_printf(&chart->data, "%s# %s\n", chart->blocks++ ? "\n\n" : "",
                     wb_gnuplot_text(wb_abridged(comment, 2 * (size_t)LONGEST_NAME)));
}

void wb_chart_point(wb_chart *chart, size_t count, const double *numbers) {
    for (size_t i = 0; i < count; i++) {
        if (isnan(numbers[i]))
            wb_buffer_printf(&chart->data, "NaN");
        else
            wb_buffer_printf(&chart->data, "%.15g", numbers[i]);
        wb_buffer_add(&chart->data, i + 1 < count ? " " : "\n", 1);
    }
}

void wb_chart_plot(wb_chart *chart, const char *format, ...) {
    wb_buffer_printf(&chart->plots, "%sdata index %zu ",
                     chart->plots.length ? ", \\\n     " : "plot ", chart->blocks - 1);
    va_list arguments;
    va_start(arguments, format);
    wb_buffer_vprintf(&chart->plots, format, arguments);
    va_end(arguments);
}

void wb_chart_flush(wb_chart *chart) {
    wb_chart_set(chart, "%s\neval next_frame", wb_buffer_text(&chart->plots));
    wb_buffer_free(&chart->plots);
}

void wb_chart_free(wb_chart *chart) {
    wb_buffer_free(&chart->script);
    wb_buffer_free(&chart->data);
    wb_buffer_free(&chart->plots);
}
