/* The CSV files come first, as they need no gnuplot. Then all scripts are written and rendered, and
 * the page takes the SVG files in. */
#include "plots/page/report.h"

#include "plots/analysis/export.h"
#include "plots/charts/figures.h"
#include "plots/page/html.h"
#include "support/dictionary.h"

static wb_status check_baseline(const wb_dataset *data, const char *baseline, wb_error *error) {
    wb_dictionary names = {0};
    for (size_t s = 0; baseline && s < data->sweeps.count; s++)
        for (size_t i = 0; i < data->sweeps.items[s].series.count; i++)
            wb_dictionary_add(&names, data->sweeps.items[s].series.items[i].name);
    if (!baseline || wb_dictionary_find(&names, baseline) < names.words.count)
        return WB_OK;
    wb_error_unknown(error, "baseline", baseline, names.words.items, names.words.count);
    return WB_BAD_INPUT;
}

static wb_status write_files(const wb_findings *findings, const wb_report_options *options,
                             wb_ledger *ledger, wb_error *error) {
    WB_TRY(wb_write_analysis(findings->data, ledger, error));
    wb_charts charts;
    WB_TRY(wb_charts_open(&charts, ledger, "charts/", error));
    wb_pictures *figures = wb_keep(findings->sections.count, sizeof *figures);
    for (size_t s = 0; s < findings->sections.count; s++)
        figures[s] = wb_draw_section(&charts, &findings->sections.items[s], options->baseline);
    WB_TRY(wb_charts_render(&charts, "svg"));
    if (options->png)
        WB_TRY(wb_charts_render(&charts, "png"));
    if (options->pdf)
        WB_TRY(wb_charts_render(&charts, "pdf"));
    return wb_write_html(findings, figures, ledger, error);
}

wb_status wb_write_report(const wb_findings *findings, const wb_report_options *options,
                          wb_error *error) {
    WB_TRY(check_baseline(findings->data, options->baseline, error));
    wb_ledger ledger = wb_ledger_open(findings->data->folder);
    const wb_status status = write_files(findings, options, &ledger, error);
    wb_error second; /* what was written before a failure is listed too */
    const wb_status saved = wb_ledger_save(&ledger, status == WB_OK ? error : &second);
    return status == WB_OK ? saved : status;
}
