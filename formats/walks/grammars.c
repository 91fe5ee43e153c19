/* The formats with a grammar: GraphML, GML, Pajek and DOT. Each is told here by how it starts, and
 * read by a library in the program walkbench-graph. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "formats/input/filter.h"
#include "formats/walks/converted.h"
#include "formats/walks/reader.h"

static const char BLANKS[] = " \t\r\n";

enum { MOST_DEPTH = 100 }; /* of brackets */

/* Passes over all from `opening` to `closing`, if the former comes next. */
static bool take_between(wb_scanner *in, const char *opening, const char *closing) {
    if (!wb_scan_take(in, opening))
        return false;
    const char *end = strstr(in->at, closing);
    in->at = end ? end + strlen(closing) : in->at + strlen(in->at);
    return true;
}

static bool take_line(wb_scanner *in, const char *opening) {
    if (!wb_scan_take(in, opening))
        return false;
    in->at += strcspn(in->at, "\r\n");
    return true;
}

static bool take_word(wb_scanner *in) {
    const char *start = in->at;
    while (isalnum((unsigned char)*in->at) || *in->at & 0x80 || (*in->at && strchr("_.-", *in->at)))
        in->at++;
    return in->at > start;
}

const char *wb_xml_root(wb_scanner in) {
    do
        in.at += strspn(in.at, BLANKS);
    while (take_between(&in, "<?", "?>") || take_between(&in, "<!--", "-->") ||
           take_between(&in, "<!", ">") || wb_scan_take(&in, "]>"));
    return *in.at == '<' && isalpha((unsigned char)in.at[1]) ? in.at + 1 : NULL;
}

bool wb_is_graphml(wb_scanner in) {
    in.at = wb_xml_root(in);
    return in.at && wb_scan_take(&in, "graphml");
}

bool wb_is_gml(wb_scanner in) {
    enum { MOST_KEYS = 8 }; /* such as Creator and Version */
    for (size_t keys = 0; keys < MOST_KEYS; keys++) {
        wb_scan_blanks(&in);
        const bool graph = strncmp(in.at, "graph", 5) == 0;
        if (!isalpha((unsigned char)*in.at) || !take_word(&in))
            return false;
        wb_scan_blanks(&in);
        if (*in.at == '[')
            return graph;
        if (!take_between(&in, "\"", "\"") && !take_word(&in))
            return false;
    }
    return false;
}

bool wb_is_pajek(wb_scanner in) {
    do
        in.at += strspn(in.at, BLANKS);
    while (take_line(&in, "%") || take_line(&in, "#") || take_line(&in, "*network"));
    return wb_scan_take(&in, "*vertices");
}

static void skip_dot_blanks(wb_scanner *in) {
    do
        wb_scan_blanks(in);
    while (take_line(in, "//") || take_between(in, "/*", "*/"));
}

bool wb_is_dot(wb_scanner in) {
    skip_dot_blanks(&in);
    wb_scan_take(&in, "strict");
    skip_dot_blanks(&in);
    if (!wb_scan_take(&in, "digraph") && !wb_scan_take(&in, "graph"))
        return false;
    skip_dot_blanks(&in);
    if (!take_between(&in, "\"", "\""))
        take_word(&in);
    skip_dot_blanks(&in);
    if (!wb_scan_take(&in, "{"))
        return false;
    return strncmp(in.at, "}", 1) != 0 ||
           !in.at[1 + strspn(in.at + 1, BLANKS)]; /* no "graph x {}" */
}

/* cgraph's time grows with the square of the depth. libxml2 has a limit of its own. */
static wb_status limit_nesting(wb_scanner in, const char brackets[2]) {
    const char stops[] = {brackets[0], brackets[1], '"', '\0'};
    for (size_t depth = 0; *(in.at += strcspn(in.at, stops));) {
        if (take_between(&in, "\"", "\""))
            continue;
        depth = *in.at == brackets[0] ? depth + 1 : depth - (depth > 0);
        if (depth > MOST_DEPTH)
            return WB_REJECT(&in, in.at, "brackets nest more than %d deep", MOST_DEPTH);
        in.at++;
    }
    return WB_OK;
}

/* The statement that is being read, within one pair of braces. */
typedef struct {
    double nodes;       /* in those braces so far */
    double tails, ends; /* before and after the last arrow */
    bool joined;        /* a comma or an arrow has come, so the next node belongs to it too */
} dot_level;

/* Returns the edges that this adds. */
static double add_ends(dot_level *level, double count) {
    if (!level->joined)
        level->tails = level->ends = 0;
    level->joined = false;
    level->nodes += count;
    level->ends += count;
    return level->tails * count;
}

