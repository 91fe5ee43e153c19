/* An answer: a residue, a probability with its own exponent, or an exact number. */
#pragma once

#include <gmp.h>

#include "core/base.h"

/* mantissa * 2^exponent. The mantissa need not be normalised. */
typedef struct {
    double mantissa;
    int64_t exponent;
} wb_scaled;

typedef enum { WB_RESIDUE, WB_PROBABILITY, WB_EXACT } wb_answer_kind;

typedef struct wb_answer {
    wb_answer_kind kind;
    uint64_t residue;
    wb_scaled probability;
    mpq_t exact;
} wb_answer;

void wb_answer_init(wb_answer *answer);
void wb_answer_clear(wb_answer *answer);
void wb_answer_copy(wb_answer *to, const wb_answer *from);

bool wb_answer_is_zero(const wb_answer *answer);

/* Equal, or for probabilities within the relative `tolerance`. NaN agrees with nothing. */
bool wb_answers_agree(const wb_answer *a, const wb_answer *b, double tolerance);

/* The answer as `solve` prints it, from malloc, or null. Probabilities get 15 digits. */
char *wb_answer_text(const wb_answer *answer);

/* Reads such a text as an answer of the given kind. */
bool wb_answer_parse(wb_answer *answer, wb_answer_kind kind, const char *text);
