/* Lines of fields, as edge lists and adjacency matrices have them. */
#pragma once

#include "formats/walks/reader.h"

/* Without its quotes or the spaces around it. A doubled quote inside stays doubled. */
typedef struct {
    const char *text;
    size_t length;
} wb_field;

/* Passes over blank lines, rows of empty cells, and comments, which start with # or %. False at the
 * end of the text. */
bool wb_table_next_line(wb_scanner *in);

/* The separator of most of the first lines: a tab, ';', ',' or '|', or else ' ' for any spaces. */
char wb_table_separator(wb_scanner in);

/* Reads the line's next field. `more` says whether a separator followed it. */
wb_status wb_table_field(wb_scanner *in, char separator, wb_field *field, bool *more);

/* Reads a whole line, and keeps its first `most` fields; missing ones are empty. `count` leaves out
 * empty fields at the end. */
wb_status wb_table_line(wb_scanner *in, char separator, wb_field *fields, size_t most,
                        size_t *count);

/* Whether the field is one of the `words` between spaces, whatever its case and punctuation. */
bool wb_field_among(wb_field field, const char *words);
bool wb_field_is_number(wb_field field);

/* Whether a header names an edge list's two columns. */
bool wb_names_columns(wb_scanner in, char separator);
