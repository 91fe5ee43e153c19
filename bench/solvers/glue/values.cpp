// Comes before a C++ solution to a problem in Python, as pasted.cpp does for other problems. The
// arguments come as a JSON list, and are read as the types that the solution declares.
#include <bits/stdc++.h>

#include "bench/worker/adapter.h"

namespace walkbench {

// A solution may delete a node that it was given, or leave it. So deleting one of those does
// nothing, and all of them are freed after the call.
template <class Node> struct Deletable {
#ifdef __cpp_lib_destroying_delete
    static constexpr bool walkbench_freed_later = true;
    static void operator delete(Deletable *base, std::destroying_delete_t /*unused*/) {
        if (!static_cast<Node *>(base)->walkbench_given)
            ::operator delete(base);
    }
#endif
};

} // namespace walkbench

#ifndef WALKBENCH_HAS_LIST_NODE
struct ListNode : walkbench::Deletable<ListNode> {
    int val;
    bool walkbench_given = false;
    ListNode *next;
    ListNode(int x = 0, ListNode *after = nullptr) : val(x), next(after) {
    }
};
#endif

#ifndef WALKBENCH_HAS_TREE_NODE
struct TreeNode : walkbench::Deletable<TreeNode> {
    int val;
    bool walkbench_given = false;
    TreeNode *left, *right;
    TreeNode(int x = 0, TreeNode *l = nullptr, TreeNode *r = nullptr) : val(x), left(l), right(r) {
    }
};
#endif

namespace walkbench {

template <class, class = void> constexpr bool is_linked = false;
template <class Node> constexpr bool is_linked<Node, std::void_t<decltype(Node::next)>> = true;
template <class, class = void> constexpr bool is_ours = false;
template <class Node>
constexpr bool is_ours<Node, std::void_t<decltype(Node::walkbench_freed_later)>> = true;
template <class, class = void> constexpr bool is_map = false;
template <class Map> constexpr bool is_map<Map, std::void_t<typename Map::mapped_type>> = true;
template <class, class = void> constexpr bool is_set = false;
template <class Set> constexpr bool is_set<Set, std::void_t<typename Set::key_type>> = true;
template <class, class = void> constexpr bool is_pair = false;
template <class Pair> constexpr bool is_pair<Pair, std::void_t<typename Pair::first_type>> = true;

// Why a value does not fit its type.
using Misfit = std::runtime_error;

class Reader {
  public:
    Reader(const char *json, std::vector<void *> &given_nodes) : at(json), nodes(given_nodes) {
    }

    void expect(char sign, const char *type) {
        if (!take(sign))
            refuse(type);
    }

    void read(bool &to) {
        to = take("true") || take('1');
        if (!to && !take("false") && !take('0'))
            refuse("a bool");
    }

    // Python escapes only quotes, backslashes and control characters.
    void read(std::string &to) {
        static const std::string letters = "bfnrt", controls = "\b\f\n\r\t";
        for (expect('"', "a string"); !take('"'); at++) {
            if (!take('\\')) {
                to += *at;
            } else if (take('u')) {
                to += static_cast<char>(std::stoi(std::string(at, 4), nullptr, 16));
                at += 3;
            } else {
                to += letters.find(*at) == std::string::npos ? *at : controls[letters.find(*at)];
            }
        }
    }

    void read(char &to) {
        const char *start = at;
        std::string text;
        if (*at == '"')
            read(text);
        to = text[0];
        if (text.size() != 1) {
            at = start;
            refuse("a char");
        }
    }

    template <class Value> void read(Value &to) {
        if constexpr (std::is_integral_v<Value>) {
            read_integer(to);
        } else if constexpr (std::is_floating_point_v<Value>) {
            char *end = nullptr;
            to = static_cast<Value>(std::strtod(at, &end));
            if (end == at)
                refuse("a real number");
            at = end;
        } else if constexpr (std::is_pointer_v<Value>) {
            to = read_nodes<std::remove_cv_t<std::remove_pointer_t<Value>>>();
        } else if constexpr (is_pair<Value>) {
            expect('[', "a pair");
            read(to.first);
            expect(',', "a pair");
            read(to.second);
            expect(']', "a pair");
        } else {
            read_list("a vector", [&] {
                typename Value::value_type item{};
                read(item);
                to.insert(to.end(), std::move(item));
            });
        }
    }

