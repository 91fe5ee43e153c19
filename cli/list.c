#include "cli/command.h"

static void list_problem(const wb_problem *problem) {
    const wb_format *format = wb_format_of(problem);
    printf("%s: %s\n  input: %s\n", problem->name, problem->summary, format->example);
    if (format->names)
        printf("  formats: %s\n", format->names);
    printf("  candidate: %s\n\n  parameters\n", problem->candidate.signature);
    for (const wb_parameter *parameter = problem->parameters; parameter->name; parameter++)
        printf("    %-14s %s\n", parameter->name, parameter->help);
    puts("\n  families");
    for (const wb_family *family = wb_generator_of(problem)->families; family->name; family++)
        printf("    %-14s %s\n", family->name, family->summary);
    printf("\n  %-16s %-32s %s\n", "algorithms", "time", "space");
    const wb_algorithm *algorithms[WB_MAX_ALGORITHMS];
    wb_linked_algorithms(problem, algorithms);
    for (size_t i = 0; algorithms[i]; i++)
        printf("    %-14s %-32s %s\n", algorithms[i]->name, algorithms[i]->time,
               algorithms[i]->space);
    for (const wb_judge *judge = format->judges; judge && judge->name; judge++)
        printf("%s    %-14s %s: %s\n", judge == format->judges ? "\n  judges\n" : "", judge->name,
               judge->title, judge->limits);
    putchar('\n');
}

static wb_status list(const wb_arguments *arguments, wb_error *error) {
    WB_TRY(wb_require_operands(&wb_list_command, arguments, 0, 1, false, error));
    const wb_problem *wanted = NULL;
    if (arguments->operands.count > 0)
        WB_TRY(wb_problem_find(arguments->operands.items[0], &wanted, error));
    for (const wb_problem *const *problem = wb_problems; *problem; problem++)
        if (!wanted || *problem == wanted)
            list_problem(*problem);
    printf("this machine: %s, %u cores\n", wb_isa_names[wb_best_isa()], wb_core_count());
    return WB_OK;
}

const wb_command wb_list_command = {.name = "list",
                                    .operands = "[PROBLEM]",
                                    .summary = "show problems, parameters, families and algorithms",
                                    .details = "Shows each problem's parameters, generator "
                                               "families, judges, and algorithms with their costs.",
                                    .example = "walkbench list maze",
                                    .options = "",
                                    .run = list};
