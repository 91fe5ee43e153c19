#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/command.h"
#include "core/number.h"
#include "kernels/solve.h"
#include "support/progress.h"

/* Kernels never report, so the bar follows the estimate. */
static void *show_progress(void *argument) {
    const wb_plan *plan = argument;
    wb_progress progress = wb_progress_start(plan->cost.seconds);
    for (;;) {
        sleep(1); /* the one place where the thread can be cancelled */
        pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
        char label[96];
        progress.done = wb_now() - progress.start;
        progress.total = WB_MAX(plan->cost.seconds, progress.done / 0.95);
        snprintf(label, sizeof label, "%s, %s", plan->algorithm->name,
                 progress.total > plan->cost.seconds ? "past its estimate" : "by its estimate");
        wb_progress_label(&progress, label);
        pthread_setcancelstate(PTHREAD_CANCEL_ENABLE, NULL);
    }
    return NULL;
}

typedef struct {
    wb_context context;
    wb_instance instance;
    wb_answer answer;
    const char *solver, *isa; /* for --time */
    double seconds;
} solving;

static wb_status solve_linked(solving *s, const wb_algorithm *algorithm, wb_error *error) {
    wb_plan plan = wb_estimate(&s->context, algorithm, &s->instance);
    wb_status status = wb_admit(&s->context, &plan, &s->instance);
    if (status == WB_OK) {
        const wb_progress bar = wb_progress_start(0);
        pthread_t thread;
        const bool shown = bar.terminal && plan.cost.seconds > 0.2 &&
                           pthread_create(&thread, NULL, show_progress, &plan) == 0;
        const double start = wb_now();
        status = wb_solve(&s->context, algorithm, &s->instance, &s->answer);
        s->seconds = wb_now() - start;
        if (shown) {
            pthread_cancel(thread);
            pthread_join(thread, NULL);
            wb_progress_hide(&bar);
        }
    }
    s->solver = plan.algorithm->name;
    s->isa = wb_isa_names[plan.algorithm->kind == WB_TUNED ? s->context.isa : WB_PORTABLE];
    *error = s->context.error;
    return status;
}

static wb_status solve_candidate(solving *s, const wb_contender *contender, const wb_judge *judge,
                                 wb_error *error) {
    wb_lab lab = {.memory_limit = s->context.memory_limit, .judge = judge, .error = error};
    wb_worker worker = {0};
    wb_trial trial;
    wb_status status = wb_lab_load(&lab, &s->instance);
    wb_trial_init(&trial, &(wb_case){*contender, s->context.isa, s->context.threads, WB_GBENCH},
                  &lab);
    if (status == WB_OK && wb_trial_stands(&trial))
        status = wb_trial_solve(&lab, &worker, &trial, 86400);
    if (status == WB_OK && !wb_trial_stands(&trial))
        status = WB_FAIL(error, wb_trial_failed(&trial) ? WB_WRONG : WB_UNABLE, "%s: %.900s",
                         contender->name, trial.note.text);
    wb_answer_copy(&s->answer, &trial.answer);
    s->seconds = trial.seconds;
    s->solver = contender->name;
    s->isa = contender->form == WB_COMMAND ? "whole process" : "as compiled";
    wb_trial_clear(&trial);
    wb_worker_stop(&worker);
    wb_lab_close(&lab);
    return status;
}

/* For hyperfine: a compiled candidate with no worker around it, so it pays what a built-in one
 * pays. */
static wb_status solve_loaded(solving *s, const char *symbol_and_file, wb_error *error) {
    char *file = wb_sprintf("%s", symbol_and_file);
    const char *name = strsep(&file, ":");
    void *library = dlopen(file, RTLD_NOW), *symbol = library ? dlsym(library, name) : NULL;
    if (!symbol)
        return WB_FAIL(error, WB_BAD_INPUT, "%s", dlerror());
    void (*function)(void) = NULL;
    memcpy(&function, &symbol, sizeof symbol);
    s->answer.kind = s->instance.problem->answer;
    s->instance.problem->candidate.call(function, &s->instance, &s->answer);
    return WB_OK;
}

