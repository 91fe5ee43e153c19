#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli/command.h"
#include "plots/analysis/findings.h"
#include "plots/analysis/seeds.h"
#include "plots/analysis/selection.h"
#include "plots/charts/chosen.h"
#include "plots/charts/gnuplot.h"

static wb_status parse_format(const char *path, const char **format, wb_error *error) {
    static const char *const formats[] = {"svg", "png", "pdf"};
    const char *dot = path ? strrchr(path, '.') : NULL;
    for (size_t i = 0; dot && i < WB_COUNT(formats); i++)
        if (strcasecmp(dot + 1, formats[i]) == 0) {
            *format = formats[i];
            return WB_OK;
        }
    return WB_FAIL(error, WB_BAD_INPUT,
                   "plot needs --out FILE, which ends with .svg, .png or .pdf");
}

static wb_status parse_size(const char *text, wb_sheet *sheet, wb_error *error) {
    static const struct {
        const char *name;
        double points; /* 0 for pixels */
    } units[] = {{"", 0}, {"px", 0}, {"in", 72}, {"cm", 72 / 2.54}, {"mm", 72 / 25.4}, {"pt", 1}};
    static const double LEAST_PIXELS = 100, MOST_PIXELS = 8000, LEAST_POINTS = 72,
                        MOST_POINTS = 26 * 72;
    char *rest = NULL;
    const double width = strtod(text, &rest);
    const size_t cross =
        strncmp(rest, "×", strlen("×")) == 0 ? strlen("×") : *rest == 'x' || *rest == 'X';
    const double height = cross ? strtod(rest + cross, &rest) : 0;
    for (size_t i = 0; i < WB_COUNT(units); i++) {
        const bool printed = units[i].points > 0;
        const double scale = printed ? units[i].points : 1;
        *sheet = (wb_sheet){sheet->style, width * scale, height * scale, printed};
        if (strcasecmp(rest, units[i].name) == 0 &&
            width * scale >= (printed ? LEAST_POINTS : LEAST_PIXELS) &&
            height * scale >= (printed ? LEAST_POINTS : LEAST_PIXELS) &&
            WB_MAX(width, height) * scale <= (printed ? MOST_POINTS : MOST_PIXELS))
            return WB_OK;
    }
    return WB_FAIL(error, WB_BAD_INPUT,
                   "--size must be such as 1280x720, 3.4x2.6in or 85x65mm, with sides of 100 to "
                   "8000 pixels or 1 to 26 inches, not '%s'",
                   text);
}

static wb_status parse_sheet(const wb_arguments *arguments, wb_sheet *sheet, wb_error *error) {
    const char *style = wb_option_value(arguments, "style"),
               *size = wb_option_value(arguments, "size");
    if (style && strcmp(style, "slide") != 0 && strcmp(style, "paper") != 0)
        return WB_FAIL(error, WB_BAD_INPUT, "--style is either slide or paper, not '%s'", style);
    *sheet = (wb_sheet){.style = style && strcmp(style, "paper") == 0 ? WB_PAPER : WB_SLIDE};
    return size ? parse_size(size, sheet, error) : WB_OK;
}

/* The items of every such option. One of `names` may hold commas itself. */
static wb_strings listed(const wb_arguments *arguments, const char *option,
                         const wb_strings *names) {
    wb_strings items = {0};
    for (size_t i = 0; i < arguments->options.count; i++)
        for (const char *at = arguments->options.items[i].value;
             strcmp(arguments->options.items[i].name, option) == 0 && *at;) {
            size_t length = strcspn(at, ",");
            for (size_t n = 0; n < names->count; n++) {
                const size_t whole = strlen(names->items[n]);
                if (strncmp(at, names->items[n], whole) == 0 && (!at[whole] || at[whole] == ','))
                    length = WB_MAX(length, whole);
            }
            wb_strings_intern(&items, wb_sprintf("%.*s", (int)length, at));
            at += length + strspn(at + length, ", ");
        }
    return items;
}

static bool has_algorithms(const wb_sweep_data *sweep, const wb_arguments *arguments) {
    const wb_strings names = wb_series_names(sweep), wanted = listed(arguments, "algo", &names);
    bool all = true;
    for (size_t i = 0; i < wanted.count; i++)
        all &= wb_strings_find(&names, wanted.items[i]) < names.count;
    return all;
}

