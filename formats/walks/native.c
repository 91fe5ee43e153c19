/* Native form, from 0:  n = 3, relation = [[0,1],[1,2]], k = 2   (the names may be left out)
 * Judge form, from 1:   a line `n m k`, then m lines `from to` */
#include <string.h>

#include "formats/walks/reader.h"

static bool take_symbol(wb_scanner *in, char symbol) {
    wb_scan_blanks(in);
    if (*in->at != symbol)
        return false;
    in->at++;
    wb_scan_blanks(in);
    return true;
}

bool wb_is_native(wb_scanner in) {
    wb_scan_label(&in);
    wb_scan_blanks(&in);
    wb_key key;
    if (wb_scan_key(&in, &key)) /* a colon may also end a title, or be part of a node's name */
        return memchr(in.text->bytes, '=', (size_t)(in.at - in.text->bytes))
                   ? strcmp(key.text, "sep") != 0
                   : strcmp(key.text, "n") == 0 && strstr(in.at, "relation");
    if (!wb_at_digit(&in))
        return false;
    in.at += strspn(in.at, "0123456789");
    wb_scan_separator(&in);
    return *in.at == '[';
}

static wb_status read_relation(wb_graph_reader *r, bool *listed) {
    wb_scanner *in = r->in;
    if (*listed)
        return WB_REJECT(in, in->at, "relation is given twice");
    *listed = true;
    if (!take_symbol(in, '['))
        return WB_UNEXPECTED(in, "a list of edges such as [[0,1],[1,2]]");
    while (!take_symbol(in, ']')) {
        uint32_t from = 0, to = 0;
        if (!take_symbol(in, '['))
            return WB_UNEXPECTED(in, "'[' to start an edge, or ']' to end the list");
        WB_TRY(wb_reader_node(r, &from));
        wb_scan_separator(in);
        WB_TRY(wb_reader_node(r, &to));
        if (!take_symbol(in, ']'))
            return WB_UNEXPECTED(in, "']' after the two nodes of an edge");
        WB_TRY(wb_reader_add(r, from, to, false));
        wb_scan_separator(in);
    }
    return WB_OK;
}

wb_status wb_read_native(wb_graph_reader *r) {
    wb_scanner *in = r->in;
    bool listed = false;
    wb_scan_label(in);
    wb_scan_blanks(in);
    if (wb_at_digit(in)) {
        WB_TRY(wb_scan_value(in, "n"));
        wb_scan_separator(in);
        WB_TRY(read_relation(r, &listed));
        wb_scan_separator(in);
        if (wb_at_digit(in))
            WB_TRY(wb_scan_value(in, "k"));
    }
    for (wb_scan_separator(in); *in->at; wb_scan_separator(in)) {
        wb_key key;
        if (!wb_scan_key(in, &key))
            return WB_UNEXPECTED(in, "a name and its value, such as k = 3");
        WB_TRY(strcmp(key.text, "relation") == 0 ? read_relation(r, &listed)
                                                 : wb_scan_value(in, key.text));
    }
    return listed ? WB_OK : WB_REJECT(in, in->at, "relation, the list of edges, is missing");
}

/* How many words that start with a digit make up the line, or 0 if there are other words. */
static size_t count_numbers(wb_scanner *in) {
    size_t count = 0;
    for (; wb_at_digit(in); wb_scan_gap(in), count++)
        in->at += strspn(in->at, "0123456789eE^_+-");
    return wb_scan_end_line(in, "") == WB_OK ? count : 0;
}

bool wb_is_judge_form(wb_scanner in) {
    wb_scan_label(&in);
    wb_scan_blanks(&in);
    return count_numbers(&in) == 3 && (!*in.at || count_numbers(&in) == 2);
}

wb_status wb_read_judge_form(wb_graph_reader *r) {
    wb_scanner *in = r->in;
    wb_scan_label(in);
    wb_scan_blanks(in);
    const char *header = in->at;
    uint64_t promised = 0, found = 0;
    r->first = 1;
    WB_TRY(wb_scan_value(in, "n"));
    wb_scan_gap(in);
    WB_TRY(wb_scan_digits(in, "the number of edges in a first line 'n m k'", &promised));
    wb_scan_gap(in);
    WB_TRY(wb_scan_value(in, "k"));
    WB_TRY(wb_scan_end_line(in, "the end of the line 'n m k'"));
    for (uint32_t pair[2]; *in->at; found++) {
        WB_TRY(wb_reader_has_room(r, promised, found));
        WB_TRY(wb_reader_pair(r, pair));
        WB_TRY(wb_reader_add(r, pair[0], pair[1], false));
        WB_TRY(wb_scan_end_line(in, "the end of the line after an edge's two nodes"));
    }
    return wb_reader_has_all(r, header, promised, found);
}
