#include "support/shell.h"

#include <ctype.h>
#include <string.h>

void wb_shell_add(wb_buffer *command, const char *word) {
    bool plain = *word != '\0';
    for (const char *at = word; *at; at++)
        plain &= isalnum((unsigned char)*at) || strchr("_-+=.,:/%@", *at);
    wb_buffer_printf(command, "%s%s", command->length ? " " : "", plain ? word : "'");
    for (const char *at = word; !plain && *at; at++)
        wb_buffer_add(command, *at == '\'' ? "'\\''" : at, *at == '\'' ? 4 : 1);
    wb_buffer_add(command, "'", !plain);
}

char *wb_shell_quote(const char *word) {
    return wb_shell_join(&(wb_strings){&word, 1});
}

char *wb_shell_join(const wb_strings *words) {
    wb_buffer command = {0};
    for (size_t i = 0; i < words->count; i++)
        wb_shell_add(&command, words->items[i]);
    return wb_buffer_keep(&command);
}

wb_status wb_shell_split(const char *line, wb_strings *words, wb_error *error) {
    for (const char *at = line; *(at += strspn(at, " \t\r\n\f\v")) && *at != '#';) {
        wb_buffer word = {0};
        char quote = '\0';
        for (; *at && (quote || !isspace((unsigned char)*at)); at++) {
            if (*at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\$`", at[1]))))
                wb_buffer_add(&word, ++at, 1);
            else if (*at == quote)
                quote = '\0';
            else if (!quote && (*at == '\'' || *at == '"'))
                quote = *at;
            else
                wb_buffer_add(&word, at, 1);
        }
        WB_APPEND(*words, wb_buffer_keep(&word));
        if (quote)
            return WB_FAIL(error, WB_BAD_INPUT, "a quote (%c) is not closed", quote);
    }
    return WB_OK;
}
