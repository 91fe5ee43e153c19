/* Pajek's .net. igraph gives a whole file the direction of its last section, so it reads the file
 * twice: with only the arcs, and with only the edges. The other lines stay as comments, so that a
 * message has the right line. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "formats/programs/graph/through_igraph.h"

typedef enum { HEAD, VERTICES, ARCS, EDGES, UNKNOWN } section;

static bool starts_with(const char *text, const char *word) {
    return strncasecmp(text, word, strlen(word)) == 0;
}

static section section_of(const char *line, section before) {
    if (starts_with(line, "*arcs") || starts_with(line, "*matrix"))
        return ARCS;
    if (starts_with(line, "*edges"))
        return EDGES;
    if (before != HEAD)
        return UNKNOWN;
    return starts_with(line, "*vertices") ? VERTICES : HEAD;
}

/* The length of the first `count` words of a line. */
static size_t first_words(const char *line, size_t count) {
    const char *at = line;
    for (; count > 0; count--) {
        at += strspn(at, " \t");
        const size_t quoted = *at == '"' ? 1 + strcspn(at + 1, "\"\n") : 0;
        at += quoted + strcspn(at + quoted, " \t\n");
    }
    return (size_t)(at - line);
}

/* Drawing attributes go too, as igraph refuses any that it does not know. So does the name of a
 * relation, as in `*Arcs :1 "likes"`. */
static wb_status keep_only(const char *text, section wanted, FILE *out, bool *weighted,
                           wb_error *error) {
    section now = HEAD;
    bool pairs = false;
    for (size_t number = 1; *text; number++) {
        const char *line = text + strspn(text, " \t");
        size_t length = strcspn(line, "\n");
        text = line + length + (line[length] == '\n');
        if (*line == '*') {
            now = section_of(line, now);
            if (now == UNKNOWN)
                return WB_FAIL(
                    error, WB_BAD_INPUT,
                    "line %zu: Pajek's %.*s is not read; save one network as a .net file", number,
                    (int)WB_MIN(first_words(line, 1), 40), line);
            length = now == VERTICES ? length : first_words(line, 1);
            pairs = !starts_with(line, "*matrix") && !starts_with(line + length - 4, "list");
        } else if (*line != '%' && (now == VERTICES || pairs)) {
            const char *rest = line + first_words(line, 2);
            length = (size_t)(rest - line);
            char *end = NULL;
            const double weight = *rest == '\n' ? 1 : strtod(rest, &end);
            *weighted |= now != VERTICES && end != rest && weight != 1;
        }
        if (length > 0 && *line != '%' && (now == VERTICES || now == wanted))
            fprintf(out, "%.*s\n", (int)WB_MIN(length, INT32_MAX), line);
        else
            fputs("%\n", out);
    }
    return WB_OK;
}

static wb_status read_only(const char *text, section wanted, igraph_t *graph, bool *weighted,
                           wb_error *error) {
    char *kept = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&kept, &length);
    if (!out)
        return WB_UNABLE;
    wb_status status = keep_only(text, wanted, out, weighted, error);
    if (fclose(out) != 0)
        status = WB_UNABLE;
    if (status == WB_OK)
        status = wb_igraph_read(igraph_read_graph_pajek, "Pajek", kept, length, graph, error);
    free(kept);
    return status;
}

wb_status wb_convert_pajek(char *text, size_t length, FILE *out, wb_error *error) {
    (void)length;
    igraph_t arcs, edges;
    bool weighted = false;
    WB_TRY(read_only(text, ARCS, &arcs, &weighted, error));
    WB_TRY(read_only(text, EDGES, &edges, &weighted, error));
    wb_put_header(out, (uint64_t)igraph_vcount(&arcs),
                  (uint64_t)(igraph_ecount(&arcs) + igraph_ecount(&edges)));
    wb_igraph_put_edges(out, &arcs, false);
    wb_igraph_put_edges(out, &edges, true);
    for (igraph_integer_t node = 0; node < igraph_vcount(&arcs); node++) {
        char number[24];
        snprintf(number, sizeof number, "%lld", (long long)node + 1);
        /* igraph 1.0 has the label in "name" alone, and 0.9 in "id" alone. */
        wb_put_node(out,
                    wb_igraph_attribute(&arcs, IGRAPH_VERSION_MAJOR == 0 ? "id" : "name", node),
                    number);
    }
    if (weighted)
        fputs(WB_WEIGHTS_NOTE, stdout);
    return WB_OK;
}
