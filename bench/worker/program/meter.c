/* walkbench-meter.so stands in front of glibc's allocator, and counts the usable size of each
 * block, which is at most a few bytes more than was asked for. C++'s new comes through here too. */
#include "bench/worker/program/meter.h"

#include <errno.h>
#include <malloc.h>
#include <sched.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Watched blocks have a bit each, at their address. Each region of addresses that has any gets a
 * table of bits, of which only the pages in use take memory. */
enum { REGION_SHIFT = 30, BLOCK_SHIFT = 4, MOST_REGIONS = 256, MOST_MAPPINGS = 1024 };
enum { REGION_WORDS = 1 << (REGION_SHIFT - BLOCK_SHIFT - 6) };

typedef struct {
    uintptr_t number;
    uint64_t *bits;
    size_t first_word, end_word; /* that have had a bit set */
} region;

static region regions[MOST_REGIONS];
static _Atomic size_t region_count;
static struct {
    const char *start;
    size_t bytes;
} mappings[MOST_MAPPINGS];
static size_t mapping_count;
static bool overflowed;
static atomic_flag locked = ATOMIC_FLAG_INIT;

static void lock(void) {
    while (atomic_flag_test_and_set(&locked))
        sched_yield();
}

static void *map(void *address, size_t bytes, int protection, int flags, int file, off_t offset) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the system call returns an address
    return (void *)syscall(SYS_mmap, address, bytes, protection, flags, file, offset);
}

static region *region_of(uintptr_t address, bool add) {
    for (region *each = regions; each < regions + region_count; each++)
        if (each->number == address >> REGION_SHIFT)
            return each;
    if (!add || region_count == MOST_REGIONS)
        return NULL;
    void *bits = map(NULL, REGION_WORDS * sizeof(uint64_t), PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (bits == MAP_FAILED) // NOLINT(performance-no-int-to-ptr)
        return NULL;
    regions[region_count] = (region){address >> REGION_SHIFT, bits, REGION_WORDS, 0};
    return &regions[region_count++];
}

/* Returns whether it was watched before. */
static bool set_watched(const void *block, bool watched) {
    if (!block || (!watched && region_count == 0))
        return false;
    const size_t place = (uintptr_t)block >> BLOCK_SHIFT, word = place / 64 % REGION_WORDS;
    const uint64_t bit = UINT64_C(1) << place % 64;
    lock();
    region *r = region_of((uintptr_t)block, watched);
    const bool was = r && (r->bits[word] & bit);
    overflowed |= watched && !r;
    if (r && was != watched) {
        r->bits[word] ^= bit;
        r->first_word = word < r->first_word ? word : r->first_word;
        r->end_word = word < r->end_word ? r->end_word : word + 1;
    }
    atomic_flag_clear(&locked);
    return was;
}

static bool visit_watched(wb_range_visitor *visit, void *visitor) {
    for (const region *r = regions; r < regions + region_count; r++)
        for (size_t word = r->first_word; word < r->end_word; word++)
            for (uint64_t bits = r->bits[word]; bits; bits &= bits - 1) {
                const uintptr_t place = 64 * word + (uintptr_t)__builtin_ctzll(bits);
                // NOLINTNEXTLINE(performance-no-int-to-ptr)
                char *block = (char *)(r->number << REGION_SHIFT | place << BLOCK_SHIFT);
                visit(block, malloc_usable_size(block), false, visitor);
            }
    for (size_t i = 0; i < mapping_count; i++)
        visit(mappings[i].start, mappings[i].bytes, true, visitor);
    return !overflowed;
}

wb_heap_meter wb_meter = {.visit_watched = visit_watched};

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): glibc's own entry points
void *__libc_malloc(size_t size), *__libc_calloc(size_t count, size_t size),
    *__libc_realloc(void *block, size_t size), *__libc_memalign(size_t alignment, size_t size);
void __libc_free(void *block);
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static void *counted(void *block) {
    const ptrdiff_t size = (ptrdiff_t)malloc_usable_size(block),
                    bytes = atomic_fetch_add(&wb_meter.bytes, size) + size;
    ptrdiff_t peak = atomic_load(&wb_meter.peak);
    while (bytes > peak && !atomic_compare_exchange_weak(&wb_meter.peak, &peak, bytes))
        ;
    atomic_fetch_add(&wb_meter.allocations, block != NULL);
    if (wb_meter.watching)
        set_watched(block, true);
    return block;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved
void *malloc(size_t size) {
    return counted(__libc_malloc(size));
}

void *calloc(size_t count, size_t size) {
    return counted(__libc_calloc(count, size));
}

void *realloc(void *block, size_t size) {
    const ptrdiff_t before = (ptrdiff_t)malloc_usable_size(block);
    const bool watched = set_watched(block, false);
    void *moved = __libc_realloc(block, size);
    if (watched)
        set_watched(moved || size == 0 ? moved : block, true);
    if (moved || size == 0)
        atomic_fetch_sub(&wb_meter.bytes, before);
    return counted(moved);
}

void *memalign(size_t alignment, size_t size) {
    return counted(__libc_memalign(alignment, size));
}

void *aligned_alloc(size_t alignment, size_t size) {
    return memalign(alignment, size);
}

int posix_memalign(void **block, size_t alignment, size_t size) {
    if (alignment < sizeof(void *) || (alignment & (alignment - 1)))
        return EINVAL;
    void *made = memalign(alignment, size);
    if (made)
        *block = made;
    return made ? 0 : ENOMEM;
}

void free(void *block) {
    atomic_fetch_sub(&wb_meter.bytes, (ptrdiff_t)malloc_usable_size(block));
    set_watched(block, false);
    __libc_free(block);
}

/* One that is unmapped in part stays listed whole, so a visitor must expect gaps. */
void *mmap(void *address, size_t bytes, int protection, int flags, int file, off_t offset) {
    void *made = map(address, bytes, protection, flags, file, offset);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    if (wb_meter.watching && made != MAP_FAILED && (protection & PROT_WRITE)) {
        lock();
        overflowed |= mapping_count == MOST_MAPPINGS;
        if (mapping_count < MOST_MAPPINGS) {
            mappings[mapping_count].start = made;
            mappings[mapping_count++].bytes = bytes;
        }
        atomic_flag_clear(&locked);
    }
    return made;
}

void *mmap64(void *address, size_t bytes, int protection, int flags, int file, off64_t offset) {
    return mmap(address, bytes, protection, flags, file, offset);
}

/* Its addresses may be given to something else. */
int munmap(void *address, size_t bytes) {
    lock();
    for (size_t i = 0; i < mapping_count; i++)
        if (mappings[i].start >= (char *)address &&
            mappings[i].start + mappings[i].bytes <= (char *)address + bytes)
            mappings[i--] = mappings[--mapping_count];
    atomic_flag_clear(&locked);
    return (int)syscall(SYS_munmap, address, bytes);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
