#include "formats/format.h"

#include <errno.h>
#include <string.h>

enum { MOST_JUDGES = 32 };

const wb_format *wb_format_of(const wb_problem *problem) {
#define ADDRESS_OF_FORMAT(name) &wb_##name##_format,
    static const wb_format *const formats[] = {WB_PROBLEMS(ADDRESS_OF_FORMAT)};
    return formats[wb_problem_index(problem)];
}

wb_status wb_judge_find(const wb_problem *problem, const char *name, const wb_judge **judge,
                        wb_error *error) {
    const char *names[MOST_JUDGES];
    size_t count = 0;
    for (const wb_problem *const *owner = wb_problems; *owner; owner++)
        for (*judge = wb_format_of(*owner)->judges; *judge && (*judge)->name; ++*judge) {
            if (strcmp((*judge)->name, name) == 0)
                return *owner == problem
                           ? WB_OK
                           : WB_FAIL(error, WB_BAD_INPUT, "the judge %s is for %s, not %s", name,
                                     (*owner)->name, problem->name);
            if (*owner == problem)
                names[count++] = (*judge)->name;
        }
    wb_error_unknown(error, "judge", name, names, count);
    return WB_BAD_INPUT;
}

wb_status wb_read_instance(const wb_problem *problem, const wb_text *text, wb_reading *reading,
                           wb_params *params, wb_instance *instance, wb_error *error) {
    const wb_format *format = wb_format_of(problem);
    if (!format->names && (reading->format || reading->undirected))
        return WB_FAIL(error, WB_BAD_INPUT,
                       "%s has one input form, so it takes neither --format nor --undirected",
                       problem->name);
    for (size_t i = 0; params->table[i].name; i++)
        if (params->values[i].set && params->table[i].generator_only)
            return WB_FAIL(error, WB_BAD_INPUT,
                           "%s is for generating an instance, but this one comes from %s",
                           params->table[i].name, text->name);
    wb_scanner in = {.text = text, .at = text->bytes, .params = params, .error = error};
    if (!in.at[strspn(in.at, " \t\r\n")])
        return WB_FAIL(error, WB_BAD_INPUT, "%s is empty; an instance looks like this: %s",
                       text->name, format->example);
    wb_error_set(&reading->understood, "native form");
    reading->warning.text[0] = '\0';
    return format->read(&in, reading, instance);
}

void wb_write_instance(FILE *out, const wb_instance *instance, const wb_judge *judge) {
    (judge ? judge->write : wb_format_of(instance->problem)->write)(out, instance);
}

wb_status wb_save_instance(const wb_instance *instance, const wb_judge *judge, const char *path,
                           wb_error *error) {
    FILE *file = fopen(path, "we");
    if (file) {
        wb_write_instance(file, instance, judge);
        const bool failed = ferror(file);
        if (fclose(file) == 0 && !failed)
            return WB_OK;
    }
    return WB_FAIL(error, WB_UNABLE, "cannot write %s: %s", path, strerror(errno));
}
