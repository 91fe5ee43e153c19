/* Numbers are plain while they are short, then grouped in thousands, and scientific where that is
 * shorter. Assignments stay lists until they are printed, so no value is ever parsed out of a
 * label, and a family's name may hold spaces, digits and equals signs. */
#include "plots/analysis/notation.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/number.h"

static const double LEAST_PLAIN = 1e-4;          /* as printf has it */
static const double GROUPED_FROM = 1e4;          /* four digits are read at a glance */
static const double ROUND_SCIENTIFIC_FROM = 1e6; /* 2.5e6 is shorter than 2,500,000 */
static const double SCIENTIFIC_FROM = 1e9;       /* thirteen characters crowd an axis */

/* Slack for the rounding of log10 and of a division: far above an ulp, and below any real digit. */
static const double EXPONENT_SLACK = 1e-12, DIGIT_SLACK = 1e-9;

static const char *magnitude_text(double value) {
    if (value == 0 || !isfinite(value) || (value >= LEAST_PLAIN && value < GROUPED_FROM))
        return wb_sprintf("%.6g", value);
    const int exponent = (int)floor(log10(value) + EXPONENT_SLACK);
    const double leading = value / pow(10, exponent);
    const bool two_digits = fabs(leading * 10 - round(leading * 10)) < DIGIT_SLACK;
    if (value < LEAST_PLAIN || value >= SCIENTIFIC_FROM ||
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
    return wb_number_text(strtod(wb_sprintf("%.2g", value), NULL));
}

const char *wb_list_text(const wb_strings *words) {
    enum { MOST_NAMED = 5 };
    const size_t named = words->count > MOST_NAMED ? MOST_NAMED - 1 : words->count;
    wb_buffer out = {0};
    for (size_t i = 0; i < named; i++)
        wb_buffer_printf(&out, "%s%s",
                         i == 0                 ? ""
                         : i + 1 < words->count ? ", "
                                                : " and ",
                         words->items[i]);
    if (named < words->count)
        wb_buffer_printf(&out, " and %zu more", words->count - named);
    return wb_buffer_keep(&out);
}

static const char *shortened(const char *value) {
    const bool negative = *value == '-';
    const char *digits = value + negative;
    uint64_t number = 0;
    if (digits[strspn(digits, "0123456789")] || wb_parse_integer(digits, &number) != WB_NUMBER_OK)
        return value;
    return wb_sprintf("%s%s", negative ? "-" : "", wb_integer_label(number).text);
}

const char *wb_value_text(const char *number) {
    const double value = strtod(number, NULL);
    return fabs(value) < SCIENTIFIC_FROM ? wb_number_text(value) : shortened(number);
}

static const char *joined(wb_assignments assignments, bool shorten) {
    wb_buffer out = {0};
    for (size_t i = 0; i < assignments.count; i++) {
        const wb_assignment *each = &assignments.items[i];
        wb_buffer_printf(&out, "%s%s=%s", i ? " " : "", each->name,
                         shorten && !each->verbatim ? shortened(each->value) : each->value);
    }
    return wb_buffer_keep(&out);
}

const char *wb_exact_text(wb_assignments assignments) {
    return joined(assignments, false);
}

const char *wb_readable_text(wb_assignments assignments) {
    return joined(assignments, true);
}
