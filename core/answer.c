#include "core/answer.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/number.h"
#include "core/params.h"

enum { FLOAT_BITS = 128, SHORT_TEXT = 64 };

void wb_answer_init(wb_answer *answer) {
    *answer = (wb_answer){.kind = WB_RESIDUE};
    mpq_init(answer->exact);
}

void wb_answer_clear(wb_answer *answer) {
    mpq_clear(answer->exact);
    free((void *)answer->items.data);
}

bool wb_answer_is_zero(const wb_answer *answer) {
    if (answer->labelled)
        return strspn(answer->items.data, "0.,[]{}\"") == strlen(answer->items.data) ||
               wb_lists_word("None null False false", answer->items.data);
    if (answer->verbatim)
        return strspn(answer->items.data, "0. \t\r\n") == answer->items.count;
    if (answer->kind == WB_ITEMS) {
        const char *bytes = answer->items.data;
        const size_t count = wb_array_bytes(answer->items);
        return count == 0 || (bytes[0] == 0 && memcmp(bytes, bytes + 1, count - 1) == 0);
    }
    if (answer->kind == WB_PROBABILITY)
        return answer->probability.mantissa == 0;
    return answer->kind == WB_RESIDUE ? answer->residue == 0 : mpq_sgn(answer->exact) == 0;
}

static wb_scaled normalised(wb_scaled value) {
    int shift = 0;
    value.mantissa = frexp(value.mantissa, &shift);
    value.exponent = value.mantissa == 0 ? 0 : value.exponent + shift;
    return value;
}

static bool probabilities_agree(wb_scaled a, wb_scaled b, double tolerance) {
    if (a.exponent != b.exponent) {
        a = normalised(a);
        b = normalised(b);
        if (llabs(a.exponent - b.exponent) > 64)
            return false;
        a.mantissa = ldexp(a.mantissa, (int)(a.exponent - b.exponent));
    }
    return fabs(a.mantissa - b.mantissa) <= tolerance * WB_MIN(a.mantissa, b.mantissa);
}

bool wb_answers_agree(const wb_answer *a, const wb_answer *b, double tolerance) {
    if (a->kind != b->kind)
        return false;
    if (a->kind == WB_ITEMS)
        return wb_arrays_identical(a->items, b->items);
    if (a->kind == WB_PROBABILITY)
        return probabilities_agree(a->probability, b->probability, tolerance);
    return a->kind == WB_RESIDUE ? a->residue == b->residue : mpq_equal(a->exact, b->exact);
}

static void write_probability(char *text, wb_scaled value) {
    value = normalised(value);
    if (value.exponent >= DBL_MIN_EXP || !isfinite(value.mantissa)) {
        const int exponent = (int)WB_MAX(WB_MIN(value.exponent, DBL_MAX_EXP + 1), DBL_MIN_EXP);
        snprintf(text, SHORT_TEXT, "%.15g", ldexp(value.mantissa, exponent));
        return;
    }
    mpf_t tiny;
    mpf_init2(tiny, FLOAT_BITS);
    mpf_set_d(tiny, value.mantissa);
    mpf_div_2exp(tiny, tiny, (mp_bitcnt_t)-value.exponent);
    gmp_snprintf(text, SHORT_TEXT, "%.15Fg", tiny);
    mpf_clear(tiny);
}

static char *array_text(wb_array array) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    if (out) {
        wb_array_print(out, array);
        fclose(out);
    }
    return text;
}

char *wb_answer_text(const wb_answer *answer) {
    if (answer->verbatim || answer->labelled)
        return strdup(answer->items.data);
    if (answer->kind == WB_ITEMS)
        return answer->single ? strdup(wb_item_label(answer->items, 0).text)
                              : array_text(answer->items);
    if (answer->kind == WB_EXACT) {
        char *text = malloc(mpz_sizeinbase(mpq_numref(answer->exact), 10) +
                            mpz_sizeinbase(mpq_denref(answer->exact), 10) + 3);
        if (text)
            mpq_get_str(text, 10, answer->exact);
        return text;
    }
    char text[SHORT_TEXT];
    if (answer->kind == WB_RESIDUE)
        snprintf(text, sizeof text, "%" PRIu64, answer->residue);
    else
        write_probability(text, answer->probability);
    return strdup(text);
}

bool wb_answer_print(FILE *out, const wb_answer *answer) {
    /* An array's text may not fit in memory. */
    if (answer->kind == WB_ITEMS && !answer->single && !answer->verbatim && !answer->labelled) {
        wb_array_print(out, answer->items);
    } else {
        char *text = wb_answer_text(answer);
        if (!text)
            return false;
        fputs(text, out);
        free(text);
    }
    fputc('\n', out);
    return true;
}