  private:
    const char *at;
    std::vector<void *> &nodes;

    bool take(char sign) {
        const bool found = *at == sign;
        at += found;
        return found;
    }

    bool take(std::string_view word) {
        const bool found = std::strncmp(at, word.data(), word.size()) == 0;
        at += found ? word.size() : 0;
        return found;
    }

    [[noreturn]] void refuse(const std::string &type) const {
        const size_t length =
            std::min<size_t>(1 + std::strcspn(at + 1, *at == '[' ? "" : ",]"), 40);
        throw Misfit("it takes " + type + " where the instance has " + std::string(at, length));
    }

    template <class Integer> void read_integer(Integer &to) {
        const char *end = at + std::strcspn(at, ",]");
        const std::from_chars_result result = std::from_chars(at, end, to);
        if (take("true"))
            to = 1;
        else if (take("false"))
            to = 0;
        else if (result.ec == std::errc() && result.ptr == end)
            at = end;
        else
            refuse((std::is_signed_v<Integer> ? "an integer of " : "an unsigned integer of ") +
                   std::to_string(8 * sizeof to) + " bits");
    }

    template <class Each> void read_list(const char *type, Each read_item) {
        for (expect('[', type); !take(']'); take(','))
            read_item();
    }

    template <class Node> Node *read_node() {
        if (!is_linked<Node> && take("null"))
            return nullptr;
        decltype(Node::val) value{};
        read(value);
        Node *node = new Node(value);
        if constexpr (is_ours<Node>) {
            node->walkbench_given = true;
            nodes.push_back(node);
        }
        return node;
    }

    // A tree comes level by level. A missing child is null, and has no children listed.
    template <class Node> Node *read_nodes() {
        std::vector<Node *> all;
        if (!take("null"))
            read_list("a list of nodes", [&] { all.push_back(read_node<Node>()); });
        size_t taken = 1;
        const auto next = [&] { return taken < all.size() ? all[taken++] : nullptr; };
        for (Node *node : all) {
            if constexpr (is_linked<Node>) {
                node->next = next();
            } else if (node) {
                node->left = next();
                node->right = next();
            }
        }
        return all.empty() ? nullptr : all[0];
    }
};

// As Python would write it.
struct Printer {
    FILE *out;

    void print(bool value) const {
        fputs(value ? "true" : "false", out);
    }

    void print(char value) const {
        print(std::string(1, value));
    }

    void print(const char *text) const {
        print(std::string(text));
    }

    void print(const std::string &text) const {
        fputc('"', out);
        for (const char byte : text)
            fprintf(out,
                    (byte >= 0 && byte < ' ') || byte == '"' || byte == '\\' ? "\\u%04x" : "%c",
                    byte);
        fputc('"', out);
    }

    template <class Value> void print(const Value &value) const {
        if constexpr (std::is_integral_v<Value>) {
            fputs(std::to_string(value).c_str(), out);
        } else if constexpr (std::is_floating_point_v<Value>) {
            print_real(static_cast<double>(value));
        } else if constexpr (std::is_pointer_v<Value>) {
            print_nodes(value);
        } else if constexpr (is_pair<Value>) {
            print_between('[', value.first, ',', value.second, ']');
        } else {
            print_items(value);
        }
    }

    void print_real(double value) const {
        std::array<char, 32> text{};
        std::to_chars(text.begin(), text.end(), value);
        const char *point = std::strpbrk(text.data(), ".en") ? "" : ".0";
        fprintf(out, "%s%s", std::isnan(value) ? "NaN" : text.data(), point);
    }

    template <class First, class Second>
    void print_between(char before, const First &first, char middle, const Second &second,
                       char after) const {
        fwrite(&before, 1, before != 0, out);
        print(first);
        fputc(middle, out);
        print(second);
        fwrite(&after, 1, after != 0, out);
    }

