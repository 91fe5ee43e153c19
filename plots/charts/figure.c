/* Text always has the same size in the chart's own units. What varies is how many units the sheet
 * has: at first as few as its style wants, and then more until no frame is cramped. */
#include "plots/charts/figure.h"

#include <math.h>

enum { MOST_ZOOMS = 60, LONGEST_HEADING = 300 };
static const double ZOOM = 1.06;

static const double EDGE = 8, BETWEEN_FRAMES = 16;

/* The least units: across, for the sheet and for each column of frames; and down, for one row. A
 * slide of 720 pixels then has text of 24, and a column of 3.4 inches text of 8 points. */
static const struct {
    double sheet, column, row;
} LEAST[] = {[WB_SLIDE] = {350, 200, 360}, [WB_PAPER] = {0, 350, 240}, [WB_PAGE] = {0, 0, 0}};

/* A figure on the page is one unit to a pixel, and still legible when a phone shrinks it. */
static const double PAGE_WIDTH = 520, PAGE_FRAME = 290, PAGE_WORDS = 80;

/* In print, text need be no larger than this, however large the figure. */
static const double LARGEST_POINTS = 9;

static size_t columns_for(const wb_figure *figure) {
    static const double BEST_SHAPE = 1.1; /* of a frame */
    size_t best = 1;
    double least = INFINITY;
    for (size_t columns = 1; columns <= figure->frames.count; columns++) {
        const size_t rows = wb_divide_up(figure->frames.count, columns);
        const double shape =
            figure->sheet.width / (double)columns / (figure->sheet.height / (double)rows);
        const double fault =
            fabs(log(shape / BEST_SHAPE)) + (double)(rows * columns - figure->frames.count) / 2;
        if (fault < least) {
            least = fault;
            best = columns;
        }
    }
    return best;
}

static wb_strings heading_lines(const char *text, double size, double width) {
    return wb_wrap(wb_abridged(text, LONGEST_HEADING), size, width - 2 * EDGE);
}

static wb_strings note_lines(const wb_strings *notes, double width) {
    wb_buffer text = {0};
    for (size_t i = 0; i < notes->count; i++)
        wb_buffer_printf(&text, "%s%s", i ? " " : "", notes->items[i]);
    return wb_wrap(wb_buffer_keep(&text), WB_SMALL_SIZE, width - 2 * EDGE);
}

static double title_size(const wb_figure *figure) {
    return figure->sheet.style == WB_PAPER ? WB_TEXT_SIZE + 1 : WB_TITLE_SIZE;
}

/* Side by side, or in columns if one line does not hold them. Returns the height at which
 * they end. */
static double draw_keys(wb_chart *chart, double top) {
    static const double BETWEEN = 14, MARKER = 14, LINE = 30;
    wb_spot at = {EDGE, top};
    double total = 2 * EDGE - BETWEEN, widest = 0;
    for (size_t i = 0; i < chart->legend.keys.count; i++) {
        const wb_legend_key key = chart->legend.keys.items[i];
        const double width = (key.line ? LINE : MARKER) + wb_text_extent(key.text, WB_TICK_SIZE);
        total += width + BETWEEN;
        widest = fmax(widest, width);
    }
    for (size_t i = 0; i < chart->legend.keys.count; i++) {
        const wb_legend_key key = chart->legend.keys.items[i];
        const double sample = key.line ? LINE : MARKER, reach = sample / 2 - 2;
        const wb_strings lines =
            wb_chart_wrap(chart, key.text, WB_TICK_SIZE, chart->width - 2 * EDGE - sample);
        const double width =
            total > chart->width ? widest : sample + wb_widest(&lines, WB_TICK_SIZE);
        if (at.x > EDGE && at.x + width > chart->width - EDGE)
            at = (wb_spot){EDGE, top};
        const wb_spot middle = {at.x + reach, at.y + wb_line_height(WB_TICK_SIZE) / 2};
        if (key.line)
            wb_chart_stroke(chart, (wb_spot){at.x, middle.y}, (wb_spot){middle.x + reach, middle.y},
                            key.line);
        wb_chart_marker(chart, middle, key.style);
        top = fmax(top, wb_chart_lines(chart, (wb_spot){at.x + sample, at.y},
                                       (wb_pen){WB_TICK_SIZE, key.style, "left"}, &lines));
        at.x += width + BETWEEN;
    }
    return top;
}

