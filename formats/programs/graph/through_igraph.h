/* What the three readers that stand on igraph share. */
#pragma once

#include <igraph.h>

#include "formats/programs/graph/convert.h"

#if IGRAPH_VERSION_MAJOR == 0 && IGRAPH_VERSION_MINOR < 10
typedef int wb_igraph_code;
#else
typedef igraph_error_t wb_igraph_code;
#endif

typedef wb_igraph_code wb_igraph_reader(igraph_t *graph, FILE *in);

/* IGRAPH_ATTRIBUTE_NUMERIC and so on, of the nodes' or the edges' attribute; or -1 if there is
 * none. */
int wb_igraph_attribute_type(const igraph_t *graph, igraph_attribute_elemtype_t owner,
                             const char *name);

/* A warning fails it too, unless that is only about an attribute. `title` names the format. */
wb_status wb_igraph_read(wb_igraph_reader *reader, const char *title, char *text, size_t length,
                         igraph_t *graph, wb_error *error);

void wb_igraph_put_edges(FILE *out, const igraph_t *graph, bool both_ways);

/* A node's attribute as text, or "" if it has none. That lasts until the next call. */
const char *wb_igraph_attribute(const igraph_t *graph, const char *name, igraph_integer_t node);

/* The first of the attributes that tools show as a node's name. */
const char *wb_igraph_label(const igraph_t *graph, igraph_integer_t node);

bool wb_igraph_has_weights(const igraph_t *graph);
