#include "core/cpu.h"

#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "core/number.h"

const char *const wb_isa_names[WB_ISA_COUNT] = {"portable", "avx2", "avx512"};

wb_status wb_isa_parse(const char *name, wb_isa *isa, wb_error *error) {
    for (*isa = WB_PORTABLE; *isa < WB_ISA_COUNT; ++*isa)
        if (strcmp(name, wb_isa_names[*isa]) == 0)
            return WB_OK;
    wb_error_unknown(error, "instruction set", name, wb_isa_names, WB_ISA_COUNT);
    return WB_BAD_INPUT;
}

wb_isa wb_best_isa(void) {
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma"))
        return WB_PORTABLE;
#ifndef WB_EMULATE_AVX512
    if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512bw") ||
        !__builtin_cpu_supports("avx512dq") || !__builtin_cpu_supports("avx512vl"))
        return WB_AVX2;
#endif
    return WB_AVX512;
#else
    return WB_PORTABLE;
#endif
}

unsigned wb_core_count(void) {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (unsigned)CPU_COUNT(&allowed);
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (unsigned)online : 1;
}

size_t wb_memory_size(void) {
    size_t bytes = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    FILE *file = fopen("/sys/fs/cgroup/memory.max", "re");
    if (file) {
        char word[32];
        uint64_t limit = 0;
        if (fscanf(file, "%31s", word) == 1 && wb_parse_integer(word, &limit) == WB_NUMBER_OK)
            bytes = WB_MIN(bytes, limit);
        fclose(file);
    }
    return bytes;
}
