/* The solvers whose verdicts scripts/verdict_rates.py counts. Each does its work SOLVES times, so a
 * slower side does exactly that share more. Its code starts at OFFSET. */
#pragma once

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifndef SOLVES
#define SOLVES 100
#endif
#ifndef OFFSET
#define OFFSET 1
#endif

#define TEXT(x) #x
#define SKIP(bytes) __asm__(".text\n.skip " TEXT(bytes))
SKIP(OFFSET);

/* Stops the compiler from doing the work only once. */
#define AGAIN(call)                                                                                \
    for (int solves = 0; solves < SOLVES; solves++) {                                              \
        __asm__ volatile("" ::: "memory");                                                         \
        call;                                                                                      \
    }
