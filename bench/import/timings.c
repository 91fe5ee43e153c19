#include "bench/import/timings.h"

#include <string.h>

#include "support/csv.h"

wb_timing *wb_add_timing(wb_timings *timings) {
    const size_t count = timings->items.count++;
    if (!(count & (count - 1))) /* the room is the next power of two */
        timings->items.items = wb_resize(timings->items.items, 2 * count + 1, sizeof(wb_timing));
    timings->items.items[count] = (wb_timing){.threads = 1,
                                              .file = timings->files.count - 1,
                                              .settings = "",
                                              .outcome = WB_UNVERIFIED,
                                              .note = ""};
    return &timings->items.items[count];
}

const char *wb_timing_value(const wb_timing *timing, const char *name) {
    for (size_t i = 0; i < timing->arguments.count; i++)
        if (strcmp(timing->arguments.items[i].name, name) == 0)
            return timing->arguments.items[i].value;
    return "";
}

const char *wb_tidy_name(const char *text) {
    char *name = wb_sprintf("%s", text);
    size_t length = 0;
    for (size_t i = 0; name[i]; i++) {
        if ((unsigned char)name[i] < ' ' || name[i] == 0x7F)
            name[i] = ' ';
        length = name[i] != ' ' ? i + 1 : length;
    }
    name[length] = '\0';
    return length > 0 ? name + strspn(name, " ") : "(empty)";
}

bool wb_is_numeral(const char *text) {
    double unused = 0;
    return wb_csv_parse_number(&(wb_csv){.separator = ','}, text, &unused);
}
