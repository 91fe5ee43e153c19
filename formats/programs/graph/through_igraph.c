#include "formats/programs/graph/through_igraph.h"

#include <math.h>
#include <string.h>

static wb_error complaint; /* the first, which is the most precise */

static void on_error(const char *reason, const char *file, int line, wb_igraph_code code) {
    (void)file, (void)line, (void)code;
    if (!*complaint.text)
        wb_error_set(&complaint, "%s", reason);
    IGRAPH_FINALLY_FREE();
}

/* Drawings, as yEd and Gephi save them, are attributes that igraph drops. No edge depends on one,
 * nor on the version that a GML file claims, nor on an entity that stays as it is written. */
#if IGRAPH_VERSION_MAJOR == 0 && IGRAPH_VERSION_MINOR < 10
static void on_warning(const char *reason, const char *file, int line, int code) {
    (void)code;
#else
static void on_warning(const char *reason, const char *file, int line) {
#endif
    (void)file, (void)line;
    if (!strcasestr(reason, "attribute") && !strstr(reason, "GML version") &&
        !strstr(reason, "entit") && !*complaint.text)
        wb_error_set(&complaint, "%s", reason);
}

wb_status wb_igraph_read(wb_igraph_reader *reader, const char *title, char *text, size_t length,
                         igraph_t *graph, wb_error *error) {
    igraph_set_attribute_table(&igraph_cattribute_table);
    igraph_set_error_handler(on_error);
    igraph_set_warning_handler(on_warning);
    FILE *in = fmemopen(text, length, "r");
    const wb_igraph_code code = in ? reader(graph, in) : IGRAPH_ENOMEM;
    if (code == IGRAPH_ENOMEM)
        return WB_UNABLE;
    if (code != IGRAPH_SUCCESS || *complaint.text)
        return WB_FAIL(error, WB_BAD_INPUT, "igraph cannot read this %s file: %.800s", title,
                       *complaint.text ? complaint.text : igraph_strerror(code));
    return WB_OK;
}

void wb_igraph_put_edges(FILE *out, const igraph_t *graph, bool both_ways) {
    for (igraph_integer_t e = 0; e < igraph_ecount(graph); e++)
        wb_put_edge(out, (uint64_t)IGRAPH_FROM(graph, e), (uint64_t)IGRAPH_TO(graph, e), both_ways);
}

int wb_igraph_attribute_type(const igraph_t *graph, igraph_attribute_elemtype_t owner,
                             const char *name) {
    igraph_attribute_type_t type;
    if (!igraph_cattribute_has_attr(graph, owner, name))
        return -1;
#if IGRAPH_VERSION_MAJOR == 0
    igraph_cattribute_table.gettype(graph, &type, owner, name);
#else
    igraph_cattribute_table.get_type(graph, &type, owner, name);
#endif
    return (int)type;
}

const char *wb_igraph_attribute(const igraph_t *graph, const char *name, igraph_integer_t node) {
    static char digits[32];
    const int type = wb_igraph_attribute_type(graph, IGRAPH_ATTRIBUTE_VERTEX, name);
    if (type == IGRAPH_ATTRIBUTE_STRING)
        return igraph_cattribute_VAS(graph, name, node);
    if (type != IGRAPH_ATTRIBUTE_NUMERIC || isnan(igraph_cattribute_VAN(graph, name, node)))
        return "";
    snprintf(digits, sizeof digits, "%.16g", igraph_cattribute_VAN(graph, name, node));
    return digits;
}

const char *wb_igraph_label(const igraph_t *graph, igraph_integer_t node) {
    static const char *const names[] = {"label", "Label", "name", "Name"};
    const char *label = "";
    for (size_t i = 0; i < WB_COUNT(names) && !*label; i++)
        label = wb_igraph_attribute(graph, names[i], node);
    return label;
}

bool wb_igraph_has_weights(const igraph_t *graph) {
    return igraph_cattribute_has_attr(graph, IGRAPH_ATTRIBUTE_EDGE, "weight") ||
           igraph_cattribute_has_attr(graph, IGRAPH_ATTRIBUTE_EDGE, "value");
}
