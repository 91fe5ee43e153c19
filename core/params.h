/* The key=value parameters of an instance, checked against its problem's table. */
#pragma once

#include "core/error.h"

typedef enum {
    WB_INTEGER, /* from `least` to `most` */
    WB_SHARE,   /* from 0 to 1 */
    WB_WORD     /* left to whoever uses it */
} wb_parameter_kind;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the order is that of the tables
typedef struct {
    const char *name;
    wb_parameter_kind kind;
    uint64_t least, most;
    bool generator_only; /* says how to make an instance, so means nothing beside a file */
    const char *help;
} wb_parameter;

enum { WB_MAX_PARAMETERS = 16 };

typedef struct {
    bool set;
    uint64_t integer;
    double share;
    char text[256]; /* the value in its canonical spelling */
} wb_value;

/* Owns nothing, so it is copied by assignment. */
typedef struct {
    const wb_parameter *table; /* ends with a null name */
    wb_value values[WB_MAX_PARAMETERS];
} wb_params;

/* Finds the place of `name` in `table`; an unknown name gets the nearest known one. */
wb_status wb_parameter_find(const wb_parameter *table, const char *name, size_t *index,
                            wb_error *error);
wb_status wb_value_parse(const wb_parameter *parameter, const char *text, wb_value *value,
                         wb_error *error);
wb_value wb_value_of_integer(uint64_t integer);
wb_value wb_value_of_share(double share);

wb_status wb_params_set(wb_params *params, const char *name, const char *text, wb_error *error);

/* Null if the table has no such name or the value is not set. */
const wb_value *wb_params_get(const wb_params *params, const char *name);

/* Sets `name` to `fallback` unless it is set, and returns its value. Reading through these leaves
 * `params` describing the instance in full. */
uint64_t wb_params_integer(wb_params *params, const char *name, uint64_t fallback);
double wb_params_share(wb_params *params, const char *name, double fallback);
const char *wb_params_word(wb_params *params, const char *name, const char *fallback);
