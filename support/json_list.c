#include "support/json_list.h"

#include <limits.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "support/json.h"

typedef struct {
    wb_json_list *list;
    char *at, *end;
    char *counted; /* up to here the lines have been counted, and the text is gone */
    size_t line;
    wb_error *error;
} reader;

static void count_lines(reader *r) {
    for (; r->counted < r->at; r->counted++)
        r->line += *r->counted == '\n';
}

static void give_back_text(reader *r) {
    enum { STEP = 1 << 20 };
    if (r->at - r->counted < STEP)
        return;
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *first = r->counted + (page - (uintptr_t)r->counted % page);
    count_lines(r);
    madvise(first, (size_t)(r->at - first) / page * page, MADV_DONTNEED);
}

static wb_status reject(reader *r, size_t more_lines, const char *fault, bool cut_short) {
    count_lines(r);
    char *shown = wb_sprintf("%s", fault);
    for (char *at = shown; *at; at++)
        *at = (char)((unsigned char)*at < ' ' ? ' ' : *at);
    return WB_FAIL(
        r->error, WB_BAD_INPUT, "%s, line %zu: %s%s", r->list->name, r->line + more_lines, shown,
        cut_short
            ? "; the file is cut short, as when the program that wrote it crashed or was stopped"
            : "");
}

static bool take(reader *r, char wanted) {
    r->at += strspn(r->at, " \t\r\n");
    const bool found = *r->at == wanted;
    r->at += found && wanted;
    return found;
}

static wb_status require(reader *r, char wanted, const char *expected) {
    return take(r, wanted) ? WB_OK : reject(r, 0, wb_sprintf("%s expected", expected), !*r->at);
}

static wb_status read_value(reader *r, json_t **value) {
    json_error_t fault;
    *value = json_loadb(r->at, WB_MIN((size_t)(r->end - r->at), (size_t)INT_MAX),
                        r->list->flags | JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &fault);
    if (*value) {
        r->at += fault.position;
        return WB_OK;
    }
    if (json_error_code(&fault) == json_error_out_of_memory)
        return WB_FAIL(r->error, WB_UNABLE, "no memory to read %s", r->list->name);
    return reject(r, (size_t)WB_MAX(fault.line, 1) - 1, fault.text,
                  json_error_code(&fault) == json_error_premature_end_of_input);
}

static void pass_intrusion(reader *r) {
    r->at += r->list->intrusion ? r->list->intrusion(r->at) : 0;
}

static wb_status read_items(reader *r) {
    pass_intrusion(r);
    if (take(r, ']'))
        return WB_OK;
    do {
        json_t *item = NULL;
        WB_TRY(read_value(r, &item));
        const wb_status status = r->list->take(r->list->taker, item, r->error);
        json_decref(item);
        WB_TRY(status);
        give_back_text(r);
        pass_intrusion(r);
    } while (take(r, ','));
    return require(r, ']', "',' or ']'");
}

static wb_status read_member(reader *r) {
    json_t *key = NULL, *value = NULL;
    WB_TRY(require(r, '"', "a name in quotes"));
    r->at--;
    WB_TRY(read_value(r, &key));
    const char *name = wb_sprintf("%s", json_string_value(key));
    json_decref(key);
    WB_TRY(require(r, ':', "':'"));
    const bool listed = strcmp(name, r->list->key) == 0 && take(r, '[');
    WB_TRY(listed ? read_items(r) : read_value(r, &value));
    json_object_set_new(r->list->rest, name, listed ? json_array() : value);
    return WB_OK;
}

wb_status wb_read_json_list(wb_json_list *list, wb_error *error) {
    char *start = list->text + list->start;
    reader r = {list, start, start + strlen(start), list->text, 1, error};
    WB_TRY(require(&r, '{', "'{'"));
    list->rest = wb_keep_json(json_object());
    if (!take(&r, '}')) {
        do
            WB_TRY(read_member(&r));
        while (take(&r, ','));
        WB_TRY(require(&r, '}', "',' or '}'"));
    }
    if (list->intrusion && !strstr(r.at, wb_sprintf("\"%s\"", list->key)))
        return WB_OK;
    return require(&r, '\0', "the end of the file");
}
