/* The DIMACS challenges' formats: `c` comments, one line `p KIND nodes edges`, then `a from to
 * length` for an arc (.gr) or `e u v` for an edge that goes both ways (.col). Lines `n` describe
 * nodes. */
#include <ctype.h>
#include <string.h>

#include "formats/walks/reader.h"

/* Takes the letter that starts a line of the given kind. */
static bool take_kind(wb_scanner *in, char kind) {
    if (tolower((unsigned char)*in->at) != kind || isalnum((unsigned char)in->at[1]))
        return false;
    in->at++;
    wb_scan_gap(in);
    return true;
}

static void skip_comments(wb_scanner *in) {
    for (wb_scan_blanks(in); tolower((unsigned char)*in->at) == 'c' || take_kind(in, 'n');
         wb_scan_blanks(in))
        in->at += strcspn(in->at, "\r\n");
}

static wb_status read_problem_line(wb_scanner *in, uint64_t *n, uint64_t *edges) {
    skip_comments(in);
    if (!take_kind(in, 'p') || !isalpha((unsigned char)*in->at))
        return WB_UNEXPECTED(in, "the line 'p sp nodes arcs' or 'p edge nodes edges'");
    while (isalpha((unsigned char)*in->at))
        in->at++;
    wb_scan_gap(in);
    WB_TRY(wb_scan_digits(in, "the number of nodes", n));
    wb_scan_gap(in);
    return wb_scan_digits(in, "the number of edges", edges);
}

/* One that has lost its `p` line is still no edge list, whose nodes would be called a and e. */
bool wb_is_dimacs(wb_scanner in) {
    wb_scanner body = in;
    uint64_t number = 0;
    if (read_problem_line(&in, &number, &number) == WB_OK)
        return true;
    size_t entries = 0;
    skip_comments(&body);
    if (take_kind(&body, 'p'))
        body.at += strcspn(body.at, "\r\n");
    for (skip_comments(&body); *body.at && entries < 8; skip_comments(&body), entries++) {
        if ((!take_kind(&body, 'a') && !take_kind(&body, 'e')) ||
            wb_scan_digits(&body, "", &number) != WB_OK)
            return false;
        wb_scan_gap(&body);
        if (!wb_at_digit(&body))
            return false;
        body.at += strcspn(body.at, "\r\n");
    }
    return entries > 0;
}

wb_status wb_read_dimacs(wb_graph_reader *r) {
    wb_scanner *in = r->in;
    uint64_t n = 0, promised = 0, found = 0;
    WB_TRY(read_problem_line(in, &n, &promised));
    const char *header = in->at;
    WB_TRY(wb_scan_end_line(in, "the end of the p line"));
    WB_TRY(wb_reader_size(r, header, n));
    r->first = 1;
    bool weighted = false;
    for (skip_comments(in); *in->at; skip_comments(in), found++) {
        const bool both_ways = take_kind(in, 'e');
        uint32_t pair[2];
        if (!both_ways && !take_kind(in, 'a'))
            return WB_UNEXPECTED(in, "a line that starts with a, e, n or c");
        WB_TRY(wb_reader_has_room(r, promised, found));
        WB_TRY(wb_reader_pair(r, pair));
        WB_TRY(wb_reader_add(r, pair[0], pair[1], both_ways));
        wb_scan_gap(in);
        weighted |= !wb_at_line_end(in);
        in->at += strspn(in->at, "0123456789+-.,eE \t");
        WB_TRY(wb_scan_end_line(in, "the end of the line"));
    }
    if (weighted)
        wb_error_set(&r->reading->warning, "lengths are not counts, and are ignored");
    return wb_reader_has_all(r, header, promised, found);
}
