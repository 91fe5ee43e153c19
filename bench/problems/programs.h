/* A problem that is all programs, as gen:COMMAND: a generator prints an instance, solvers read it,
 * and what they print is compared word by word or by a checker. programs.c makes the instances, and
 * outputs.c judges the answers. */
#pragma once

#include "bench/problems/problem.h"

/* What follows "gen:", or null. */
const char *wb_generator_in(const char *word);

/* After the generator's file. */
const char *wb_programs_name(const char *word);

wb_status wb_load_programs(const char *word, const wb_opening *opening, const wb_problem **problem,
                           wb_error *error);

/* The rest is shared by those two files. */

typedef struct {
    wb_problem problem;
    wb_strings generator, checker; /* commands; the latter may be empty */
    double tolerance;              /* negative if numbers are words like any other */
} wb_programs;

/* Runs a command of the problem's, which ends with null, to its end. The process needs freeing. If
 * that is not an exit, or the command cannot be run, it is WB_BAD_INPUT with a message that goes on
 * from the command's name. */
wb_status wb_run_own_program(const wb_strings *command, double seconds, size_t memory_limit,
                             wb_process *process, wb_error *error);

/* Sets the descriptor's compare and parse_answer. */
void wb_judge_outputs(wb_problem *problem);