static wb_status obtain_instance(const wb_arguments *arguments, wb_source *source,
                                 wb_instance *instance, wb_error *error) {
    const wb_format *format = wb_format_of(source->problem);
    wb_params params;
    WB_TRY(wb_params_of(arguments, source->problem, &params, error));
    const bool complete = format->complete && format->complete(&params);
    if (arguments->operands.count > 1)
        source->path = arguments->operands.items[1];
    else if (!complete && !wb_params_get(&params, "family") && !wb_params_get(&params, "seed"))
        source->path = "-";
    if (!source->path && (source->reading.format || source->reading.undirected))
        return WB_FAIL(
            error, WB_BAD_INPUT,
            "--format and --undirected say how to read a file, but this instance is generated");
    if (source->path && arguments->operands.count == 1 && isatty(STDIN_FILENO))
        fprintf(stderr, "Type an instance, such as: %s\nEnd it with Ctrl-D.\n", format->example);
    const wb_status status = wb_source_instance(source, &params, instance, error);
    wb_text_free(&source->text);
    return status;
}

static wb_status print_answer(const solving *s, bool with_time, wb_error *error) {
    char *text = wb_answer_text(&s->answer);
    if (!text)
        return WB_FAIL(error, WB_UNABLE, "no memory to write out the answer");
    puts(text);
    free(text);
    if (with_time && fflush(stdout) == 0)
        fprintf(stderr, "time: %.6f s (%s, %s)\n", s->seconds, s->solver, s->isa);
    return WB_OK;
}

static wb_status solve(const wb_arguments *arguments, wb_error *error) {
    solving s = {.context = wb_context_default(), .solver = "", .isa = ""};
    const char *name = wb_option_value(arguments, "algo"),
               *load = wb_option_value(arguments, "load");
    uint64_t threads = wb_core_count();
    wb_source source;
    wb_contender contender;
    WB_TRY(wb_require_operands(&wb_solve_command, arguments, 1, 2, true, error));
    WB_TRY(wb_source_of(arguments, &source, error));
    WB_TRY(wb_option_isa(arguments, &s.context.isa, error));
    WB_TRY(wb_option_count(arguments, "threads", 1, 1024, &threads, error));
    WB_TRY(wb_option_memory(arguments, &s.context.memory_limit, error));
    WB_TRY(wb_contender_resolve(source.problem, name ? name : wb_auto.name,
                                wb_option_value(arguments, "sanitize"), &contender, error));
    s.context.threads = (unsigned)threads;
    WB_TRY(obtain_instance(arguments, &source, &s.instance, error));
    if (contender.form == WB_LIBRARY && s.instance.exact && !source.exact) {
        fprintf(stderr, "note: a candidate's function needs a modulus, so this is modulo 1e9+7\n");
        wb_instance_settle(&s.instance, false, WB_DEFAULT_MOD);
    }
    wb_answer_init(&s.answer);
    wb_status status = load ? solve_loaded(&s, load, error)
                       : contender.form == WB_LINKED
                           ? solve_linked(&s, contender.algorithm, error)
                           : solve_candidate(&s, &contender, source.reading.judge, error);
    if (status == WB_OK)
        status = print_answer(&s, wb_option_value(arguments, "time"), error);
    wb_answer_clear(&s.answer);
    wb_instance_free(&s.instance);
    return status;
}

const wb_command wb_solve_command = {
    .name = "solve",
    .operands = "PROBLEM [FILE] [key=value ...]",
    .summary = "print the answer to one instance",
    .details = "Prints the answer alone on one line. The instance comes from FILE, from a "
               "generator if family= or\n"
               "seed= is given, from the parameters if they are enough, and otherwise from "
               "standard input.\n"
               "Parameters override the file's own values. The default algorithm is auto.",
    .example = "walkbench solve knight n=8 k=5000 --time",
    .options = "algo exact judge format undirected verbose isa threads memory sanitize time load",
    .run = solve};
