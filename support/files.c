#include "support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

bool wb_write_all(int fd, const void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        const ssize_t count = write(fd, (const char *)bytes + done, length - done);
        if (count < 0 && errno != EINTR)
            return false;
        done += (size_t)WB_MAX(count, 0);
    }
    return true;
}

bool wb_read_all(int fd, void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        const ssize_t count = read(fd, (char *)bytes + done, length - done);
        if (count == 0 || (count < 0 && errno != EINTR))
            return false;
        done += (size_t)WB_MAX(count, 0);
    }
    return true;
}

wb_status wb_read_file(const char *path, wb_buffer *contents, wb_error *error) {
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    char block[1 << 14];
    ssize_t count = -1;
    while (fd >= 0 && (count = read(fd, block, sizeof block)) > 0)
        wb_buffer_add(contents, block, (size_t)count);
    const int cause = errno;
    if (fd >= 0)
        close(fd);
    return count == 0 ? WB_OK
                      : WB_FAIL(error, WB_BAD_INPUT, "cannot read %s: %s", path, strerror(cause));
}

static wb_status cannot_write(const char *path, wb_error *error) {
    return WB_FAIL(error, WB_UNABLE, "cannot write %s: %s", path, strerror(errno));
}

wb_status wb_write_file(const char *path, const char *bytes, size_t length, wb_error *error) {
    const char *partial = wb_sprintf("%s.partial", path);
    const int fd = open(partial, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (fd < 0)
        return cannot_write(path, error);
    wb_status status = wb_write_all(fd, bytes, length) ? WB_OK : cannot_write(path, error);
    if ((close(fd) != 0 && status == WB_OK) || (status == WB_OK && rename(partial, path) != 0))
        status = cannot_write(path, error);
    if (status != WB_OK)
        unlink(partial);
    return status;
}

wb_status wb_append_file(const char *path, const wb_buffer *contents, size_t *size,
                         wb_error *error) {
    const int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (fd < 0)
        return cannot_write(path, error);
    const off_t before = lseek(fd, 0, SEEK_END);
    wb_status status = WB_OK;
    if (before < 0 || !wb_write_all(fd, contents->bytes, contents->length) || fdatasync(fd) != 0) {
        status = cannot_write(path, error);
        if (ftruncate(fd, before) != 0)
            wb_error_append(error, "; its last line may be cut short");
    }
    close(fd);
    *size = (size_t)before + contents->length;
    return status;
}

json_t *wb_keep_json(json_t *value) {
    return *(json_t **)wb_keep(1, sizeof(json_t *)) = value;
}

wb_status wb_read_json(const char *path, json_t **value, wb_error *error) {
    wb_buffer contents = {0};
    const wb_status status = wb_read_file(path, &contents, error);
    const char *text = wb_buffer_keep(&contents);
    WB_TRY(status);
    json_error_t problem;
    *value =
        wb_keep_json(json_loads(text + (strncmp(text, "\xEF\xBB\xBF", 3) ? 0 : 3), 0, &problem));
    return *value
               ? WB_OK
               : WB_FAIL(error, WB_BAD_INPUT, "%s, line %d: %s", path, problem.line, problem.text);
}

wb_status wb_write_json(const char *path, const json_t *value, wb_error *error) {
    char *text = json_dumps(value, JSON_INDENT(2));
    if (!text)
        return cannot_write(path, error);
    const size_t length = strlen(text);
    text[length] = '\n';
    const wb_status status = wb_write_file(path, text, length + 1, error);
    free(text);
    return status;
}

json_t *wb_json_text(const char *text) {
    json_t *string = json_string(text);
    if (string)
        return string;
    char *ascii = wb_sprintf("%s", text);
    for (char *at = ascii; *at; at++)
        if ((unsigned char)*at >= 0x80)
            *at = '?';
    return json_string(ascii);
}

const char *wb_json_get(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

wb_status wb_make_folder(const char *path, wb_error *error) {
    char *prefix = wb_sprintf("%s/", path);
    for (char *slash = prefix; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        struct stat found;
        if (mkdir(prefix, 0777) != 0 &&
            !(errno == EEXIST && stat(prefix, &found) == 0 && S_ISDIR(found.st_mode)))
            return WB_FAIL(error, WB_UNABLE, "cannot make the folder %s: %s", prefix,
                           strerror(errno));
    }
    return WB_OK;
}

static int remove_entry(const char *path, const struct stat *details, int kind, struct FTW *place) {
    (void)details, (void)kind, (void)place;
    remove(path);
    return 0;
}

void wb_remove_tree(const char *path) {
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length) {
    return crc32_z(hash >> 32, bytes, length) << 32 | adler32_z(hash & UINT32_MAX, bytes, length);
}

uint64_t wb_hash_text(uint64_t hash, const char *text) {
    return hash_bytes(hash, text, strlen(text) + 1);
}

uint64_t wb_hash_file(uint64_t hash, const char *path) {
    const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    char block[1 << 16];
    for (ssize_t count; fd >= 0 && (count = read(fd, block, sizeof block)) > 0;)
        hash = hash_bytes(hash, block, (size_t)count);
    if (fd >= 0)
        close(fd);
    return hash;
}
