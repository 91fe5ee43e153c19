#include "bench/import/import.h"

#include "cli/command.h"
#include "support/shell.h"

static wb_status import(const wb_arguments *arguments, wb_error *error) {
    const char *folder = wb_option_value(arguments, "out");
    wb_strings paths = {0};
    WB_TRY(wb_require_operands(&wb_import_command, arguments, 1, SIZE_MAX, false, error));
    for (size_t i = 0; i < arguments->operands.count; i++)
        wb_strings_intern(&paths, arguments->operands.items[i]);
    folder = folder ? folder : wb_default_folder("import");
    wb_add_missing_ledger(folder, arguments);
    WB_TRY(wb_import(&paths, wb_sprintf("walkbench import %s", wb_shell_join(&paths)), folder,
                     wb_option_value(arguments, "overwrite"), error));
    return wb_report_folder(folder, arguments, error);
}

const wb_command wb_import_command = {
    .name = "import",
    .operands = "FILE... --out DIR",
    .summary = "make a results folder of Google Benchmark's or hyperfine's JSON",
    .details = "Reads what --benchmark_out=FILE or --export-json FILE wrote, and builds its fits, "
               "crossovers, charts\n"
               "and report. plot and diff then take the folder. Nothing has checked the answers, "
               "so every row is\n"
               "unverified.",
    .example = "walkbench import sorts.json --out results/sorts",
    .options = "out overwrite baseline png pdf",
    .run = import};