/* Unless it is named: the one that opens the report, or else the first with all of --algo. */
static wb_status choose_sweep(const wb_dataset *data, const wb_arguments *arguments,
                              const wb_sweep_data **sweep, wb_error *error) {
    const char *name = wb_option_value(arguments, "sweep");
    if (name || data->sweeps.count < 2)
        return wb_find_sweep(data,
                             name                 ? name
                             : data->sweeps.count ? data->sweeps.items->name
                                                  : "",
                             sweep, error);
    const wb_findings findings = wb_findings_of(data);
    *sweep = findings.sections.items[findings.headlines.items->section].sweep;
    for (size_t i = 0; i < data->sweeps.count && !has_algorithms(*sweep, arguments); i++)
        if (has_algorithms(&data->sweeps.items[i], arguments))
            *sweep = &data->sweeps.items[i];
    wb_strings others = {0};
    for (size_t i = 0; i < data->sweeps.count; i++)
        if (&data->sweeps.items[i] != *sweep)
            WB_APPEND(others, data->sweeps.items[i].name);
    fprintf(stderr, "note: this is the sweep %s; --sweep chooses among the others: %s\n",
            (*sweep)->name, wb_list_text(&others));
    return WB_OK;
}

static wb_status narrow(wb_sweep_data *sweep, const wb_arguments *arguments, wb_error *error) {
    const char *baseline = wb_option_value(arguments, "baseline");
    const wb_strings names = wb_series_names(sweep);
    wb_strings kept = listed(arguments, "algo", &names);
    if (baseline && kept.count == 0)
        kept = wb_series_names(sweep);
    if (baseline)
        wb_strings_intern(&kept, baseline);
    if (kept.count > 0)
        WB_TRY(wb_keep_series(sweep, &kept, error));
    for (size_t i = 0; i < arguments->parameters.count; i++)
        WB_TRY(wb_keep_value(sweep, arguments->parameters.items[i].name,
                             arguments->parameters.items[i].value, error));
    return WB_OK;
}

static wb_status plot(const wb_arguments *arguments, wb_error *error) {
    static const double LEGIBLE_PIXELS = 7, LEGIBLE_POINTS = 5;
    const char *path = wb_option_value(arguments, "out"), *format = NULL, *version = NULL,
               *left_out = NULL;
    const wb_wish wish = {listed(arguments, "show", &(wb_strings){0}),
                          wb_option_value(arguments, "baseline"),
                          wb_option_value(arguments, "title")};
    wb_figure figure = {0};
    wb_dataset data;
    const wb_sweep_data *whole = NULL;
    WB_TRY(wb_require_operands(&wb_plot_command, arguments, 1, 1, true, error));
    WB_TRY(parse_format(path, &format, error));
    WB_TRY(parse_sheet(arguments, &figure.sheet, error));
    WB_TRY(wb_load_pooled(arguments->operands.items[0], &data, error));
    WB_TRY(choose_sweep(&data, arguments, &whole, error));
    const bool one_seed =
        wb_option_value(&(wb_arguments){.options = arguments->parameters}, "seed");
    wb_sweep_data sweep = *(one_seed ? wb_all_cases(whole) : whole);
    WB_TRY(narrow(&sweep, arguments, error));
    WB_TRY(wb_choose_figure(&sweep, wish, &figure, &left_out, error));
    WB_TRY(wb_tool_version("gnuplot", "gnuplot-nox", &version, error));
    WB_TRY(wb_make_folder(dirname(wb_sprintf("%s", path)), error));
    wb_picture picture;
    WB_TRY(wb_save_figure(&figure, format, path, &picture, error));
    if (left_out)
        fprintf(stderr, "note: %s\n", left_out);
    if (picture.text_size < (figure.sheet.printed ? LEGIBLE_POINTS : LEGIBLE_PIXELS))
        fprintf(stderr,
                "note: to fit, the text had to shrink to %.1f %s; a larger --size, or fewer "
                "algorithms, would help\n",
                picture.text_size, figure.sheet.printed ? "points" : "pixels");
    printf("figure: %s\n", path);
    return WB_OK;
}

const wb_command wb_plot_command = {
    .name = "plot",
    .operands = "DIR --out FILE [key=value ...]",
    .summary = "draw one figure of a results folder, for a slide or a paper",
    .details = "Draws one sweep as .svg, .png or .pdf. Several things to --show stand side by "
               "side. A key=value\n"
               "holds a swept parameter at one of its values. Text shrinks until nothing overlaps.",
    .example = "walkbench plot results/mine --show time,memory --out figure.png",
    .options = "out sweep algo show baseline title size style",
    .run = plot};
