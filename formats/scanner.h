/* Reading an instance's text: spaces, numbers, `key = value` pairs, and errors that name the line.
 */
#pragma once

#include "core/params.h"
#include "formats/text.h"

typedef struct {
    const wb_text *text;
    const char *at;
    wb_params *params; /* those set beforehand override the text's own */
    bool overridden[WB_MAX_PARAMETERS];
    const char *stated_at[WB_MAX_PARAMETERS]; /* where the text gives each, or null */
    wb_error *error;
} wb_scanner;

/* Puts the file and the line of `position` before the message. */
void wb_scan_locate(const wb_scanner *in, const char *position);

/* Does so for the place where the text gave the parameter `name`, unless that was overridden. */
void wb_scan_blame(const wb_scanner *in, const char *name);

#define WB_REJECT(in, position, ...)                                                               \
    (wb_error_set((in)->error, __VA_ARGS__), wb_scan_locate(in, position), WB_BAD_INPUT)

/* Rejects what comes next, which is not the `expected` thing. */
void wb_scan_complain(const wb_scanner *in, const char *expected);
#define WB_UNEXPECTED(in, expected) (wb_scan_complain(in, expected), WB_BAD_INPUT)

static inline bool wb_at_digit(const wb_scanner *in) {
    return *in->at >= '0' && *in->at <= '9';
}

static inline bool wb_at_line_end(const wb_scanner *in) {
    return *in->at == '\n' || *in->at == '\r' || *in->at == '\0';
}

/* Passes over `word`, in any case, if it comes next. */
bool wb_scan_take(wb_scanner *in, const char *word);

/* Within the line, full-width spaces included. */
void wb_scan_spaces(wb_scanner *in);

/* Spaces, line ends, and comments from # to the end of the line. */
void wb_scan_blanks(wb_scanner *in);

/* A comma, full-width or not, or a semicolon. */
bool wb_scan_comma(wb_scanner *in);

/* Blanks, with at most one comma among them. */
void wb_scan_separator(wb_scanner *in);

/* Within the line: spaces with at most one comma among them, or with any number. */
void wb_scan_gap(wb_scanner *in);
void wb_scan_gaps(wb_scanner *in);

/* Requires that nothing but a comment is left of the line, and goes on to the next word. */
wb_status wb_scan_end_line(wb_scanner *in, const char *expected);

/* The "Input:" with which problem pages introduce an example. */
void wb_scan_label(wb_scanner *in);

/* Plain digits. `what` names the number in a message. */
wb_status wb_scan_digits(wb_scanner *in, const char *what, uint64_t *value);

typedef struct {
    char text[32];
} wb_key;

/* Reads `key =` or `key:`, if that comes next. */
bool wb_scan_key(wb_scanner *in, wb_key *key);

/* Reads the value of the parameter `name`. */
wb_status wb_scan_value(wb_scanner *in, const char *name);

/* Fails unless the text or the command line gave `name`. */
wb_status wb_scan_require(const wb_scanner *in, const char *name);
