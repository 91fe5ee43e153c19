/* Files and folders. Every failure names the path and the cause. */
#pragma once

#include <jansson.h>

#include "core/error.h"
#include "support/memory.h"

/* Appends the file to `contents`. A file that cannot be read is bad input. */
wb_status wb_read_file(const char *path, wb_buffer *contents, wb_error *error);

/* Replaces the file in one step, so it is never seen half written. */
wb_status wb_write_file(const char *path, const char *bytes, size_t length, wb_error *error);

/* Appends all or nothing, and waits for the disk. `size` gets the file's new size. */
wb_status wb_append_file(const char *path, const wb_buffer *contents, size_t *size,
                         wb_error *error);

/* The value lasts until the program ends. */
wb_status wb_read_json(const char *path, json_t **value, wb_error *error);
wb_status wb_write_json(const char *path, const json_t *value, wb_error *error);
json_t *wb_keep_json(json_t *value);

/* A JSON string in which bytes that are not UTF-8 have become '?'. */
json_t *wb_json_text(const char *text);

/* The string at `key`, or "". */
const char *wb_json_get(const json_t *object, const char *key);

/* With its parents. */
wb_status wb_make_folder(const char *path, wb_error *error);

/* Removes a file, or a folder with all in it. */
void wb_remove_tree(const char *path);

/* Folds the bytes of a file, or of text, into a fingerprint. */
uint64_t wb_hash_file(uint64_t hash, const char *path);
uint64_t wb_hash_text(uint64_t hash, const char *text);

/* Both carry on after an interruption, and are false at an error or the end. */
bool wb_write_all(int fd, const void *bytes, size_t length);
bool wb_read_all(int fd, void *bytes, size_t length);
