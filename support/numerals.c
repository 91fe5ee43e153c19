/* Numbers are plain while they are short, then grouped in thousands, and scientific where that is
 * shorter. */
#include "support/numerals.h"

#include <math.h>
#include <stdlib.h>

#include "support/memory.h"

static const double LEAST_PLAIN = 1e-4;          /* as printf has it */
static const double GROUPED_FROM = 1e4;          /* four digits are read at a glance */
static const double ROUND_SCIENTIFIC_FROM = 1e6; /* 2.5e6 is shorter than 2,500,000 */

/* Slack for the rounding of log10 and of a division: far above an ulp, and below any real digit. */
static const double EXPONENT_SLACK = 1e-12, DIGIT_SLACK = 1e-9;

static const char *magnitude_text(double value) {
    if (value == 0 || !isfinite(value) || (value >= LEAST_PLAIN && value < GROUPED_FROM))
        return wb_sprintf("%.6g", value);
    const int exponent = (int)floor(log10(value) + EXPONENT_SLACK);
    const double leading = value / pow(10, exponent);
    const bool two_digits = fabs(leading * 10 - round(leading * 10)) < DIGIT_SLACK;
    if (value < LEAST_PLAIN || value >= WB_SCIENTIFIC_FROM ||
        (value >= ROUND_SCIENTIFIC_FROM && two_digits))
        return wb_sprintf("%.4ge%d", leading, exponent);
    const long whole = lround(value);
    if (whole < 1000000)
        return wb_sprintf("%ld,%03ld", whole / 1000, whole % 1000);
    return wb_sprintf("%ld,%03ld,%03ld", whole / 1000000, whole / 1000 % 1000, whole % 1000);
}

const char *wb_number_text(double value) {
    return wb_sprintf("%s%s", value < 0 ? "-" : "", magnitude_text(fabs(value)));
}

const char *wb_rough_text(double value) {
    return wb_number_text(wb_rounded(value, 2));
}

double wb_rounded(double value, int digits) {
    return strtod(wb_sprintf("%.*g", digits, value), NULL);
}
