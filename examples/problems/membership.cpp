// How many of the queries are among the keys? The hash table and the tree are built by a set-up,
// off the clock, and the report says from how many calls on that pays.
//
//     walkbench run membership.cpp n=1e2..1e6:x10 --out membership
//     walkbench plot membership --show per-item,memory-per-item,setup --out membership.svg
#include <algorithm>
#include <cstdint>
#include <numeric>
#include <set>
#include <vector>
#include <walkbench/problem.h>

namespace {

enum { KEYS, QUERIES };

// `table` is what the solver's set-up returned.
using Solver = int64_t(const void *table, const uint32_t *keys, size_t n, const uint32_t *queries,
                       size_t count);

// Open addressing, at most half full. No key is 0, so that marks an empty slot.
class HashTable {
  public:
    HashTable(const uint32_t *first, const uint32_t *last)
        : slots(2 * static_cast<size_t>(last - first) + 1) {
        for (; first < last; first++)
            slots[place_of(*first)] = *first;
    }

    size_t count(uint32_t key) const {
        return slots[place_of(key)] != 0;
    }

  private:
    size_t place_of(uint32_t key) const {
        size_t place = uint64_t{static_cast<uint32_t>(key * 0x9E3779B1U)} * slots.size() >> 32;
        while (slots[place] != 0 && slots[place] != key)
            place = place + 1 < slots.size() ? place + 1 : 0;
        return place;
    }

    std::vector<uint32_t> slots;
};

using Tree = std::set<uint32_t>;

template <class Table> void *build(const walkbench_array *in) {
    const auto *keys = static_cast<const uint32_t *>(in[KEYS].data);
    return new Table(keys, keys + in[KEYS].count);
}

template <class Table> void destroy(void *table) {
    delete static_cast<Table *>(table);
}

template <class Table> int64_t hits_in(const void *table, const uint32_t *queries, size_t count) {
    return std::count_if(queries, queries + count, [table](uint32_t query) {
        return static_cast<const Table *>(table)->count(query) > 0;
    });
}

// The keys come in order, so this one needs no set-up.
int64_t sorted_array(const void *, const uint32_t *keys, size_t n, const uint32_t *queries,
                     size_t count) {
    return std::count_if(queries, queries + count,
                         [=](uint32_t query) { return std::binary_search(keys, keys + n, query); });
}

int64_t hash_table(const void *table, const uint32_t *, size_t, const uint32_t *queries,
                   size_t count) {
    return hits_in<HashTable>(table, queries, count);
}

int64_t tree(const void *table, const uint32_t *, size_t, const uint32_t *queries, size_t count) {
    return hits_in<Tree>(table, queries, count);
}

// About half of the queries hit. There are so many that a CPU cannot learn their branches.
void half_hits(walkbench_maker *m) {
    const auto n = static_cast<size_t>(walkbench_param(m, "n")),
               lookups = static_cast<size_t>(walkbench_param(m, "lookups"));
    auto *keys =
        static_cast<uint32_t *>(walkbench_random_input(m, "keys", WALKBENCH_U32, n, 1, 400));
    std::partial_sum(keys, keys + n, keys);
    auto *queries =
        static_cast<uint32_t *>(walkbench_random_input(m, "queries", WALKBENCH_U32, lookups, 0, 1));
    for (size_t i = 0; i < lookups; i++)
        queries[i] += keys[walkbench_draw(m, 0, static_cast<int64_t>(n) - 1)];
    walkbench_work(m, "lookup", static_cast<double>(lookups));
}

void call(walkbench_function solver, const walkbench_array *in, walkbench_result *out) {
    walkbench_return_int(
        out, reinterpret_cast<Solver *>(solver)(
                 walkbench_state(out), static_cast<const uint32_t *>(in[KEYS].data), in[KEYS].count,
                 static_cast<const uint32_t *>(in[QUERIES].data), in[QUERIES].count));
}

} // namespace

void walkbench_define(walkbench_problem *p) {
    walkbench_size(p, "n", 1, 10000000);
    walkbench_setting(p, "lookups", 1, 1000000, 40000);
    walkbench_family(p, "half-hits", half_hits);
    walkbench_caller(p, "count_hits", call);
    WALKBENCH_REFERENCE(p, sorted_array);
    WALKBENCH_SOLVER(p, hash_table);
    WALKBENCH_SOLVER(p, tree);
    WALKBENCH_SETUP(p, hash_table, build<HashTable>, destroy<HashTable>);
    WALKBENCH_SETUP(p, tree, build<Tree>, destroy<Tree>);
}
