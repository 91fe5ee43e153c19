#include "support/folder_format.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

wb_status wb_manifest_load(const char *folder, json_t **manifest, wb_error *error) {
    const char *path = wb_sprintf("%s/run.json", folder);
    WB_TRY(wb_read_json(path, manifest, error));
    const json_int_t format = json_integer_value(json_object_get(*manifest, "format"));
    if (format > WB_FOLDER_FORMAT)
        return WB_FAIL(error, WB_BAD_INPUT,
                       "%s has format %lld; this walkbench reads up to %d, so update it", path,
                       format, WB_FOLDER_FORMAT);
    if (format < 1 || !json_is_array(json_object_get(*manifest, "sweeps")))
        return WB_FAIL(error, WB_BAD_INPUT, "%s is not from walkbench: it lacks format or sweeps",
                       path);
    return WB_OK;
}

wb_status wb_folder_lock(const char *folder, wb_error *error) {
    WB_TRY(wb_make_folder(folder, error));
    const int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0)
        return WB_FAIL(error, WB_UNABLE, "cannot open %s: %s", folder, strerror(errno));
    /* Some network file systems have no locks; only a held lock is a reason to stop. */
    if (flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return WB_FAIL(error, WB_UNABLE, "another walkbench is writing to %s", folder);
    return WB_OK;
}

static bool is_empty(const char *folder) {
    DIR *listing = opendir(folder);
    bool empty = listing != NULL;
    for (const struct dirent *entry; empty && (entry = readdir(listing));)
        empty = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0;
    if (listing)
        closedir(listing);
    return empty;
}

wb_status wb_folder_clear(const char *folder, bool overwrite, const char *advice, wb_error *error) {
    static const char *const own[] = {"progress.json",  "results.csv", "samples.csv", "fits.csv",
                                      "crossovers.csv", "report.html", "charts",      "run.json"};
    if (is_empty(folder))
        return WB_OK;
    if (access(wb_sprintf("%s/run.json", folder), F_OK) != 0)
        return WB_FAIL(error, WB_UNABLE,
                       "%s is not empty, and is no results folder; choose another --out", folder);
    if (!overwrite)
        return WB_FAIL(error, WB_UNABLE,
                       "%s already holds results; choose another --out, or give %s", folder,
                       advice);
    for (size_t i = 0; i < WB_COUNT(own); i++)
        wb_remove_tree(wb_sprintf("%s/%s", folder, own[i]));
    return WB_OK;
}
