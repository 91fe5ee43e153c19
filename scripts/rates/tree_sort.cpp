// Allocation, and chasing pointers.
#include <algorithm>
#include <set>
#include <vector>

#include "repeated.h"

extern "C" void sort_items(int32_t *items, size_t n) {
    const std::vector<int32_t> given(items, items + n);
    AGAIN({
        const std::multiset<int32_t> tree(given.begin(), given.end());
        std::copy(tree.begin(), tree.end(), items);
    })
}
