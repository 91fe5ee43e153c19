/* Words in the order of their first coming, each found in constant time. */
#pragma once

#include "support/json.h"

/* Starts as {0}, and lasts until the program ends. So must its words, unless it is closed. */
typedef struct {
    wb_strings words;
    json_t **places; /* in kept memory, so that an open one is no leak */
} wb_dictionary;

/* The place of `word`, or the count of words if it is absent. */
size_t wb_dictionary_find(const wb_dictionary *dictionary, const char *word);

/* Appends `word` unless it is there, and returns its place. */
size_t wb_dictionary_add(wb_dictionary *dictionary, const char *word);

/* Frees what finds the words, which is far larger than they are. Only `words` can be used then. */
void wb_dictionary_close(wb_dictionary *dictionary);
