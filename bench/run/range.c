#include "bench/run/range.h"

#include <math.h>
#include <string.h>

#include "core/number.h"

enum { MOST_VALUES = 10000 }; /* each is compared with all before it */

/* Shares are kept to 12 digits, so less than this is rounding. */
static const double SLACK = 1e-9;

typedef struct {
    char kind; /* '+', 'x', or 0 for 1, 2, 5 */
    wb_value by;
} step;

static wb_status add(const wb_parameter *parameter, wb_values *values, wb_value value,
                     wb_error *error) {
    for (size_t i = 0; i < values->count; i++)
        if (strcmp(values->items[i].text, value.text) == 0)
            return WB_OK;
    if (values->count == MOST_VALUES)
        return WB_FAIL(error, WB_BAD_INPUT, "%s has over %d values; take larger steps",
                       parameter->name, MOST_VALUES);
    WB_APPEND(*values, value);
    return WB_OK;
}

/* The first of 1, 2, 5, 10, 20, ... that is above `value`. */
static wb_i128 next_round(wb_i128 value) {
    static const int digits[] = {1, 2, 5};
    for (wb_i128 decade = 1;; decade *= 10)
        for (size_t i = 0; i < WB_COUNT(digits); i++)
            if (digits[i] * decade > value)
                return digits[i] * decade;
}

/* Below 0 the steps are the mirror image of those above. */
static wb_i128 next_negative(wb_i128 value, const step *s) {
    if (s->kind == 'x')
        return WB_MAX((wb_i128)((double)value / s->by.share), value + 1);
    wb_i128 below = 0;
    while (next_round(below) < -value)
        below = next_round(below);
    return -below;
}

static wb_i128 next_integer(wb_i128 value, const step *s) {
    static const double BEYOND = 0x1p70; /* any end of a range, yet far from overflow */
    if (s->kind == '+')
        return value + s->by.integer;
    if (value < 0)
        return next_negative(value, s);
    if (s->kind != 'x')
        return next_round(value);
    const double rough = round((double)value * s->by.share);
    const wb_i128 scaled =
        s->by.integer && rough < BEYOND ? value * s->by.integer : (wb_i128)fmin(rough, BEYOND);
    return WB_MAX(scaled, value + 1);
}

static double next_share(double value, const step *s) {
    if (s->kind == '+')
        return value + s->by.share;
    if (value == 0)
        return 0.001; /* any factor would leave it at 0 */
    if (s->kind == 'x')
        return value * s->by.share;
    const double decade = pow(10, floor(log10(value * (1 + SLACK)))),
                 digit = value * (1 + SLACK) / decade;
    return decade * (double)next_round((wb_i128)digit);
}

static wb_status parse_step(const wb_parameter *parameter, const char *text, step *s,
                            wb_error *error) {
    s->kind = *text;
    const bool whole = *text && wb_parse_signed(text + 1, &s->by.integer) == WB_NUMBER_OK;
    const bool real = *text && wb_parse_real(text + 1, &s->by.share);
    if (whole)
        s->by.share = (double)s->by.integer;
    if ((s->kind == '+' && (whole || (real && parameter->kind == WB_SHARE)) &&
         s->by.share > SLACK) ||
        (s->kind == 'x' && (whole || real) && s->by.share > 1 + SLACK))
        return WB_OK;
    return WB_FAIL(error, WB_BAD_INPUT,
                   "the step of %s must make it grow, as +2 or x10 do, not '%s'", parameter->name,
                   text);
}

static wb_status parse_range(const wb_parameter *parameter, char *text, wb_values *values,
                             wb_error *error) {
    char *last = strstr(text, "..") + 2, *colon = strchr(last, ':');
    last[-2] = '\0';
    step s = {0};
    if (colon) {
        *colon = '\0';
        WB_TRY(parse_step(parameter, colon + 1, &s, error));
    }
    wb_value value, end;
    WB_TRY(wb_value_parse(parameter, text, &value, error));
    WB_TRY(wb_value_parse(parameter, last, &end, error));
    if (value.integer > end.integer || value.share > end.share)
        return WB_FAIL(error, WB_BAD_INPUT, "the range of %s runs backwards, from %s to %s",
                       parameter->name, text, last);
    const bool every = !colon && strcmp(parameter->name, "seed") == 0;
    if (every && end.integer - value.integer >= MOST_VALUES)
        return WB_FAIL(
            error, WB_BAD_INPUT,
            "seed=%s..%s is over %d seeds; take a shorter range, or a step such as :+100", text,
            last, MOST_VALUES);
    if (every)
        s = (step){'+', wb_value_of_integer(1)};
    while (value.integer < end.integer || value.share < end.share) {
        WB_TRY(add(parameter, values, value, error));
        const wb_i128 integer = next_integer(value.integer, &s);
        value = parameter->kind == WB_SHARE
                    ? wb_value_of_share(fmin(next_share(value.share, &s), end.share))
                    : wb_value_of_integer(WB_MIN(integer, end.integer));
    }
    return add(parameter, values, end, error);
}

/* In a word, a comma with a space after it is part of a name, as in "Oslo, NO". */
static char *next_item(char **rest, bool word) {
    char *item = strsep(rest, ",");
    while (word && *rest && **rest == ' ') {
        (*rest)[-1] = ',';
        strsep(rest, ",");
    }
    return item;
}

wb_status wb_parse_values(const wb_parameter *parameter, const char *text, wb_values *values,
                          wb_error *error) {
    char *rest = wb_sprintf("%s", text);
    for (char *item; (item = next_item(&rest, parameter->kind == WB_WORD));) {
        wb_value value;
        if (parameter->kind == WB_INTEGER && values->count > 0 && strlen(item) == 3 && *item == '0')
            return WB_FAIL(error, WB_BAD_INPUT,
                           "in %s=%s, a comma separates values; write thousands as 1000 or 1_000",
                           parameter->name, text);
        if (parameter->kind != WB_WORD && strstr(item, "..")) {
            WB_TRY(parse_range(parameter, item, values, error));
        } else {
            WB_TRY(wb_value_parse(parameter, item, &value, error));
            WB_TRY(add(parameter, values, value, error));
        }
    }
    return WB_OK;
}
