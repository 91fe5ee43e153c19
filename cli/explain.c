/* Telling how a hunt ended. */
#include <string.h>

#include "cli/check.h"
#include "core/number.h"
#include "support/files.h"
#include "support/shell.h"

enum { MOST_SHOWN_BYTES = 1500, LARGE = 16 };

static const char *name_of(const wb_case *setup) {
    if (setup->contender.algorithm->kind != WB_TUNED)
        return setup->contender.name;
    return wb_sprintf("%s (%s%s)", setup->contender.name, wb_isa_names[setup->isa],
                      setup->threads > 1 ? wb_sprintf(", %u threads", setup->threads) : "");
}

static wb_status save_and_show(FILE *out, const wb_hunt *hunt, const wb_instance *instance,
                               const char *heading, const char *path, wb_error *error) {
    WB_TRY(wb_save_instance(instance, hunt->lab.judge, path, error));
    wb_buffer contents = {0};
    const wb_status status = wb_read_file(path, &contents, error);
    char *rest = wb_buffer_keep(&contents);
    fprintf(out, "  %s, in %s:\n", heading, path);
    if (strlen(rest) > MOST_SHOWN_BYTES) {
        const wb_params sizes = wb_measure(instance);
        fputs("    too long to show:", out);
        for (size_t i = 0; sizes.table[i].name; i++)
            if (sizes.values[i].set)
                fprintf(out, " %s=%s", sizes.table[i].name, sizes.values[i].text);
        fputc('\n', out);
        return status;
    }
    for (const char *line; (line = strsep(&rest, "\n")) && *line;)
        fprintf(out, "    %s\n", line);
    return status;
}

static void suggest_bounds(FILE *out, const wb_hunt *hunt) {
    const wb_params sizes = wb_measure(&hunt->failure.instance);
    const wb_prober *prober = wb_generator_of(hunt->problem)->prober;
    wb_buffer bounds = {0};
    for (size_t i = 0; sizes.table[i].name; i++)
        if (sizes.values[i].integer > LARGE && wb_lists_word(prober->sizes, sizes.table[i].name) &&
            !wb_lists_word(hunt->bounded, sizes.table[i].name))
            wb_buffer_printf(&bounds, " %s=%s..%s", sizes.table[i].name,
                             wb_integer_label(sizes.table[i].least).text,
                             wb_integer_label(sizes.values[i].integer - 1).text);
    if (bounds.length > 0)
        fprintf(out,
                "  This was seen only at a large size. If the code is meant for less, as with "
                "fixed arrays,\n"
                "  say so with bounds such as%s, or with --judge.\n",
                bounds.bytes);
    wb_buffer_free(&bounds);
}

static const char *replay_command(const wb_hunt *hunt, const wb_arguments *arguments,
                                  const char *primer, const char *path) {
    const wb_case *setup = &hunt->failure.subject->setup;
    wb_buffer command = {0};
    wb_shell_add(&command, wb_invocation());
    wb_buffer_printf(&command, " check %s %s", hunt->problem->name,
                     wb_shell_quote(setup->contender.name));
    if (primer)
        wb_buffer_printf(&command, " --input %s", wb_shell_quote(primer));
    wb_buffer_printf(&command, " --input %s%s", wb_shell_quote(path),
                     hunt->failure.instance.exact ? " --exact" : "");
    for (size_t i = 0; i < arguments->options.count; i++) {
        const wb_pair *option = &arguments->options.items[i];
        if (wb_lists_word("judge sanitize timeout memory threads", option->name))
            wb_buffer_printf(&command, " --%s%s%s", option->name, *option->value ? " " : "",
                             *option->value ? wb_shell_quote(option->value) : "");
    }
    return wb_buffer_keep(&command);
}

