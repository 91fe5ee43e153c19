#include "formats/programs/unpack/unpack.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "formats/input/filter.h"
#include "formats/programs/unpack/members.h"

enum { MOST_MEMBERS = 1000 };

static wb_status damaged(struct archive *a, wb_error *error) {
    const char *why = archive_error_string(a);
    return WB_FAIL(error, archive_errno(a) == ENOMEM ? WB_UNABLE : WB_BAD_INPUT,
                   "the packed data is damaged, truncated or encrypted (%s)",
                   why ? why : "it ends too soon");
}

/* In a file that is large enough for its limit to follow from its size, the limit on expansion
 * holds for each stretch too. A large bomb is then refused within about a second, even at bzip2's
 * speed. */
static wb_status copy_data(struct archive *a, size_t length, FILE *out, wb_error *error) {
    enum { STRETCH = 48 << 20 };
    const bool large = length > WB_ALWAYS_UNPACKED / WB_MOST_EXPANSION;
    char block[1 << 16];
    la_ssize_t count = 0;
    for (la_int64_t excess = 0, packed = archive_filter_bytes(a, -1);
         (count = archive_read_data(a, block, sizeof block)) > 0;) {
        const la_int64_t more = archive_filter_bytes(a, -1) - packed;
        packed += more;
        excess = WB_MAX(excess + count - WB_MAX(more, 0) * WB_MOST_EXPANSION, 0);
        if (large && excess > STRETCH)
            return WB_FAIL(error, WB_FILTER_REFUSED,
                           "it is too large: the limit is %d MiB for data that unpacks to over %d "
                           "times its size; unpack it yourself if it is sound",
                           STRETCH >> 20, WB_MOST_EXPANSION);
        if (fwrite(block, 1, (size_t)count, out) != (size_t)count)
            return WB_FAIL(error, WB_UNABLE, "no room for the unpacked data");
    }
    return count == 0 ? WB_OK : damaged(a, error);
}

static wb_status copy_stream(struct archive *a, const char *packed, size_t length, FILE *out,
                             wb_error *error) {
    enum { MOST_FILTERS = 5 }; /* it counts the bytes themselves as one */
    struct archive_entry *entry = NULL;
    if (archive_read_open_memory(a, packed, length) != ARCHIVE_OK)
        return damaged(a, error);
    if (archive_filter_count(a) > MOST_FILTERS)
        return WB_FAIL(error, WB_BAD_INPUT, "it is packed more than 4 times over");
    const int found = archive_read_next_header(a, &entry);
    if (found != ARCHIVE_OK && found != ARCHIVE_EOF)
        return damaged(a, error);
    if (found == ARCHIVE_OK)
        WB_TRY(copy_data(a, length, out, error));
    /* bzip2's filter takes a later stream with a damaged header for the end. */
    if (archive_filter_count(a) < 2 || archive_filter_bytes(a, -1) != (la_int64_t)length)
        return WB_FAIL(error, WB_BAD_INPUT, "the packed data is damaged from byte %lld on",
                       archive_filter_count(a) < 2 ? 0 : (long long)archive_filter_bytes(a, -1));
    return WB_OK;
}

wb_status wb_unpack_stream(const char *packed, size_t length, FILE *out, wb_error *error) {
    struct archive *a = archive_read_new();
    archive_read_support_filter_xz(a);
    archive_read_support_filter_bzip2(a);
    archive_read_support_filter_zstd(a);
    archive_read_support_format_raw(a);
    archive_read_support_format_empty(a);
    const wb_status status = copy_stream(a, packed, length, out, error);
    archive_read_free(a);
    return status;
}

static struct archive *new_archive_reader(void) {
    struct archive *a = archive_read_new();
    archive_read_support_format_zip(a);
    archive_read_support_format_tar(a);
    return a;
}

static wb_status list_members(struct archive *a, wb_member *members, size_t *count,
                              wb_error *error) {
    struct archive_entry *entry = NULL;
    for (int found = 0; (found = archive_read_next_header(a, &entry)) != ARCHIVE_EOF; ++*count) {
        if (found != ARCHIVE_OK)
            return damaged(a, error);
        if (*count == MOST_MEMBERS)
            return WB_FAIL(error, WB_BAD_INPUT, "the archive has over %d members; unpack it first",
                           MOST_MEMBERS);
        wb_member *member = &members[*count];
        const char *path = archive_entry_pathname(entry);
        snprintf(member->path, sizeof member->path, "%s", path ? path : "");
        for (char *at = member->path; *at; at++) /* it will stand in messages */
            *at = (char)((unsigned char)*at < ' ' ? '?' : *at);
        if (archive_entry_filetype(entry) != AE_IFREG)
            continue;
        const la_ssize_t read = archive_read_data(a, member->head, sizeof member->head - 1);
        if (read < 0)
            return damaged(a, error);
        member->head_length = (size_t)read;
    }
    return WB_OK;
}

static wb_status copy_member(struct archive *a, size_t length, size_t index, FILE *out,
                             wb_error *error) {
    struct archive_entry *entry = NULL;
    for (size_t i = 0; i <= index; i++)
        if (archive_read_next_header(a, &entry) != ARCHIVE_OK)
            return damaged(a, error);
    return copy_data(a, length, out, error);
}

wb_status wb_unpack_archive(const char *packed, size_t length, FILE *out, FILE *name,
                            wb_error *error) {
    setlocale(LC_CTYPE, "C.UTF-8"); /* into which libarchive converts the members' names */
    wb_member *members = calloc(MOST_MEMBERS, sizeof *members);
    if (!members)
        return WB_UNABLE;
    struct archive *listed = new_archive_reader(), *copied = new_archive_reader();
    size_t count = 0, chosen = 0;
    wb_status status = archive_read_open_memory(listed, packed, length) == ARCHIVE_OK
                           ? list_members(listed, members, &count, error)
                           : damaged(listed, error);
    if (status == WB_OK)
        status = wb_choose_member(members, count, &chosen, error);
    if (status == WB_OK)
        status = archive_read_open_memory(copied, packed, length) == ARCHIVE_OK
                     ? copy_member(copied, length, chosen, out, error)
                     : damaged(copied, error);
    if (status == WB_OK)
        fputs(members[chosen].path, name);
    archive_read_free(listed);
    archive_read_free(copied);
    free(members);
    return status;
}
