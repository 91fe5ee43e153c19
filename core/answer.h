/* An answer: a residue, a probability with its own exponent, an exact number, or a typed array. */
#pragma once

#include <stdio.h> /* before GMP, which then declares its printing */

#include <gmp.h>

#include "core/array.h"

/* mantissa * 2^exponent. The mantissa need not be normalised. */
typedef struct {
    double mantissa;
    int64_t exponent;
} wb_scaled;

typedef enum { WB_RESIDUE, WB_PROBABILITY, WB_EXACT, WB_ITEMS } wb_answer_kind;

typedef struct wb_answer {
    wb_answer_kind kind;
    uint64_t residue;
    wb_scaled probability;
    mpq_t exact;
    wb_array items; /* from malloc */
    bool single;    /* the one item is a number on its own, and is written without brackets */
    bool in_place;  /* the solver returned nothing, and the items are its first argument */
    bool verbatim;  /* the items are a program's output, with a NUL after it, and get no quotes */
    bool silent;    /* the solver neither returned nor changed anything */
    bool labelled;  /* the items are text that shows a value, a NUL, and perhaps the value itself */
} wb_answer;

void wb_answer_init(wb_answer *answer);
void wb_answer_clear(wb_answer *answer);

/* Zero, or an array with nothing else in it. */
bool wb_answer_is_zero(const wb_answer *answer);

/* Identical, or for probabilities within the relative `tolerance`. NaN agrees with nothing. */
bool wb_answers_agree(const wb_answer *a, const wb_answer *b, double tolerance);

/* The answer as `solve` prints it, from malloc, or null. Probabilities get 15 digits. */
char *wb_answer_text(const wb_answer *answer);

/* Prints that text, and a newline. False if memory runs out. */
bool wb_answer_print(FILE *out, const wb_answer *answer);

/* For a message or a cell: whole up to `longest` characters, or else its ends and its length. */
typedef struct {
    char text[1024];
} wb_answer_label;
wb_answer_label wb_label_answer(const wb_answer *answer, size_t longest);

/* Reads the text of a number as an answer of the given kind. Spaces around it are allowed. A
 * whole number that no residue can be is read as exact, so that it can be shown and explained. */
bool wb_answer_parse(wb_answer *answer, wb_answer_kind kind, const char *text);
