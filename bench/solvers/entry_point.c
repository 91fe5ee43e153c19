#include "bench/solvers/entry_point.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "core/params.h"
#include "support/files.h"

static bool is_word_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || (byte & 0x80);
}

static const char *after(const char *at, const char *closing) {
    const char *found = strstr(at, closing);
    return found ? found + strlen(closing) : at + strlen(at);
}

static const char *after_literal(const char *at) {
    const char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at += *at == '\\' && at[1] ? 2 : 1;
    return at + (*at != '\0');
}

/* A backslash at the end of a line joins the next to it. */
static const char *after_line(const char *at) {
    for (at += strcspn(at, "\r\n"); *at && at[-1] == '\\'; at += strcspn(at, "\r\n"))
        at += 1 + wb_starts_with(at, "\r\n");
    return at;
}

/* Words and single signs, without comments, literals and directives. An empty one ends them. */
static wb_strings tokens_of(const char *at) {
    wb_strings tokens = {0};
    while (*at) {
        const char *start = at++;
        if (wb_starts_with(start, "/*")) {
            at = after(start + 2, "*/");
        } else if (*start == '#' || wb_starts_with(start, "//")) {
            at = after_line(at);
        } else if (*start == '"' || *start == '\'') {
            at = after_literal(start);
        } else if (!isspace((unsigned char)*start)) {
            while (is_word_byte(*start) &&
                   (is_word_byte(*at) || (*at == '\'' && isdigit((unsigned char)*start))))
                at++;
            WB_APPEND(tokens, wb_sprintf("%.*s", (int)(at - start), start));
        }
    }
    WB_APPEND(tokens, "");
    return tokens;
}

typedef const char *const *cursor;

static bool is(cursor at, const char *token) {
    return strcmp(*at, token) == 0;
}

static cursor past_brackets(cursor at) {
    for (size_t depth = 0; **at; at++) {
        depth += strchr("({", **at) != NULL;
        if (strchr(")}", **at) && --depth == 0)
            return at + 1;
    }
    return at;
}

/* The opening brace of that class's definition, or null. */
static cursor class_body(cursor at, const char *name) {
    for (; **at; at++)
        if (wb_lists_word("class struct", *at) && is(at + 1, name)) {
            cursor brace = at + 2;
            while (**brace && !strchr("{;*&,)>(", **brace))
                brace++;
            if (is(brace, "{"))
                return brace;
        }
    return NULL;
}

typedef struct {
    const char *name;
    bool is_public;
    cursor parameters, end;
} definition;

typedef WB_ARRAY(definition) definitions;

/* Those with parameters, up to the closing brace or the end. */
static definitions definitions_from(cursor at, bool is_public, bool in_class) {
    definitions found = {0};
    bool is_static = false;
    while (**at && !is(at, "}")) {
        if (wb_lists_word("public private protected", *at) && is(at + 1, ":"))
            is_public = is(at, "public");
        is_static = !is(at, ";") && (is_static || (!in_class && is(at, "static")));
        const bool named = is_word_byte(**at) && is(at + 1, "(");
        cursor next = named ? past_brackets(at + 1) : at;
        while (named && **next && !strchr("{;=(,}", **next))
            next++;
        if (named && is(next, "{")) {
            if (!is(at + 2, ")") && !wb_lists_word("main Solution", *at))
                WB_APPEND(found, ((definition){*at, is_public && !is_static && **at != '_', at + 1,
                                               past_brackets(next)}));
            at = next;
        }
        is_static &= !is(at, "{");
        at = strchr("({", **at) ? past_brackets(at) : at + 1;
    }
    return found;
}

/* As in `int total`, `total = 0` and `total += 1`. */
static bool is_variable(cursor at) {
    const bool typed =
        is_word_byte(*at[-1]) && !wb_lists_word("return else do and or not co_return", at[-1]);
    return typed || (is(at + 1, "=") && !is(at + 2, "=")) ||
           (*at[1] && strchr("+-*|", *at[1]) && is(at + 2, "="));
}

