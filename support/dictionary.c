#include "support/dictionary.h"

size_t wb_dictionary_find(const wb_dictionary *dictionary, const char *word) {
    const json_t *place = dictionary->places ? json_object_get(*dictionary->places, word) : NULL;
    return place ? (size_t)json_integer_value(place) : dictionary->words.count;
}

size_t wb_dictionary_add(wb_dictionary *dictionary, const char *word) {
    const size_t place = wb_dictionary_find(dictionary, word);
    if (place < dictionary->words.count)
        return place;
    if (!dictionary->places)
        *(dictionary->places = wb_keep(1, sizeof(json_t *))) = json_object();
    json_object_set_new_nocheck(*dictionary->places, word, json_integer((json_int_t)place));
    WB_APPEND(dictionary->words, word);
    return place;
}

void wb_dictionary_close(wb_dictionary *dictionary) {
    if (dictionary->places)
        json_decref(*dictionary->places);
    dictionary->places = NULL;
}
