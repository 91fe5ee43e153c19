/* The line of a program's messages that tells why it failed. */
#pragma once

#include "core/error.h"

/* Appends that line, after a colon, if there is one. */
void wb_add_last_words(wb_error *note, const char *messages);