static bool uses(const definition *user, const char *function) {
    bool mentioned = false;
    for (cursor at = user->parameters; at < user->end; at++) {
        if (is(at, function) && is_variable(at))
            return false;
        mentioned |= is(at, function) && !is(at - 1, ".");
    }
    return mentioned && strcmp(user->name, function) != 0;
}

static bool serves_another(const definitions *all, const char *name) {
    bool serves = false;
    for (size_t i = 0; i < all->count; i++)
        serves |= uses(&all->items[i], name);
    return serves;
}

static bool can_take(const definition *function, size_t arity) {
    size_t count = 1, defaults = 0;
    int depth = 0;
    for (cursor at = function->parameters, end = past_brackets(at); at < end; at++) {
        depth += (strchr("(<{", **at) != NULL) - (strchr(")>}", **at) != NULL);
        count += depth == 1 && is(at, ",");
        defaults += depth == 1 && is(at, "=");
    }
    return arity <= count && arity + defaults >= count;
}

static bool has_any(const wb_strings *tokens, const char *words) {
    bool found = false;
    for (size_t i = 0; i + 1 < tokens->count; i++)
        found |= wb_lists_word(words, tokens->items[i]);
    return found;
}

static wb_strings choices_among(const definitions *all, size_t arity) {
    enum { UNUSED_AND_FITTING, UNUSED, FITTING, ANY, RANKS };
    wb_strings ranked[RANKS] = {{0}};
    for (const definition *each = all->items; each < all->items + all->count; each++)
        if (each->is_public)
            wb_strings_intern(
                &ranked[(serves_another(all, each->name) ? FITTING : UNUSED_AND_FITTING) +
                        !can_take(each, arity)],
                each->name);
    size_t best = 0;
    while (best < ANY && ranked[best].count == 0)
        best++;
    return ranked[best];
}

void wb_tell_entry_point(const wb_build *build, const char *function) {
    fprintf(stderr, "note: %s: %s%s; FILE::FUNCTION names %s\n", build->source,
            function ? "the solver is " : "it is run as a program", function ? function : "",
            function ? "another" : "a function to call instead");
}

wb_status wb_find_entry_point(const wb_build *build, size_t arity, wb_entry_point *entry,
                              wb_error *error) {
    wb_buffer text = {0};
    WB_TRY(wb_read_file(build->sources.items[0], &text, error));
    const wb_strings tokens = tokens_of(wb_buffer_keep(&text));
    const cursor solution = class_body(tokens.items, "Solution");
    *entry = (wb_entry_point){NULL, solution, class_body(tokens.items, "ListNode"),
                              class_body(tokens.items, "TreeNode")};
    const bool reads_input =
        has_any(&tokens, "main") && has_any(&tokens, "cin scanf stdin getchar");
    const definitions all = solution
                                ? definitions_from(solution + 1, is(solution - 2, "struct"), true)
                                : definitions_from(tokens.items, true, false);
    const char *name = build->function;
    if (name) {
        name += wb_starts_with(name, "Solution::") ? strlen("Solution::") : 0;
        entry->is_method = false;
        for (size_t i = 0; solution && i < all.count; i++)
            entry->is_method |= strcmp(all.items[i].name, name) == 0;
    } else if (solution || !reads_input) {
        const wb_strings choices = choices_among(&all, arity);
        if (choices.count > 1)
            return WB_FAIL(error, WB_BAD_INPUT,
                           "%s has several functions that could be the solver, such as %s and %s; "
                           "name one, as in FILE::FUNCTION",
                           build->source, choices.items[0], choices.items[1]);
        name = choices.count > 0 ? choices.items[0] : NULL;
        bool others = false;
        for (size_t i = 0; name && i < all.count; i++)
            others |= all.items[i].is_public && strcmp(all.items[i].name, name) != 0;
        if (others)
            wb_tell_entry_point(build, name);
    }
    if (!name && !has_any(&tokens, "main"))
        return WB_FAIL(error, WB_BAD_INPUT, "%s has no main, and no public %s", build->source,
                       solution ? "method in its class Solution" : "function");
    if (!name)
        wb_tell_entry_point(build, NULL);
    entry->name = name && entry->is_method ? wb_sprintf("Solution::%s", name) : name;
    return WB_OK;
}