    template <class Items> void print_items(const Items &items) const {
        const bool empty_set = is_set<Items> && !is_map<Items> && items.empty();
        fputs(empty_set ? "set(" : is_set<Items> ? "{" : "[", out);
        const char *separator = "";
        for (const typename Items::value_type &item : items) {
            fputs(std::exchange(separator, ","), out);
            if constexpr (is_map<Items>)
                print_between(0, item.first, ':', item.second, 0);
            else
                print(item);
        }
        fputc(empty_set ? ')' : is_set<Items> ? '}' : ']', out);
    }

    template <class Node> void print_nodes(const Node *head) const {
        std::vector<const Node *> all = {head};
        std::unordered_set<const Node *> seen;
        for (size_t i = 0; i < all.size(); i++) {
            const Node *node = all[i];
            if (!node)
                continue;
            // A tree may well share a subtree, but one that has grown this much from few nodes has
            // no end.
            if (!seen.insert(node).second && (is_linked<Node> || i > 100000 + 64 * seen.size()))
                throw Misfit("its answer has a node that leads back to itself");
            if constexpr (is_linked<Node>)
                all.push_back(node->next);
            else
                all.insert(all.end(), {node->left, node->right});
        }
        while (!all.empty() && !all.back())
            all.pop_back();
        fputc('[', out);
        for (size_t i = 0; i < all.size(); i++) {
            fputs(i == 0 ? "" : all[i] ? "," : ",null", out);
            if (all[i])
                print(all[i]->val);
        }
        fputc(']', out);
    }
};

template <class...> struct Parameters {};

template <class Call, class> struct StagedValues;

template <class Call, class... Declared> struct StagedValues<Call, Parameters<Declared...>> {
    template <class Type>
    using Held = std::conditional_t<std::is_same_v<std::decay_t<Type>, std::string_view>,
                                    std::string, std::decay_t<Type>>;
    using Returned = std::invoke_result_t<Call, Declared...>;
    static constexpr bool in_place = std::is_void_v<Returned>;

    std::tuple<Held<Declared>...> arguments;
    std::conditional_t<in_place, bool, Returned> answer{};
    std::vector<void *> nodes;
    std::string misfit;

    // A function that returns nothing has its answer in the first argument that it can change.
    static constexpr size_t changeable() {
        constexpr bool can_change[] = {
            (std::is_pointer_v<Declared> || std::is_same_v<Declared, Held<Declared> &>)..., true};
        size_t index = 0;
        while (!can_change[index])
            index++;
        return index;
    }
    static_assert(!in_place || changeable() < sizeof...(Declared),
                  "the solver returns nothing, and takes no argument by reference");

    static void *stage(const wb_argument *from) {
        auto *staged = new StagedValues;
        Reader reader(static_cast<const char *>(from->items.data), staged->nodes);
        char before = '[';
        try {
            std::apply(
                [&](auto &...to) {
                    ((reader.expect(std::exchange(before, ','), "more arguments"), reader.read(to)),
                     ...);
                },
                staged->arguments);
        } catch (const Misfit &error) {
            staged->misfit = error.what();
        }
        return staged;
    }

    // One that is taken by value is moved, as copying it is no part of the solver's work.
    static void call(void *address) {
        StagedValues &staged = *static_cast<StagedValues *>(address);
        const auto solve = [](auto &...held) { return Call()(static_cast<Declared &&>(held)...); };
        if constexpr (in_place)
            std::apply(solve, staged.arguments);
        else
            staged.answer = std::apply(solve, staged.arguments);
    }

    static void print_answer(void *address, FILE *out) {
        StagedValues &staged = *static_cast<StagedValues *>(address);
        try {
            if constexpr (in_place) {
                fputc(WB_IN_PLACE, out);
                Printer{out}.print(std::get<changeable()>(staged.arguments));
            } else {
                Printer{out}.print(staged.answer);
            }
        } catch (const Misfit &error) {
            staged.misfit = error.what();
        }
    }

    static void release(void *address) {
        auto *staged = static_cast<StagedValues *>(address);
        for (void *node : staged->nodes)
            ::operator delete(node);
        delete staged;
    }

    static const char *why_misfit(void *address) {
        const std::string &misfit = static_cast<StagedValues *>(address)->misfit;
        return misfit.empty() ? nullptr : misfit.c_str();
    }

    static constexpr wb_adapter adapter = {stage, call, print_answer, release, why_misfit};
};

} // namespace walkbench

using namespace std;
