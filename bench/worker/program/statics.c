#include "bench/worker/program/statics.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include "gen/random.h"

enum { MOST_BYTES = 1 << 20 }; /* reading more would cost more than finding out by timing */

static size_t own_libraries;

typedef struct {
    size_t libraries;
    wb_statics statics;
    bool whole; /* the fingerprint is of every byte */
} survey;

/* Into memory that is there, and is no library's. Small numbers are common, and are never that. */
static bool points_elsewhere(uintptr_t word) {
    if (word <= UINT32_MAX)
        return false;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): whether it is a pointer is the question
    void *page = (void *)(word - word % (uintptr_t)sysconf(_SC_PAGESIZE));
    return mincore(page, 1, &(unsigned char){0}) == 0 && !dladdr(page, &(Dl_info){0});
}

__attribute__((no_sanitize("address"))) uint64_t wb_fingerprint(const void *start, size_t bytes) {
    typedef uint64_t __attribute__((aligned(1), may_alias)) loose_word;
    const unsigned char *at = start;
    uint64_t sum = 0;
    for (size_t step = 0; bytes > 0; at += step, bytes -= step) {
        step = bytes < sizeof(loose_word) ? 1 : sizeof(loose_word);
        const uint64_t word = step == 1 ? *at : *(const loose_word *)at;
        sum += word ? wb_mix(wb_mix(word) + bytes) : 0;
    }
    return sum;
}

__attribute__((no_sanitize("address"))) /* it reads the gaps between variables too */
static void
include(const char *data, size_t bytes, survey *s) {
    wb_statics *statics = &s->statics;
    if (s->whole) {
        statics->fingerprint = wb_mix(statics->fingerprint + wb_fingerprint(data, bytes));
        return;
    }
    statics->unknown |= bytes > MOST_BYTES;
    uintptr_t word = 0;
    for (size_t at = 0; at < bytes && !statics->unknown; at++) {
        word = word >> 8 | (uintptr_t)(unsigned char)data[at] << (8 * sizeof word - 8);
        if ((uintptr_t)(data + at + 1) % sizeof word != 0 && at + 1 < bytes)
            continue;
        statics->fingerprint = wb_mix(statics->fingerprint + word);
        statics->unknown = points_elsewhere(word);
    }
}

static int visit(struct dl_phdr_info *library, size_t size, void *argument) {
    (void)size;
    survey *s = argument;
    if (s->libraries++ < own_libraries)
        return 0;
    for (const ElfW(Phdr) *p = library->dlpi_phdr; p < library->dlpi_phdr + library->dlpi_phnum;
         p++)
        if (p->p_type == PT_LOAD && (p->p_flags & PF_W))
            // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers
            include((const char *)(library->dlpi_addr + p->p_vaddr), p->p_memsz, s);
        else if (p->p_type == PT_TLS && library->dlpi_tls_data)
            include(library->dlpi_tls_data, p->p_memsz, s);
    return 0;
}

void wb_statics_start(void) {
    survey s = {0};
    own_libraries = SIZE_MAX;
    dl_iterate_phdr(visit, &s);
    own_libraries = s.libraries;
}

wb_statics wb_statics_now(void) {
    survey s = {0};
    dl_iterate_phdr(visit, &s);
    return s.statics;
}

uint64_t wb_statics_fingerprint(void) {
    survey s = {.whole = true};
    dl_iterate_phdr(visit, &s);
    return s.statics.fingerprint;
}
