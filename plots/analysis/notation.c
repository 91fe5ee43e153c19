/* Assignments stay lists until they are printed, so no value is ever parsed out of a
 * label, and a family's name may hold spaces, digits and equals signs. */
#include "plots/analysis/notation.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/number.h"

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
    return fabs(value) < WB_SCIENTIFIC_FROM ? wb_number_text(value) : shortened(number);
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
