/* A candidate's C or C++ becomes a shared object with a known symbol, or a command if it has a main
 * function. It needs no header, so its function is found by the names in its objects. Only a file
 * that is neither is taken for a solution that was pasted from a judge. */
#include "bench/solvers/solver.h"

#include <stdio.h>
#include <string.h>

#include "bench/solvers/pasted.h"
#include "bench/solvers/script.h"
#include "bench/worker/callee.h"
#include "support/shell.h"

enum { LONGEST_WORD = 2000 }; /* it is a cell of every row, and a label in every chart */

const char *const wb_role_names[WB_ROLES] = {"foreign", "auto",  "own",
                                             "tuned",   "plain", "reference"};

const wb_signature wb_program_signature = {.declaration = "a program that reads standard input",
                                           .functions = (const wb_function[]){{0}}};

/* Spells a mangled list of parameters by size alone, so that long long passes for uint64_t. */
static const char *by_size(const char *mangled) {
    wb_buffer sizes = {0};
    for (const char *at = mangled; *at; at++)
        if (*at == 'S') {
            at += strcspn(at, "_") - !strchr(at, '_');
            wb_buffer_add(&sizes, "P", 1);
        } else if (*at == 'P' && at[1]) {
            at += 1 + (at[1] == 'K' && at[2]);
            wb_buffer_add(&sizes, "P", 1);
        } else {
            wb_buffer_add(&sizes, strchr("ij", *at) ? "j" : strchr("lmxy", *at) ? "m" : at, 1);
        }
    return wb_buffer_keep(&sizes);
}

/* Sets the solver's symbol, or leaves it null if the file is a program instead. */
static wb_status find_symbol(const wb_signature *signature, wb_solver *solver, wb_error *error) {
    const wb_build *build = solver->build;
    wb_words symbols = {0};
    WB_TRY(wb_list_symbols(build, &symbols, error));
    const bool has_main =
        build->language != WB_BUILT && wb_words_find(&symbols, "main") < symbols.count;
    if (!signature->symbol)
        return has_main ? WB_OK
                        : WB_FAIL(error, WB_BAD_INPUT, "%s has no main, but it must be a program",
                                  build->source);
    const char *mangled = wb_sprintf("_Z%zu%s", strlen(signature->symbol), signature->symbol);
    size_t overloads = 0;
    for (size_t i = 0; i < symbols.count; i++) {
        const char *symbol = symbols.items[i];
        const size_t length = strlen(mangled);
        if (strncmp(symbol, mangled, length) != 0 || symbol[length] == 'I') /* a template */
            continue;
        overloads++;
        if (!signature->sizes || strcmp(by_size(symbol + length), signature->sizes) == 0)
            solver->symbol = symbol;
    }
    if (wb_words_find(&symbols, signature->symbol) < symbols.count)
        solver->symbol = signature->symbol;
    else if (!signature->sizes && overloads > 1)
        return WB_FAIL(error, WB_BAD_INPUT,
                       "%s defines %s more than once; make all but the one to call static",
                       build->source, signature->symbol);
    if (has_main && signature->sizes)
        solver->symbol = NULL;
    if (solver->symbol || has_main)
        return WB_OK;
    wb_error_set(error, "%s %s %s. It must define, and not as static:\n  %s", build->source,
                 overloads ? "has other parameters for" : "does not define", signature->symbol,
                 signature->declaration);
    for (const wb_function *each = signature->functions; each->symbol; each++)
        if (each->judge)
            wb_error_append(error, "\nor else the judge's own function, %s", each->symbol);
    return WB_BAD_INPUT;
}

static wb_status compile_as_written(const wb_signature *signature, wb_build *build,
                                    wb_solver *solver, wb_error *error) {
    if (build->language != WB_BUILT)
        WB_TRY(wb_compile(build, (wb_compiling){.flags = "-include walkbench/prelude.h"}, error));
    return find_symbol(signature, solver, error);
}