/* Returns the room that is left. */
static wb_box draw_words(wb_chart *chart, const wb_figure *figure) {
    const wb_strings title = heading_lines(figure->title, title_size(figure), chart->width),
                     subtitle = heading_lines(figure->subtitle, WB_TICK_SIZE, chart->width),
                     notes = note_lines(&chart->legend.notes, chart->width);
    double top = wb_chart_lines(chart, (wb_spot){EDGE, EDGE},
                                (wb_pen){title_size(figure), WB_BLACK, "left"}, &title);
    top = wb_chart_lines(chart, (wb_spot){EDGE, top}, (wb_pen){WB_TICK_SIZE, WB_GREY, "left"},
                         &subtitle);
    top = draw_keys(chart, top + (top > EDGE && chart->legend.keys.count > 0 ? 3 : 0));
    const double foot =
        chart->height - EDGE / 2 - wb_line_height(WB_SMALL_SIZE) * (double)notes.count;
    wb_chart_lines(chart, (wb_spot){EDGE, foot}, (wb_pen){WB_SMALL_SIZE, WB_GREY, "left"}, &notes);
    chart->cramped |= 2 * (foot - top) < chart->height;
    return (wb_box){EDGE, top + (top > EDGE ? EDGE : 0) - 2, chart->width - EDGE, foot - 3};
}

static wb_chart draw(const wb_figure *figure, size_t columns, wb_spot size, wb_legend legend) {
    wb_chart chart = {size.x, size.y, .legend = legend};
    const wb_box all = draw_words(&chart, figure);
    const size_t rows = wb_divide_up(figure->frames.count, columns);
    const wb_spot pitch = {(all.right - all.left + BETWEEN_FRAMES) / (double)columns,
                           (all.bottom - all.top + EDGE) / (double)rows};
    for (size_t i = 0; i < figure->frames.count; i++) {
        const wb_frame *frame = &figure->frames.items[i];
        const size_t row = i / columns;
        wb_box room = {.left = all.left + pitch.x * (double)(i % columns),
                       .top = all.top + pitch.y * (double)row};
        room.right = room.left + pitch.x - BETWEEN_FRAMES;
        room.bottom = room.top + pitch.y - EDGE;
        const wb_strings heading = wb_chart_wrap(&chart, frame->heading ? frame->heading : "",
                                                 WB_TEXT_SIZE, room.right - room.left);
        room.top = wb_chart_lines(&chart, (wb_spot){room.left, room.top},
                                  (wb_pen){WB_TEXT_SIZE, WB_BLACK, "left"}, &heading);
        chart.x_name = frame->x_name;
        chart.y_name = frame->y_name;
        frame->draw(&chart, room, frame->content);
        wb_chart_flush(&chart);
    }
    return chart;
}

/* The legend is known only once the frames are drawn, and takes room from them, which can add to
 * it. */
static wb_chart draw_with_legend(const wb_figure *figure, size_t columns, wb_spot size) {
    for (wb_legend legend = {0};;) {
        wb_chart chart = draw(figure, columns, size, legend);
        if (chart.legend.keys.count == legend.keys.count &&
            chart.legend.notes.count == legend.notes.count)
            return chart;
        legend = chart.legend;
        wb_chart_free(&chart);
    }
}

static void complete(wb_sheet *sheet, const wb_figure *figure) {
    static const double COLUMN = 3.4 * 72, TWO_COLUMNS = 7 * 72, ROW = 2.6 * 72;
    const size_t frames = figure->frames.count, rows = wb_divide_up(frames, 2);
    const double wanted = figure->frames.items[0].height;
    if (sheet->width > 0)
        return;
    if (sheet->style == WB_SLIDE)
        *sheet = (wb_sheet){WB_SLIDE, 1280, 720, false};
    else if (sheet->style == WB_PAPER)
        *sheet = (wb_sheet){WB_PAPER, frames > 1 ? TWO_COLUMNS : COLUMN, ROW * (double)rows, true};
    else
        *sheet = (wb_sheet){WB_PAGE, PAGE_WIDTH,
                            PAGE_WORDS + (wanted > 0 ? fmax(wanted, PAGE_FRAME / 4) : PAGE_FRAME),
                            false};
}

wb_chart wb_compose(wb_figure *figure) {
    wb_sheet *sheet = &figure->sheet;
    complete(sheet, figure);
    const size_t columns = columns_for(figure), rows = wb_divide_up(figure->frames.count, columns);
    double units = fmax((LEAST[sheet->style].sheet + LEAST[sheet->style].column * (double)columns) /
                            sheet->width,
                        LEAST[sheet->style].row * sqrt((double)rows) / sheet->height);
    if (sheet->style == WB_PAGE)
        units = 1;
    if (sheet->printed && sheet->style == WB_PAPER)
        units = fmax(units, WB_TEXT_SIZE / LARGEST_POINTS);
    for (int zooms = 1;; zooms++) {
        wb_chart chart = draw_with_legend(figure, columns,
                                          (wb_spot){units * sheet->width, units * sheet->height});
        if (!chart.cramped || zooms == MOST_ZOOMS)
            return chart;
        wb_chart_free(&chart);
        units *= ZOOM;
    }
}
