#include "bench/solvers/script.h"

#include "support/files.h"
#include "support/process.h"
#include "support/scratch.h"
#include "support/shell.h"
#include <string.h>

/* The lines of a driver's `inspect`. */
enum { EXECUTABLE, VERSION, KIND, FIRST_FILE };

static wb_status driver_of(const wb_build *build, const char **driver, wb_error *error) {
    WB_TRY(wb_glue_folder(driver, error));
    *driver = wb_sprintf("%s/walkbench/%s", *driver, build->language->glue_name);
    return WB_OK;
}

static wb_status inspect(const wb_build *build, const char *driver, const wb_function *functions,
                         wb_strings *lines, wb_error *error) {
    static const double MOST_SECONDS = 60;
    wb_strings words = {0};
    WB_TRY(wb_shell_split(wb_build_tool(build, build->language), &words, error));
    WB_TRY(wb_shell_split(build->language->driver_flags, &words, error));
    WB_APPEND(words, driver);
    WB_APPEND(words, "inspect");
    WB_APPEND(words, build->sources.items[0]);
    for (const wb_function *each = functions; each->symbol; each++)
        WB_APPEND(words, each->symbol);
    WB_APPEND(words, NULL);
    wb_process process = {0};
    const char *output = "";
    WB_TRY(wb_process_start(&process, &(wb_launch){.argv = words.items}, error));
    const wb_status status = wb_await_tool(&process, words.items[0], MOST_SECONDS, &output, error);
    if (process.exit_code == WB_NOT_FOUND)
        return WB_TOOL_IS_MISSING(build, build->language, error);
    *lines = wb_lines_of(output);
    if (status == WB_OK && lines->count >= FIRST_FILE)
        return WB_OK;
    WB_TRY(wb_rule_out_machine(error->text, error));
    wb_error_prefix(error, "%s does not compile: ", build->source);
    return WB_BAD_INPUT;
}

/* Each sample loads the file again, so it gets a copy that no editor changes meanwhile. */
static wb_status copy_source(const wb_build *build, const char **copy, wb_error *error) {
    wb_buffer text = {0};
    WB_TRY(wb_fresh_path(copy, error));
    wb_status status = wb_read_file(build->sources.items[0], &text, error);
    if (status == WB_OK)
        status = wb_write_file(*copy, wb_buffer_text(&text), text.length, error);
    wb_buffer_free(&text);
    return status;
}

static wb_status refuse(const wb_build *build, const wb_function *functions, wb_error *error) {
    wb_error_set(error, "%s is no program that prints an answer", build->source);
    for (const wb_function *each = functions; each->symbol; each++)
        wb_error_append(error, "%s%s", each == functions ? ", and does not define " : " or ",
                        wb_function_label(each));
    return WB_BAD_INPUT;
}

wb_status wb_open_script(const wb_signature *signature, wb_build *build, wb_solver *solver,
                         wb_error *error) {
    WB_TRY(wb_complete_signature(signature, error));
    const wb_function *functions = signature->functions;
    const char *driver = NULL, *copy = NULL, *path = build->sources.items[0];
    wb_strings lines = {0};
    WB_TRY(driver_of(build, &driver, error));
    WB_TRY(inspect(build, driver, functions, &lines, error));
    WB_TRY(wb_build_add_file(build, path, error));
    for (size_t i = FIRST_FILE; i < lines.count; i++)
        WB_TRY(wb_build_add_file(build, lines.items[i], error));
    build->compiler = lines.items[VERSION];
    /* The interpreter itself, since a version manager's script in front of it can take 0.1 s. */
    build->command = wb_sprintf(
        "%s %s%s%s", wb_shell_quote(lines.items[EXECUTABLE]), build->language->interpreter_flags(),
        build->options.count > 0 ? " " : "", wb_shell_join(&build->options));
    solver->code = wb_sprintf("%s %s", build->command, wb_shell_quote(path));
    for (const wb_function *each = functions; each->symbol && !solver->function; each++)
        if (strcmp(each->symbol, lines.items[KIND]) == 0)
            solver->function = each;
    if (!solver->function)
        return strcmp(lines.items[KIND], "program") == 0 ? WB_OK : refuse(build, functions, error);
    WB_TRY(copy_source(build, &copy, error));
    const char *words[] = {driver,
                           "serve",
                           path,
                           copy,
                           wb_function_label(solver->function),
                           solver->function->answers_array ? "list" : "number"};
    solver->form = WB_SCRIPT;
    solver->code = wb_sprintf("%s %s %s", build->command, build->language->driver_flags,
                              wb_shell_join(&(wb_strings){words, WB_COUNT(words)}));
    return WB_OK;
}
