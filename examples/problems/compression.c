/* zlib, LZ4 and zstd on your own files: speed against size. An answer is right if that solver's
 * decompressor gives the file back. It needs zlib1g-dev, liblz4-dev and libzstd-dev.
 *
 *     walkbench run 'compression.c:-lz -llz4 -lzstd' --files FOLDER --out compression
 *     walkbench plot compression --show rate --against bytes --out compression.svg */
#include <lz4.h>
#include <lz4hc.h>
#include <stdlib.h>
#include <string.h>
#include <walkbench/problem.h>
#include <zlib.h>
#include <zstd.h>

/* Both a compressor and a decompressor return the bytes that they wrote, or FAILED. */
typedef size_t coder(const void *from, size_t bytes, void *to, size_t room);
#define FAILED SIZE_MAX

static size_t deflated(const void *from, size_t bytes, void *to, size_t room, int level) {
    uLongf written = room;
    return compress2(to, &written, from, bytes, level) == Z_OK ? written : FAILED;
}

static size_t zlib_1(const void *from, size_t bytes, void *to, size_t room) {
    return deflated(from, bytes, to, room, 1);
}

static size_t zlib_6(const void *from, size_t bytes, void *to, size_t room) {
    return deflated(from, bytes, to, room, 6);
}

static size_t undo_zlib(const void *from, size_t bytes, void *to, size_t room) {
    uLongf written = room;
    return uncompress(to, &written, from, bytes) == Z_OK ? written : FAILED;
}

static size_t lz4(const void *from, size_t bytes, void *to, size_t room) {
    const int written = LZ4_compress_default(from, to, (int)bytes, (int)room);
    return written > 0 ? (size_t)written : FAILED;
}

static size_t lz4_hc(const void *from, size_t bytes, void *to, size_t room) {
    const int written = LZ4_compress_HC(from, to, (int)bytes, (int)room, LZ4HC_CLEVEL_DEFAULT);
    return written > 0 ? (size_t)written : FAILED;
}

static size_t undo_lz4(const void *from, size_t bytes, void *to, size_t room) {
    const int written = LZ4_decompress_safe(from, to, (int)bytes, (int)room);
    return written >= 0 ? (size_t)written : FAILED;
}

static size_t unless_error(size_t zstd_result) {
    return ZSTD_isError(zstd_result) ? FAILED : zstd_result;
}

static size_t zstd_1(const void *from, size_t bytes, void *to, size_t room) {
    return unless_error(ZSTD_compress(to, room, from, bytes, 1));
}

static size_t zstd_6(const void *from, size_t bytes, void *to, size_t room) {
    return unless_error(ZSTD_compress(to, room, from, bytes, 6));
}

static size_t zstd_15(const void *from, size_t bytes, void *to, size_t room) {
    return unless_error(ZSTD_compress(to, room, from, bytes, 15));
}

static size_t undo_zstd(const void *from, size_t bytes, void *to, size_t room) {
    return unless_error(ZSTD_decompress(to, room, from, bytes));
}

/* For `check`, and for a run without files: letters, and copies of earlier stretches. */
static void repetitive(walkbench_maker *m) {
    const int64_t n = walkbench_param(m, "n");
    uint8_t *text = walkbench_input(m, "data", WALKBENCH_U8, (size_t)n);
    for (int64_t i = 0; i < n;) {
        const int64_t back = walkbench_draw(m, 0, i), end = i + walkbench_draw(m, 0, 12);
        for (; back > 0 && i < end && i + 1 < n; i++)
            text[i] = text[i - back];
        text[i++] = (uint8_t)walkbench_draw(m, 'a', 'z');
    }
    walkbench_work(m, "byte", (double)n);
}

static void call(walkbench_function solver, const walkbench_array *in, walkbench_result *out) {
    const size_t room = in->count + in->count / 64 + 256; /* what none of them can exceed */
    const size_t written =
        ((coder *)solver)(in->data, in->count, walkbench_output(out, WALKBENCH_U8, room), room);
    walkbench_output(out, WALKBENCH_U8, written <= room ? written : 0);
}

static bool round_trips(const walkbench_array *in, walkbench_array given,
                        walkbench_array expected) {
    (void)expected;
    coder *undo = (coder *)walkbench_inverse(in);
    void *back = malloc(in->count + 1);
    const bool same = undo && back &&
                      undo(given.data, given.count, back, in->count + 1) == in->count &&
                      memcmp(back, in->data, in->count) == 0;
    free(back);
    return same;
}

static double size_of(const walkbench_array *in, walkbench_array given, walkbench_array expected) {
    (void)in;
    (void)expected;
    return (double)given.count;
}

void walkbench_define(walkbench_problem *p) {
    walkbench_size(p, "n", 0, 100000000);
    walkbench_family(p, "repetitive", repetitive);
    walkbench_caller(p, "pack", call);
    walkbench_checker(p, round_trips);
    walkbench_score(p, "bytes", size_of);
    WALKBENCH_REFERENCE(p, zlib_6);
    WALKBENCH_SOLVER(p, zlib_1);
    WALKBENCH_SOLVER(p, lz4);
    WALKBENCH_SOLVER(p, lz4_hc);
    WALKBENCH_SOLVER(p, zstd_1);
    WALKBENCH_SOLVER(p, zstd_6);
    WALKBENCH_SOLVER(p, zstd_15);
    WALKBENCH_INVERSE(p, zlib_6, undo_zlib);
    WALKBENCH_INVERSE(p, zlib_1, undo_zlib);
    WALKBENCH_INVERSE(p, lz4, undo_lz4);
    WALKBENCH_INVERSE(p, lz4_hc, undo_lz4);
    WALKBENCH_INVERSE(p, zstd_1, undo_zstd);
    WALKBENCH_INVERSE(p, zstd_6, undo_zstd);
    WALKBENCH_INVERSE(p, zstd_15, undo_zstd);
}