static wb_status complete(const wb_signature *signature, wb_error *error) {
    return signature->complete ? signature->complete(signature, error) : WB_OK;
}

/* Its compiler's complaints would be about the includes that a pasted solution is given. */
static wb_status refuse_class(const wb_signature *signature, const wb_build *build,
                              wb_error *error) {
    const wb_function *wanted = signature->functions;
    while (wanted->symbol && !wanted->judge)
        wanted++;
    if (strstr(wb_bare_code(build->sources.items[0]), signature->symbol))
        return WB_BAD_INPUT;
    return WB_FAIL(error, WB_BAD_INPUT, "%s has a class Solution, but no method %s", build->source,
                   wanted->symbol ? wanted->symbol : signature->symbol);
}

/* People keep a main beside a pasted solution to try it on an example. One that reads no input can
 * be no solver. */
static wb_status open_compiled(const wb_signature *signature, wb_build *build, wb_solver *solver,
                               wb_error *error) {
    const wb_status status = compile_as_written(signature, build, solver, error);
    const bool program = status == WB_OK && !solver->symbol;
    const bool doubtful = status == WB_BAD_INPUT || (program && !wb_reads_input(build));
    for (const wb_function *each = signature->functions; each->symbol; each++) {
        if (!wb_may_be_pasted(build, each))
            continue;
        /* A caller in C cannot pass containers, whatever the function's name is. */
        if (doubtful || (status == WB_OK && signature->in_c && wb_takes_containers(build, each))) {
            solver->form = WB_LIBRARY;
            solver->function = each;
            WB_TRY(complete(signature, error));
            WB_TRY(wb_build_pasted(build, each, error));
            solver->code = build->output;
            return WB_OK;
        }
        if (program)
            fprintf(stderr,
                    "note: %s is run as a program, as its main reads input; to have %s called, "
                    "write %s:-Dmain=unused\n",
                    build->source, each->symbol, build->source);
    }
    if (status == WB_BAD_INPUT && signature->symbol && wb_has_solution_class(build))
        return refuse_class(signature, build, error);
    WB_TRY(status);
    WB_TRY(build->language == WB_BUILT ? wb_find_sanitizer(build, error)
                                       : wb_link(build, solver->symbol, error));
    solver->form = solver->symbol ? WB_LIBRARY : WB_COMMAND;
    solver->code = solver->symbol ? build->output : wb_shell_quote(build->output);
    return WB_OK;
}

wb_status wb_candidate_of_file(const wb_signature *signature, const wb_file_word *word,
                               wb_building how, wb_solver **solver, wb_error *error) {
    wb_build *build = wb_keep(1, sizeof *build);
    wb_solver *made = *solver = wb_keep(1, sizeof *made);
    *made =
        (wb_solver){wb_file_word_text(word), "", "", WB_COMMAND, WB_ROLE_FOREIGN, .build = build};
    WB_TRY(wb_build_open(word, how, build, error));
    if (word->language == WB_PYTHON || word->language == WB_JAVASCRIPT) {
        WB_TRY(complete(signature, error));
        WB_TRY(wb_script_open(build, signature->functions, &made->function, &made->code, error));
        made->form = made->function ? WB_SCRIPT : WB_COMMAND;
    } else {
        WB_TRY(open_compiled(signature, build, made, error));
    }
    if (made->function)
        made->symbol = wb_callee_address(made->function, made->form == WB_SCRIPT);
    return WB_OK;
}

wb_words wb_solver_names(const wb_solvers *solvers) {
    wb_words names = {0};
    for (size_t i = 0; i < solvers->count; i++)
        WB_APPEND(names, solvers->items[i]->name);
    return names;
}

