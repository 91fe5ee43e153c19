/* walkbench-graph: reads GraphML, GML or Pajek through igraph, or DOT through cgraph. */
#include <string.h>

#include "formats/input/filter.h"
#include "formats/programs/filtering.h"
#include "formats/programs/graph/convert.h"

/* The libraries' lexers know only LF. */
static size_t with_line_feeds(char *text) {
    char *out = text;
    for (const char *in = text; *in; in++)
        if (in[0] != '\r' || in[1] != '\n')
            *out++ = (char)(*in == '\r' ? '\n' : *in);
    *out = '\0';
    return (size_t)(out - text);
}

static wb_status convert(const char *format, char *input, size_t length, FILE *out,
                         wb_error *error) {
    static const struct {
        const char *name;
        wb_status (*convert)(char *text, size_t length, FILE *out, wb_error *error);
    } readers[] = {
        {"dot", wb_convert_dot},
#ifdef WB_HAS_IGRAPH
        {"gml", wb_convert_gml},
        {"graphml", wb_convert_graphml},
        {"pajek", wb_convert_pajek},
#endif
    };
    if (memchr(input, '\r', length))
        length = with_line_feeds(input);
    for (size_t i = 0; i < WB_COUNT(readers); i++)
        if (strcmp(format, readers[i].name) == 0)
            return readers[i].convert(input, length, out, error);
    return WB_FAIL(error, WB_FILTER_REFUSED,
                   "this walkbench was built without igraph, so it cannot read %s; install igraph "
                   "and libxml2 and build it again, or save the graph as an edge list",
                   format);
}

int main(int argc, char **argv) {
    return wb_filter_main(argc, argv, convert);
}