/* Only the items that are shown are turned into text. */
static wb_answer_label label_long_array(wb_array array) {
    const size_t shown = WB_MIN(array.type == WALKBENCH_CHAR ? 20U : 3U, array.count / 2);
    const char *last = (const char *)array.data + (array.count - shown) * wb_types[array.type].size;
    char *head = array_text((wb_array){array.data, shown, array.type}),
         *tail = array_text((wb_array){last, shown, array.type});
    wb_answer_label label = {"?"};
    if (head && tail)
        snprintf(label.text, sizeof label.text, "%.*s%s%s (%zu items)", (int)strlen(head) - 1, head,
                 array.type == WALKBENCH_CHAR ? "..." : ",...,", tail + 1, array.count);
    free(head);
    free(tail);
    return label;
}

/* Any other output of a program is labelled as text is, in quotes and with escapes. */
static bool is_one_plain_line(const wb_answer *answer) {
    const unsigned char *text = answer->items.data;
    bool plain = answer->verbatim && answer->items.count > 0;
    for (size_t i = 0; plain && i < answer->items.count; i++)
        plain = text[i] >= ' ' && text[i] <= '~';
    return plain;
}

/* In ASCII, since it may be cut anywhere, and a solver in C++ may return any bytes. */
static wb_answer_label shorten_label(const unsigned char *text, size_t longest) {
    const size_t length = strlen((const char *)text), most = WB_MIN(longest, (size_t)1000),
                 end = WB_MIN(most / 3, (size_t)40);
    wb_answer_label label = {""};
    size_t used = 0;
    for (size_t i = 0; i < length && used + sizeof "...\\xFF" < sizeof label.text; i++) {
        if (length > most && i == end) {
            used += (size_t)sprintf(label.text + used, "...");
            i = length - end;
        }
        used += (size_t)sprintf(label.text + used,
                                text[i] >= ' ' && text[i] <= '~' ? "%c" : "\\x%02X", text[i]);
    }
    return label;
}

wb_answer_label wb_label_answer(const wb_answer *answer, size_t longest) {
    enum { END = 20 };
    if (answer->labelled)
        return shorten_label(answer->items.data, longest);
    const bool array = answer->kind == WB_ITEMS && !is_one_plain_line(answer);
    if (array && answer->items.count > longest)
        return label_long_array(answer->items);
    wb_answer_label label = {"?"};
    char *text = array && answer->verbatim ? array_text(answer->items) : wb_answer_text(answer);
    const size_t length = text ? strlen(text) : 0;
    if (length > longest && array)
        label = label_long_array(answer->items);
    else if (length > longest)
        snprintf(label.text, sizeof label.text, "%.*s...%s (%zu characters)", END, text,
                 text + length - END, length);
    else if (text)
        snprintf(label.text, sizeof label.text, "%s", text);
    free(text);
    return label;
}

static bool parse_probability(const char *text, wb_scaled *probability) {
    mpf_t value;
    mpf_init2(value, FLOAT_BITS);
    const bool read = mpf_set_str(value, text, 10) == 0;
    long exponent = 0;
    probability->mantissa = mpf_get_d_2exp(&exponent, value);
    probability->exponent = exponent;
    mpf_clear(value);
    return read;
}

static bool parse_word(wb_answer *answer, wb_answer_kind kind, const char *text) {
    if (kind == WB_PROBABILITY)
        return parse_probability(text, &answer->probability);
    if (kind == WB_RESIDUE && !strchr(text, '-') &&
        wb_parse_integer(text, &answer->residue) == WB_NUMBER_OK)
        return true;
    answer->kind = WB_EXACT;
    if (mpq_set_str(answer->exact, text, 10) != 0 || mpz_sgn(mpq_denref(answer->exact)) == 0)
        return false;
    mpq_canonicalize(answer->exact);
    return true;
}

bool wb_answer_parse(wb_answer *answer, wb_answer_kind kind, const char *text) {
    static const char SPACES[] = " \t\r\n";
    static const char *const ALPHABETS[] = {[WB_RESIDUE] = "0123456789-",
                                            [WB_PROBABILITY] = "0123456789.eE+-",
                                            [WB_EXACT] = "0123456789/-",
                                            [WB_ITEMS] = ""};
    answer->kind = kind;
    text += strspn(text, SPACES);
    const size_t length = strspn(text, ALPHABETS[kind]);
    char *word = strndup(text, length);
    const bool parsed =
        word && !text[length + strspn(text + length, SPACES)] && parse_word(answer, kind, word);
    free(word);
    return parsed;
}
