// Comes before a C++ solution that was pasted from a judge's editor. It has what LeetCode offers
// unasked, and all of the adapter but the call itself, which comes after the user's file. That way
// no macro of the user's reaches this code.
#include <bits/stdc++.h>

#include "bench/worker/adapter.h"

namespace walkbench {

template <class Number> void fill(Number &to, const wb_argument &from, size_t index = 0) {
    to = index < from.items.count ? static_cast<Number>(wb_argument_item(&from, index)) : Number();
}

inline void fill(std::string &to, const wb_argument &from) {
    to.assign(static_cast<const char *>(from.items.data), from.items.count);
}

template <class Number> void fill(std::vector<Number> &to, const wb_argument &from) {
    to.resize(from.items.count);
    for (size_t i = 0; i < to.size(); i++)
        fill(to[i], from, i);
}

template <class Number> void fill(std::vector<std::vector<Number>> &to, const wb_argument &from) {
    to.assign(from.items.count / from.columns, std::vector<Number>(from.columns));
    for (size_t i = 0; i < from.items.count; i++)
        fill(to[i / from.columns][i % from.columns], from, i);
}

template <class Value> void print(const Value &value, FILE *out) {
    if constexpr (std::is_arithmetic_v<Value>) {
        fprintf(out, "%.21Lg", static_cast<long double>(value));
    } else if constexpr (std::is_same_v<Value, std::string>) {
        fputc('"', out);
        for (const char byte : value)
            fprintf(out, "\\x%02X", static_cast<unsigned char>(byte));
        fputc('"', out);
    } else {
        fputc('[', out);
        for (const typename Value::value_type &item : value) {
            walkbench::print(item, out);
            fputc(' ', out);
        }
        fputc(']', out);
    }
}

// A function that returns nothing has its answer in its first argument.
template <class Call, class... Parameters> struct Staged {
    using Returned = std::invoke_result_t<Call, Parameters &...>;
    static constexpr bool in_place = std::is_void_v<Returned>;

    std::tuple<Parameters...> arguments;
    std::conditional_t<in_place, bool, Returned> answer{};

    static void *stage(const wb_argument *from) {
        auto *staged = new Staged;
        std::apply([&](auto &...to) { (walkbench::fill(to, *from++), ...); }, staged->arguments);
        return staged;
    }

    static void call(void *address) {
        Staged &staged = *static_cast<Staged *>(address);
        if constexpr (in_place)
            std::apply(Call(), staged.arguments);
        else
            staged.answer = std::apply(Call(), staged.arguments);
    }

    static void print_answer(void *address, FILE *out) {
        const Staged &staged = *static_cast<Staged *>(address);
        if constexpr (in_place) {
            fputc(WB_IN_PLACE, out);
            walkbench::print(std::get<0>(staged.arguments), out);
        } else {
            walkbench::print(staged.answer, out);
        }
    }

    static void release(void *address) {
        delete static_cast<Staged *>(address);
    }

    static constexpr wb_adapter adapter = {stage, call, print_answer, release, nullptr};
};

// The types by names that `#define int long long` leaves alone.
using u8 = unsigned char;
using i32 = int;
using u32 = unsigned;
#ifdef WALKBENCH_LONG
using i64 = long;
using u64 = unsigned long;
#else
using i64 = long long;
using u64 = unsigned long long;
#endif
using f32 = float;
using f64 = double;

} // namespace walkbench

using namespace std;