static bool take_dot_name(wb_scanner *in) {
    const char *start = in->at;
    if (*in->at == '"') {
        for (in->at++; *in->at && *in->at != '"'; in->at++)
            in->at += *in->at == '\\' && in->at[1];
        in->at += *in->at != '\0';
        return true;
    }
    while (isalnum((unsigned char)*in->at) || *in->at & 0x80 || *in->at == '_' || *in->at == '.')
        in->at++;
    return in->at > start;
}

/* {a b} -> {c d} and a,b -> c,d are four edges each, and cgraph takes seconds to fill its memory
 * with such. This counts them first. A node that is named twice between braces counts twice. */
static wb_status limit_fans(wb_scanner in) {
    static const double FREE_EDGES = 4e6; /* about what fits in the memory that the library gets */
    dot_level levels[MOST_DEPTH + 1] = {{0}}, *level = levels;
    double edges = 0;
    bool in_attributes = false, names_node = true;
    for (skip_dot_blanks(&in); *in.at && edges <= FREE_EDGES + (double)in.text->length;
         skip_dot_blanks(&in)) {
        const char *start = in.at;
        if (take_dot_name(&in)) {
            const bool keyword = (size_t)(in.at - start) == strlen("subgraph") &&
                                 strncasecmp(start, "subgraph", strlen("subgraph")) == 0;
            edges += !in_attributes && names_node && !keyword ? add_ends(level, 1) : 0;
            names_node = !keyword;
            continue;
        }
        const char mark = *in.at++;
        names_node = mark != ':' && mark != '=';
        in_attributes = mark == '[' || (in_attributes && mark != ']');
        if (in_attributes)
            continue;
        if (mark == '-' && (*in.at == '>' || *in.at == '-')) {
            *level = (dot_level){level->nodes, level->ends, 0, true};
            in.at++;
        } else if (mark == ',') {
            level->joined = true;
        } else if (mark == '{' && level < levels + MOST_DEPTH) {
            *++level = (dot_level){0};
        } else if (mark == '}' && level > levels) {
            level--;
            edges += add_ends(level, level[1].nodes);
        }
    }
    if (!*in.at)
        return WB_OK;
    return WB_FAIL(in.error, WB_UNABLE,
                   "%s, line %zu: its groups of nodes make too many edges: the limit is four "
                   "million, and one for each byte of the file; save an edge list",
                   in.text->name, wb_text_line(in.text, in.at));
}

static wb_status take_converted(wb_graph_reader *r, size_t length) {
    wb_converted_header header;
    wb_converted_edge edge;
    memcpy(&header, r->converted, sizeof header);
    WB_TRY(wb_reader_size(r, r->in->at, header.nodes));
    char *at = r->converted + sizeof header;
    for (uint64_t e = 0; e < header.edges; e++, at += sizeof edge) {
        memcpy(&edge, at, sizeof edge);
        if (edge.from >= header.nodes || edge.to >= header.nodes)
            return WB_FAIL(r->in->error, WB_BAD_INPUT, "%s has an edge to a node that it lacks",
                           r->in->text->name);
        WB_TRY(wb_reader_add(r, edge.from, edge.to, edge.both_ways));
    }
    r->converted[length] = '\0';
    r->declared = at;
    return WB_OK;
}

/* A few lines of DOT can ask for billions of edges, so time and memory are held to the text's size,
 * at about ten times what the slowest library needs. */
static wb_status convert(wb_graph_reader *r, const char *format) {
    const wb_text *text = r->in->text;
    const size_t GIBIBYTE = (size_t)1 << 30;
    wb_filter filter = {"walkbench-graph",
                        format,
                        text->bytes,
                        text->length,
                        .seconds = 10 + 5e-6 * (double)text->length,
                        .memory_limit =
                            WB_MIN(GIBIBYTE + 200 * text->length, wb_memory_size() / 2)};
    wb_bytes out = {text->name, wb_memory_size() / 3, .rule = "a third of the memory"};
    const wb_status status = wb_filter_run(&filter, &out, r->in->error);
    r->converted = out.bytes;
    WB_TRY(status);
    if (*filter.remark)
        wb_reader_note(r, filter.remark);
    return take_converted(r, out.length);
}

wb_status wb_read_graphml(wb_graph_reader *r) {
    return convert(r, "graphml");
}

wb_status wb_read_gml(wb_graph_reader *r) {
    WB_TRY(limit_nesting(*r->in, "[]"));
    return convert(r, "gml");
}

wb_status wb_read_pajek(wb_graph_reader *r) {
    return convert(r, "pajek");
}

wb_status wb_read_dot(wb_graph_reader *r) {
    WB_TRY(limit_nesting(*r->in, "{}"));
    WB_TRY(limit_fans(*r->in));
    return convert(r, "dot");
}
