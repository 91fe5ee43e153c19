#include "bench/problems/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench/worker/protocol.h"
#include "support/dictionary.h"
#include "support/files.h"

typedef struct {
    wb_dictionary files;
    size_t met; /* with those that were listed already */
    wb_strings passed_over;
    wb_error *error;
} listing;

static wb_status cannot_read(const char *path, wb_error *error) {
    return WB_FAIL(error, WB_BAD_INPUT, "--files: cannot read %s: %s", path, strerror(errno));
}

/* So that `diff` matches the files of ./data/ with those of data. */
static const char *tidied(const char *path) {
    wb_buffer out = {0};
    for (const char *at = path; *at; at++) {
        const bool starts_part = at == path || at[-1] == '/';
        if (starts_part && wb_starts_with(at, "./"))
            at++;
        else if (*at != '/' || at == path || !starts_part)
            wb_buffer_add(&out, at, 1);
    }
    return wb_buffer_keep(&out);
}

static wb_status add_file(listing *l, const char *path) {
    if (access(path, R_OK) != 0)
        return cannot_read(path, l->error);
    wb_dictionary_add(&l->files, tidied(path));
    l->met++;
    if (l->files.words.count > WB_MOST_FILES)
        return WB_FAIL(l->error, WB_BAD_INPUT,
                       "--files names over %d files; choose a smaller folder", WB_MOST_FILES);
    return WB_OK;
}

static int by_bytes(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

// NOLINTNEXTLINE(misc-no-recursion): once for each level of folders
static wb_status add_folder(listing *l, const char *folder) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, by_bytes);
    wb_status status = count < 0 ? cannot_read(folder, l->error) : WB_OK;
    for (int i = 0; i < count; free(entries[i++])) {
        const char *name = entries[i]->d_name, *path = wb_sprintf("%s/%s", folder, name);
        struct stat found;
        if (status != WB_OK || strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
            continue;
        if (*name != '.' && lstat(path, &found) == 0 && S_ISDIR(found.st_mode))
            status = add_folder(l, path);
        else if (*name != '.' && stat(path, &found) == 0 && S_ISREG(found.st_mode))
            status = add_file(l, path);
        else
            WB_APPEND(l->passed_over, tidied(path));
    }
    free(entries);
    return status;
}

wb_status wb_list_files(const wb_strings *paths, wb_strings *files, wb_error *error) {
    listing l = {.error = error};
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        const size_t before = l.met;
        struct stat found;
        if (stat(path, &found) != 0)
            return cannot_read(path, error);
        if (!S_ISDIR(found.st_mode) && !S_ISREG(found.st_mode))
            return WB_FAIL(
                error, WB_BAD_INPUT,
                "--files: %s is neither a regular file nor a folder; save its bytes in a file",
                path);
        WB_TRY(S_ISDIR(found.st_mode) ? add_folder(&l, path) : add_file(&l, path));
        if (l.met == before)
            return WB_FAIL(error, WB_BAD_INPUT, "--files: the folder %s has no file%s", path,
                           l.passed_over.count > 0 ? ", apart from hidden or special ones" : "");
    }
    if (l.passed_over.count > 0)
        fprintf(stderr,
                "note: --files leaves out what is hidden or no regular file, unless it is named: "
                "%s%s\n",
                l.passed_over.items[0],
                l.passed_over.count > 1 ? wb_sprintf(" and %zu more", l.passed_over.count - 1)
                                        : "");
    *files = l.files.words;
    return WB_OK;
}

wb_status wb_instance_of_file(const char *path, walkbench_type type, size_t memory_limit,
                              wb_instance *instance, wb_error *error) {
    struct stat found;
    if (stat(path, &found) != 0)
        return cannot_read(path, error);
    const size_t bytes = (size_t)found.st_size;
    void *data = bytes <= wb_allowance(memory_limit) ? wb_array_room(type, bytes) : NULL;
    if (!data)
        return WB_FAIL(error, WB_UNABLE, "%s takes %s, and the memory limit is %s", path,
                       wb_bytes_label((double)bytes).text,
                       wb_bytes_label((double)memory_limit).text);
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    wb_status status = file < 0 ? cannot_read(path, error) : WB_OK;
    if (status == WB_OK && (!wb_read_all(file, data, bytes) || wb_read_all(file, &(char){0}, 1)))
        status = WB_FAIL(
            error, WB_BAD_INPUT,
            "--files: %s does not hold the %zu bytes that its size says; it may be changing", path,
            bytes);
    if (file >= 0)
        close(file);
    if (status == WB_OK)
        *instance = (wb_instance){.array_count = 1,
                                  .arrays = {{data, bytes, type}},
                                  .work = (double)bytes,
                                  .work_unit = "byte"};
    else
        free(data);
    return status;
}
