/* Reading and writing instances. */
#pragma once

#include <stdio.h>

#include "formats/scanner.h"
#include "kernels/problem.h"

/* An online judge's version of a problem. The three lists are words between spaces. */
typedef struct {
    const char *name, *title;
    const char *limits;    /* bounds and rules, as a check's scope takes them */
    const char *given;     /* values that its input leaves unsaid */
    const char *generated; /* defaults for the generator that keep within the limits */
    double tolerance;      /* absolute; 0 for the problem's own */
    const char *format;    /* to read, or null for the problem's usual ones */
    void (*write)(FILE *out, const wb_instance *instance);
} wb_judge;

/* How to read, and what there is to say about it afterwards. */
typedef struct {
    const char *format; /* null to recognise it by its content */
    const wb_judge *judge;
    bool undirected;
    wb_error understood; /* the format and the size, for --verbose */
    wb_error warning;    /* something that was left out, or empty */
} wb_reading;

typedef struct {
    const char *example; /* of the native form */
    const char *names;   /* that --format takes, or null if there is only one form */
    /* Null, or whether the parameters alone are an instance, which the default family then makes.
     */
    bool (*complete)(const wb_params *params);
    wb_status (*read)(wb_scanner *in, wb_reading *reading, wb_instance *instance);
    void (*write)(FILE *out, const wb_instance *instance); /* in the native form */
    const wb_judge *judges;                                /* ends with a null name */
} wb_format;

#define WB_DECLARE_FORMAT(name) extern const wb_format wb_##name##_format;
WB_PROBLEMS(WB_DECLARE_FORMAT)

const wb_format *wb_format_of(const wb_problem *problem);

wb_status wb_judge_find(const wb_problem *problem, const char *name, const wb_judge **judge,
                        wb_error *error);

/* Reads an instance in any form that its problem has. `params` overrides the text's own values, and
 * is completed with them. The instance's arrays come from malloc. */
wb_status wb_read_instance(const wb_problem *problem, const wb_text *text, wb_reading *reading,
                           wb_params *params, wb_instance *instance, wb_error *error);

/* In the judge's form, or if that is null in the native one. */
void wb_write_instance(FILE *out, const wb_instance *instance, const wb_judge *judge);
wb_status wb_save_instance(const wb_instance *instance, const wb_judge *judge, const char *path,
                           wb_error *error);
