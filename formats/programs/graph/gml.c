/* GML. igraph reads the first graph of a file and says nothing of others, leaves NetworkX's &#246;
 * undecoded, and takes Gephi's `directed 1` on an edge for an attribute like any other. */
#include <libxml/parserInternals.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formats/programs/graph/through_igraph.h"

/* In place: no character's UTF-8 is longer than its reference. */
static void decode_references(char *text) {
    enum { LAST_CHARACTER = 0x10FFFF };
    char *out = text;
    while (*text) {
        char *end = text;
        const long code = strncmp(text, "&#", 2) == 0 ? strtol(text + 2, &end, 10) : 0;
        if (code > 0 && code <= LAST_CHARACTER && *end == ';') {
            out += xmlCopyCharMultiByte((xmlChar *)out, (int)code);
            text = end + 1;
        } else {
            *out++ = *text++;
        }
    }
    *out = '\0';
}

/* Counts the outermost lists that are called `graph`, and finds the first one's `directed` value.
 */
static size_t count_graphs(char *text, char **direction) {
    size_t graphs = 0, depth = 0;
    for (char *at = text; *at; at++) {
        if (*at == '"' || (*at == '#' && (at == text || at[-1] == '\n'))) {
            char *end = strchr(at + 1, *at == '"' ? '"' : '\n');
            at = end ? end : at;
        }
        depth += (size_t)(*at == '[') - (*at == ']');
        const bool word = at == text || strchr(" \t\n[]", at[-1]);
        if (word && depth == 0 && strncmp(at, "graph", 5) == 0)
            graphs += at[5 + strspn(at + 5, " \t\n")] == '[';
        if (word && depth == 1 && strncmp(at, "directed", 8) == 0 && strspn(at + 8, " \t\n") > 0)
            *direction = at + 8 + strspn(at + 8, " \t\n");
    }
    return graphs;
}

/* NaN where the edge does not say. */
static double own_direction(const igraph_t *graph, igraph_integer_t edge) {
    const int type = wb_igraph_attribute_type(graph, IGRAPH_ATTRIBUTE_EDGE, "directed");
    return type == IGRAPH_ATTRIBUTE_NUMERIC ? igraph_cattribute_EAN(graph, "directed", edge) : NAN;
}

/* An undirected graph forgets which end is the source, so igraph is told that it is directed. */
static wb_status read_as_directed(char *text, size_t length, igraph_t *graph, bool *directed,
                                  wb_error *error) {
    static const char DIRECTED[] = " directed 1 ";
    char *direction = NULL, *end = strrchr(text, ']');
    if (count_graphs(text, &direction) > 1)
        return WB_FAIL(error, WB_BAD_INPUT, "this GML file holds several graphs; save one alone");
    if (direction && *direction != '0' && *direction != '1')
        return WB_FAIL(error, WB_BAD_INPUT, "in GML, directed must be 0 or 1, not %.*s",
                       (int)WB_MIN(strcspn(direction, " \t\n"), 40), direction);
    *directed = direction && *direction == '1';
    if (direction) {
        *direction = '1';
    } else if (end) {
        char *longer = malloc(length + sizeof DIRECTED);
        if (!longer)
            return WB_UNABLE;
        stpcpy(stpcpy(mempcpy(longer, text, (size_t)(end - text)), DIRECTED), end);
        const wb_status status =
            wb_igraph_read(igraph_read_graph_gml, "GML", longer, strlen(longer), graph, error);
        free(longer);
        WB_TRY(status);
        return igraph_is_directed(graph)
                   ? WB_OK
                   : WB_FAIL(error, WB_BAD_INPUT, "this GML file has other lists after its graph");
    }
    return wb_igraph_read(igraph_read_graph_gml, "GML", text, length, graph, error);
}

wb_status wb_convert_gml(char *text, size_t length, FILE *out, wb_error *error) {
    igraph_t graph;
    bool directed = false;
    WB_TRY(read_as_directed(text, length, &graph, &directed, error));
    wb_put_header(out, (uint64_t)igraph_vcount(&graph), (uint64_t)igraph_ecount(&graph));
    for (igraph_integer_t e = 0; e < igraph_ecount(&graph); e++) {
        const double own = own_direction(&graph, e);
        wb_put_edge(out, (uint64_t)IGRAPH_FROM(&graph, e), (uint64_t)IGRAPH_TO(&graph, e),
                    isnan(own) ? !directed : own == 0);
    }
    for (igraph_integer_t node = 0; node < igraph_vcount(&graph); node++) {
        char *label = strdup(wb_igraph_label(&graph, node));
        if (!label)
            return WB_UNABLE;
        decode_references(label);
        wb_put_node(out, label, wb_igraph_attribute(&graph, "id", node));
        free(label);
    }
    if (wb_igraph_has_weights(&graph))
        fputs(WB_WEIGHTS_NOTE, stdout);
    return WB_OK;
}
