/* Reading a JSON object of which one member is a very long list. Jansson's tree takes several times
 * the text, so the list's items are parsed and handed over one at a time. */
#pragma once

#include <jansson.h>

#include "core/error.h"

typedef struct wb_json_list {
    const char *name; /* of the file, for messages */
    char *text;       /* ends with a NUL. What has been read is given back to the system */
    size_t start;     /* of the object in it */
    const char *key;  /* of the list */
    size_t flags;     /* for json_loadb */

    /* The item is only borrowed. */
    wb_status (*take)(void *taker, const json_t *item, wb_error *error);
    void *taker;

    /* Null, or how much to pass over between the items, where a program may have printed. So it may
     * after the object too, as long as no second such list is there. */
    size_t (*intrusion)(const char *text);

    json_t *rest; /* afterwards: the object with that list empty. It lasts until the program ends */
} wb_json_list;

/* The text is of no use afterwards. A syntax error is WB_BAD_INPUT, with its line. */
wb_status wb_read_json_list(wb_json_list *list, wb_error *error);
