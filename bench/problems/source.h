/* Where instances come from: a file, or a generator. */
#pragma once

#include "bench/problems/problem.h"

typedef struct {
    const wb_problem *problem;
    const char *path; /* null to generate */
    bool raw;         /* the bytes of that file are the instance, whatever they hold */
    wb_request request;
    bool verbose;
    wb_text text;        /* loaded on first use */
    bool text_announced; /* how it was read has been said on standard error */
} wb_source;

/* What results call a file: its path, with escapes for what they cannot hold. "" for null. */
const char *wb_path_label(const char *path);

/* Makes one instance, within the judge's limits if there is a judge. `params` is completed to
 * describe it. */
wb_status wb_source_instance(wb_source *source, wb_params *params, wb_instance *instance,
                             wb_error *error);

/* Fails if the parameters are of no instance, and sets what defaults it can. It generates none,
 * but has to read a file. */
wb_status wb_source_check(wb_source *source, wb_params *params, wb_error *error);

/* If the solver defines a judge's function, and there is no judge yet, makes the instances such as
 * that function can take. */
void wb_source_imply(wb_source *source, const wb_solver *solver);

/* Appends the words that make `solve` take the same instance. */
void wb_source_words(const wb_source *source, const wb_params *given, const wb_params *completed,
                     wb_buffer *command);