wb_status wb_explain_failure(FILE *out, const wb_hunt *hunt, const wb_arguments *arguments,
                             wb_error *error) {
    static const char *const verdicts[] = {
        [WB_FAULT_WRONG] = "is wrong",
        [WB_FAULT_CRASH] = "crashed",
        [WB_FAULT_HANG] = "hangs or runs away, on an instance that is trivial for any method",
        [WB_FAULT_SLOW] = "is too slow or too large for the limits given"};
    const wb_failure *failure = &hunt->failure;
    fprintf(out, "FAILED: %s %s: %s\n", name_of(&failure->subject->setup), verdicts[failure->fault],
            failure->note.text);
    wb_error_set(error, "%s", "");
    if (!failure->ladder)
        return WB_WRONG;
    fprintf(out, "  found by the family %s, after %zu right answers\n", failure->ladder,
            failure->subject->checked);
    const char *folder = wb_option_value(arguments, "out");
    if (folder)
        WB_TRY(wb_make_folder(folder, error));
    const char *prefix = folder ? wb_sprintf("%s/", folder) : "",
               *path = wb_sprintf("%sfailure.txt", prefix);
    const char *primer =
        failure->primer.problem ? wb_sprintf("%sfailure-before.txt", prefix) : NULL;
    if (primer) {
        fputs("  It fails only after another call in the same process, so it keeps state between "
              "calls.\n",
              out);
        WB_TRY(save_and_show(out, hunt, &failure->primer, "the call before", primer, error));
    }
    WB_TRY(save_and_show(out, hunt, &failure->instance,
                         failure->shrunk ? "the minimal instance" : "the instance", path, error));
    if (!failure->repeats)
        fputs("  It passes this in a fresh process, so it depends on earlier calls or on memory "
              "that it never set.\n",
              out);
    fprintf(out, "  replay: %s\n", replay_command(hunt, arguments, primer, path));
    if (failure->subject->setup.contender.form != WB_LINKED && failure->fault != WB_FAULT_SLOW)
        suggest_bounds(out, hunt);
    return WB_WRONG;
}

static const char *limited_ladders(const wb_hunt *hunt, const wb_subject *subject) {
    const wb_ladder *ladders = wb_generator_of(hunt->problem)->prober->ladders;
    wb_buffer names = {0};
    for (size_t i = 0; ladders[i].name && hunt->climbed; i++)
        if (subject->ceilings[i] < ladders[i].levels)
            wb_buffer_printf(&names, "%s%s", names.length ? ", " : "", ladders[i].name);
    return wb_buffer_keep(&names);
}

wb_status wb_explain_pass(const wb_hunt *hunt, wb_error *error) {
    const wb_parameter *table = hunt->problem->parameters;
    const char *untested = NULL;
    bool any = false;
    for (const wb_subject *subject = hunt->subjects; subject < hunt->subjects + hunt->subject_count;
         subject++) {
        any |= subject->checked > 0;
        if (subject->checked == 0) {
            untested = name_of(&subject->setup);
            printf("untested: %s\n", untested);
            continue;
        }
        printf("ok: %s: %zu right, %zu of them not 0;", name_of(&subject->setup), subject->checked,
               subject->nonzero);
        for (size_t i = 0; table[i].name; i++)
            if (subject->least[i] == subject->most[i] && subject->most[i] > 0)
                printf(" %s=%s", table[i].name, wb_integer_label(subject->most[i]).text);
            else if (subject->most[i] > 0)
                printf(" %s=%s..%s", table[i].name, wb_integer_label(subject->least[i]).text,
                       wb_integer_label(subject->most[i]).text);
        putchar('\n');
        const char *limited = hunt->subject_count == 1 ? limited_ladders(hunt, subject) : "";
        if (*limited)
            printf("  Sizes stopped growing where it or the references got slow, in the families "
                   "%s.\n",
                   limited);
    }
    fflush(stdout);
    if (untested && !any)
        return WB_FAIL(error, WB_UNABLE,
                       "nothing was checked: no instance within these words was one that %s and a "
                       "reference could both do",
                       untested);
    return WB_OK;
}
