/* A folder of charts, and running gnuplot on it. A chart is NAME.gp and NAME.dat. */
#pragma once

#include "core/error.h"
#include "plots/charts/figure.h"
#include "support/ledger.h"

typedef struct {
    const char *name; /* of its files, without an ending */
    const char *caption;
    double text_size; /* the smallest, in the pixels or points of its sheet */
} wb_picture;

typedef WB_ARRAY(wb_picture) wb_pictures;

/* Charts are drawn in the scratch folder, so gnuplot runs no script that someone else has written.
 * Their files are then copied to the ledger's folder. */
typedef struct {
    const char *drafts;
    wb_ledger *ledger;  /* or null, to leave them in `drafts` */
    const char *prefix; /* of their names in the ledger's folder, such as "charts/" */
    wb_pictures pictures;
    wb_status status; /* the first failure to write */
    wb_error *error;
} wb_charts;

/* Makes the folder, with style.gp in it. */
wb_status wb_charts_open(wb_charts *charts, wb_ledger *ledger, const char *prefix, wb_error *error);

/* `name` may be any text; the files get a safe and unique form of it. A chart that the user has
 * edited stays as it is, and the new one gets another name. */
void wb_charts_add(wb_charts *charts, const char *name, wb_figure *figure);

/* Runs gnuplot on every chart, for "svg", "png" or "pdf". */
wb_status wb_charts_render(wb_charts *charts, const char *format);

/* Draws one figure in the scratch folder, and writes only its picture, in `format`, to `path`. */
wb_status wb_save_figure(wb_figure *figure, const char *format, const char *path,
                         wb_picture *picture, wb_error *error);
