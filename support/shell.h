/* Words as a shell quotes them. */
#pragma once

#include "core/error.h"
#include "support/memory.h"

/* Appends `word`, after a space unless it is the first, so that sh and hyperfine read it back as it
 * is. */
void wb_shell_add(wb_buffer *command, const char *word);

char *wb_shell_quote(const char *word);
char *wb_shell_join(const wb_strings *words);

/* Appends the words of `line`. Quotes and backslashes work as in sh, and a word that starts with #
 * begins a comment. Nothing is expanded. */
wb_status wb_shell_split(const char *line, wb_strings *words, wb_error *error);
