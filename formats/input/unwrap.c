#include "formats/input/unwrap.h"

#include <stdlib.h>
#include <string.h>

#include "formats/input/filter.h"
#include "formats/input/gzip.h"
#include "support/memory.h"

enum { MOST_LAYERS = 4 }; /* a tar.gz of a .gz has three */

typedef enum { GZIP, STREAM, ARCHIVE, UNREAD } wrapping;

typedef struct {
    const char *magic;
    size_t length, offset;
    wrapping kind;
    const char *what; /* is said of a form that is not read */
} signature;

#define MAGIC(bytes) bytes, sizeof(bytes) - 1

static const signature SIGNATURES[] = {
    {MAGIC("\x1F\x8B"), .kind = GZIP},
    {MAGIC("\xFD\x37zXZ\0"), .kind = STREAM},
    {MAGIC("1AY&SY"), 4, .kind = STREAM}, /* bzip2's first block; its "BZh" could start a text */
    {MAGIC("\x17rE8P\x90"), 4, .kind = STREAM},
    {MAGIC("\x28\xB5\x2F\xFD"), .kind = STREAM},
    {MAGIC("\x50\x2A\x4D\x18"), .kind = STREAM}, /* zstd, as pzstd starts it */
    {MAGIC("PK\3\4"), .kind = ARCHIVE},
    {MAGIC("PK\5\6"), .kind = ARCHIVE},
    {MAGIC("ustar\0"), 257, .kind = ARCHIVE},
    {MAGIC("ustar  \0"), 257, .kind = ARCHIVE},
    {MAGIC("\xD0\xCF\x11\xE0"), 0, UNREAD, "an Excel workbook; save the sheet as CSV"},
    {MAGIC("\x93NUMPY"), 0, UNREAD, "a NumPy array; save it with numpy.savetxt"},
    {MAGIC("PAR1\x15"), 0, UNREAD, "a Parquet table; save it as CSV"},
    {MAGIC("\x80\x04\x95"), 0, UNREAD, "a Python pickle; save the graph as GraphML"},
    {MAGIC("\x80\x05\x95"), 0, UNREAD, "a Python pickle; save the graph as GraphML"},
    {MAGIC("X\n\0\0\0"), 0, UNREAD, "an R object; save it with write.csv"},
    {MAGIC("MATLAB 5.0 MAT"), 0, UNREAD, "a MATLAB file; save the matrix as Matrix Market"},
    {MAGIC("7z\xBC\xAF"), 0, UNREAD, "a 7-Zip archive; unpack it first"},
    {MAGIC("Rar!\x1A"), 0, UNREAD, "a RAR archive; unpack it first"}};

static const signature *signature_of(const wb_bytes *b) {
    for (const signature *s = SIGNATURES; s < SIGNATURES + WB_COUNT(SIGNATURES); s++)
        if (b->length >= s->offset + s->length &&
            memcmp(b->bytes + s->offset, s->magic, s->length) == 0)
            return s;
    return NULL;
}

static wb_status unpack(const char *packed, size_t length, wrapping kind, wb_bytes *out,
                        const char **inner, wb_error *error) {
    static const double DAY = 86400; /* the limit on the bytes bounds the time */
    if (kind == GZIP)
        return wb_gunzip(packed, length, out, error);
    wb_filter filter = {"walkbench-unpack", kind == STREAM ? "stream" : "archive", packed, length,
                        .seconds = DAY};
    WB_TRY(wb_filter_run(&filter, out, error));
    if (kind == ARCHIVE) {
        *inner = filter.remark;
        out->name = wb_sprintf("%s (%.200s)", out->name, filter.remark);
    }
    return WB_OK;
}

wb_status wb_unwrap(wb_bytes *b, const char **inner, wb_error *error) {
    const size_t by_expansion =
        WB_MAX(WB_ALWAYS_UNPACKED, wb_size_product(b->length, WB_MOST_EXPANSION));
    const signature *found = NULL;
    for (size_t layers = 0; (found = signature_of(b)); layers++) {
        if (found->kind == UNREAD)
            return WB_FAIL(error, WB_BAD_INPUT, "%s is %s", b->name, found->what);
        if (layers == MOST_LAYERS)
            return WB_FAIL(error, WB_BAD_INPUT, "%s is packed more than %d times over", b->name,
                           MOST_LAYERS);
        char *packed = b->bytes;
        const size_t length = b->length;
        b->bytes = NULL;
        b->length = b->capacity = 0;
        if (by_expansion < b->limit) {
            b->limit = by_expansion;
            b->rule =
                "for what a file of its size may unpack to; unpack it yourself if it is sound";
        }
        const wb_status status = unpack(packed, length, found->kind, b, inner, error);
        free(packed);
        WB_TRY(status);
    }
    return WB_OK;
}
