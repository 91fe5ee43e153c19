/* A kind of file that `import` reads. import.c lists them. */
#pragma once

#include "bench/import/timings.h"
#include "formats/text.h"

typedef struct {
    const char *writer; /* the option by which a tool writes it, for a message */
    bool (*recognises)(const wb_text *text);
    /* Appends the timings of the latest file, and completes that. It may change the text. */
    wb_status (*read)(wb_text *text, wb_timings *timings, wb_error *error);
} wb_import_format;

extern const wb_import_format wb_gbench_format, wb_hyperfine_format;