wb_status wb_solver_resolve(const wb_solvers *known, const wb_signature *signature,
                            const char *word, wb_building how, const wb_solver **solver,
                            wb_error *error) {
    const wb_words names = wb_solver_names(known);
    const char *command = wb_command_in(word);
    wb_solver *made = NULL;
    wb_file_word file;
    if (wb_words_find(&names, word) < names.count) {
        *solver = known->items[wb_words_find(&names, word)];
        return WB_OK;
    }
    if (strlen(word) > LONGEST_WORD)
        return WB_FAIL(error, WB_BAD_INPUT,
                       "a candidate's name is longer than %d bytes; put the command in a script",
                       LONGEST_WORD);
    if (command && !*command)
        return WB_FAIL(error, WB_BAD_INPUT, "cmd: needs a command, as in 'cmd:ruby mine.rb'");
    if (command) {
        made = wb_keep(1, sizeof *made);
        *made = (wb_solver){word, "", "", WB_COMMAND, WB_ROLE_FOREIGN, .code = command};
    } else if (wb_parse_file_word(word, &file)) {
        WB_TRY(wb_candidate_of_file(signature, &file, how, &made, error));
        made->name = word;
    } else if (strpbrk(word, "./ ") || names.count == 0) {
        return WB_FAIL(error, WB_BAD_INPUT,
                       "%s is no .c, .cpp, .py, .js or .so file; run other programs through cmd:, "
                       "as in 'cmd:ruby mine.rb'",
                       word);
    } else {
        wb_error_unknown(error, "algorithm", word, names.items, names.count);
        return WB_BAD_INPUT;
    }
    *solver = made;
    return WB_OK;
}

static bool has_sources(const wb_solver *solver) {
    return solver->build && solver->build->files.count > 0;
}

/* Whether any of the first `count` files of `a` is among those of `b`, at whatever revision. */
static bool any_among(const wb_solver *a, size_t count, const wb_solver *b) {
    for (size_t i = 0; i < WB_MIN(count, a->build->files.count); i++)
        for (size_t j = 0; j < b->build->files.count; j++)
            if (a->build->files.items[i].code == b->build->files.items[j].code ||
                strcmp(a->build->files.items[i].origin, b->build->files.items[j].origin) == 0)
                return true;
    return false;
}

/* A candidate may well include the problem's header, or the problem itself for its helpers. The
 * reference is still trusted then, unless it is the very function that the candidate defines. */
static bool independent_of_defined(const wb_solver *candidate, const wb_solver *defined) {
    if (!has_sources(candidate))
        return true;
    if (defined->role != WB_ROLE_REFERENCE)
        return !any_among(candidate, SIZE_MAX, defined);
    return !defined->symbol ||
           !(any_among(candidate, 1, defined) || any_among(defined, 1, candidate));
}

/* As 'cmd:python3 brute.py' does that of brute.py. */
static bool runs_file_of(const wb_solver *command, const wb_solver *other) {
    wb_words words = {0};
    wb_error unused;
    wb_shell_split(has_sources(other) ? command->code : "", &words, &unused);
    bool runs = false;
    for (size_t i = 0; i < words.count; i++)
        runs |= strcmp(wb_work_tree_path(NULL, words.items[i]),
                       wb_work_tree_path(NULL, other->build->files.items[0].path)) == 0;
    return runs;
}

bool wb_solvers_independent(const wb_solver *a, const wb_solver *b) {
    if (a->form > b->form)
        WB_SWAP(a, b);
    if (a->form == WB_LINKED) {
        const bool foreign = a->role == WB_ROLE_FOREIGN || b->role == WB_ROLE_FOREIGN;
        return a != b && (foreign || (a->uses && b->uses && !(a->uses & b->uses)));
    }
    if (a->form == WB_DEFINED)
        return b->form == WB_DEFINED ? a->index != b->index : independent_of_defined(b, a);
    if (a->role != WB_ROLE_REFERENCE && b->role != WB_ROLE_REFERENCE)
        return has_sources(a) && has_sources(b) && !any_among(a, SIZE_MAX, b);
    /* A program that the user has named as the reference is trusted, for all but its own code. */
    if (has_sources(a) && has_sources(b))
        return a->build->files.items[0].code != b->build->files.items[0].code;
    return strcmp(a->code, b->code) != 0 && !runs_file_of(a, b) && !runs_file_of(b, a);
}
