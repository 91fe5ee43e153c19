#include "plots/charts/lettering.h"

#include <math.h>
#include <string.h>
#include <unistr.h>

#include "support/dictionary.h"
#include "support/process.h"
#include "support/progress.h"

/* Below this are Latin, Greek and Cyrillic; above it a letter is taken for a square. */
enum { FIRST_WIDE = 0x530 };

enum { LONGEST_CHARACTER = 4 };

/* Takes one character off `*text`. Bytes that are not UTF-8 give the replacement character. */
static uint32_t next_character(const char **text) {
    ucs4_t character = 0;
    *text += u8_mbtouc(&character, (const uint8_t *)*text, strnlen(*text, LONGEST_CHARACTER));
    return character;
}

/* In hundredths of the size. */
static double advance_of(uint32_t character) {
    static const unsigned char FROM_SPACE[] = {
        32, 41, 46, 84, 64, 96, 78, 32, 40, 40, 50, 84, 32, 37,  32, 34, 64, 64, 64,
        64, 64, 64, 64, 64, 64, 64, 34, 34, 84, 84, 84, 54, 100, 69, 69, 70, 78, 64,
        58, 78, 76, 30, 30, 66, 56, 87, 75, 79, 61, 79, 70, 64,  62, 74, 69, 99, 69,
        62, 69, 40, 64, 40, 84, 50, 50, 62, 64, 55, 64, 62, 36,  64, 64, 28, 28, 58,
        28, 98, 64, 62, 64, 64, 42, 53, 40, 64, 60, 82, 60, 60,  53, 64, 34, 64, 84};
    enum { HARD_SPACE = 0xA0, MICRO = 0xB5, DAGGER = 0x2020, FIRST_EMOJI = 0x1F000 };
    if (character < ' ' || character == HARD_SPACE)
        character = ' ';
    if (character < ' ' + WB_COUNT(FROM_SPACE))
        return FROM_SPACE[character - ' '];
    if (character == MICRO || character == DAGGER)
        return 64;
    return character < FIRST_WIDE ? 84 : character < FIRST_EMOJI ? 100 : 125;
}

double wb_text_extent(const char *text, double size) {
    double hundredths = 0;
    while (*text)
        hundredths += advance_of(next_character(&text));
    return hundredths * size / 100;
}

double wb_widest(const wb_strings *texts, double size) {
    double widest = 0;
    for (size_t i = 0; i < texts->count; i++)
        widest = fmax(widest, wb_text_extent(texts->items[i], size));
    return widest;
}

/* A line has at least one character. A break that would leave it under half full is passed over. */
static const char *end_of_line(const char *text, double size, double width) {
    const char *at = text, *at_space = NULL, *at_mark = NULL;
    for (double used = 0; *at;) {
        const char *next = at;
        if (*at == ' ' && 2 * used > width)
            at_space = at;
        used += advance_of(next_character(&next)) * size / 100;
        if (used > width && at > text)
            return at_space ? at_space : at_mark ? at_mark : at;
        if (strchr(",;:/_-<(@=", *at) && *next != ':' && 2 * used > width)
            at_mark = next;
        at = next;
    }
    return at;
}

wb_strings wb_wrap(const char *text, double size, double width) {
    wb_strings lines = {0};
    while (*text) {
        const char *end = end_of_line(text, size, width);
        WB_APPEND(lines, wb_sprintf("%.*s", (int)(end - text), text));
        text = end + strspn(end, " ");
    }
    return lines;
}

const char *wb_abridged(const char *text, size_t longest) {
    const size_t count = wb_text_width(text), head = (longest - 1) / 2;
    if (count <= longest)
        return text;
    const char *cut = text, *rest = text;
    for (size_t i = 0; i < count - (longest - 1 - head) && *rest; i++) {
        cut = i == head ? rest : cut;
        next_character(&rest);
    }
    return wb_sprintf("%.*s…%s", (int)(cut - text), text, rest);
}

/* For a character that no font here has, gnuplot's PNG and PDF get a box larger than the chart. */
static bool has_glyph(uint32_t character) {
    enum { DAGGER = 0x2020, ELLIPSIS = 0x2026, ALMOST_EQUAL = 0x2248, MOST_ASKED = 200 };
    static wb_dictionary asked;
    static bool found[MOST_ASKED + 1];
    if (character < FIRST_WIDE || character == DAGGER || character == ELLIPSIS ||
        character == ALMOST_EQUAL)
        return true;
    const char *pattern = wb_sprintf(":charset=%x", character);
    const size_t place = wb_dictionary_find(&asked, pattern);
    wb_error unused;
    if (place == asked.words.count && place < MOST_ASKED)
        found[wb_dictionary_add(&asked, pattern)] =
            wb_run_tool(&(wb_launch){.argv = (const char *[]){"fc-list", "--quiet", pattern, NULL}},
                        60, NULL, &unused) == WB_OK;
    return found[place];
}

/* In single quotes nothing is special to the parser but the quote and the end of the line. The
 * terminals read backslashes, and the SVG one copies "&#x" and "]]>" into its XML as they are; an
 * invisible word joiner breaks those up. */
const char *wb_gnuplot_text(const char *text) {
    wb_buffer out = {0};
    wb_buffer_add(&out, "'", 1);
    while (*text) {
        const char *start = text;
        const uint32_t character = next_character(&text);
        if (*start == '\'' || *start == '\\')
            wb_buffer_printf(&out, "%s", *start == '\'' ? "’" : "∖");
        else if (strncmp(start, "&#x", 3) == 0 || strncmp(start, "]]>", 3) == 0)
            wb_buffer_printf(&out, "%c\u2060", *start);
        else if (character < ' ' || (character >= 0x7F && character < 0xA0) ||
                 (character | 1) == 0xFFFF)
            wb_buffer_add(&out, " ", 1);
        else
            wb_buffer_printf(&out, has_glyph(character) ? "%.*s" : "'.no_glyph('%.*s').'",
                             (int)(text - start), start);
    }
    wb_buffer_add(&out, "'", 1);
    return wb_buffer_keep(&out);
}
