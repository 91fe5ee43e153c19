#include "bench/worker/function.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formats/arrays.h"
#include "support/memory.h"

void wb_pass_number(wb_actuals *actuals, uint64_t number) {
    actuals->numbers[actuals->count] = number;
    wb_pass_list(actuals, (wb_array){&actuals->numbers[actuals->count], 1, WALKBENCH_U64});
}

void wb_pass_list(wb_actuals *actuals, wb_array items) {
    actuals->items[actuals->count++] = (wb_argument){.items = items};
}

int32_t *wb_pass_matrix(wb_actuals *actuals, size_t rows, size_t columns) {
    actuals->matrix = wb_resize(NULL, rows * columns + 1, sizeof *actuals->matrix);
    actuals->items[actuals->count++] =
        (wb_argument){{actuals->matrix, rows * columns, WALKBENCH_I32}, columns};
    return actuals->matrix;
}

void wb_function_actuals(const wb_function *function, const wb_instance *instance,
                         wb_actuals *actuals) {
    actuals->count = 0;
    actuals->matrix = NULL;
    if (function->pass)
        function->pass(instance, actuals);
    else if (function->passing != WB_AS_ARRAYS)
        wb_pass_list(
            actuals,
            instance->arrays[function->passing == WB_AS_JSON ? WB_JSON_ARRAY : WB_PICKLE_ARRAY]);
    else
        for (size_t i = 0; i < instance->array_count; i++)
            wb_pass_list(actuals, instance->arrays[i]);
}

/* Where no count can reach the modulus, reducing could only turn a wrong answer into a
 * right one. */
static bool is_too_large(const wb_kernels *kernels, const wb_instance *instance, mpq_t count) {
    const uint64_t mod = instance->scalars[WB_MOD_SCALAR];
    if (mpz_cmp_ui(mpq_numref(count), mod) < 0)
        return false;
    wb_context context = wb_context_default();
    const double bits = kernels->count_bits(&context, instance);
    wb_release(&context, 0);
    return bits + 1 < log2((double)mod);
}

static bool parse_answer(const wb_function *function, const wb_instance *instance,
                         const char *printed, wb_answer *answer) {
    if (!function->kernels)
        return (function->answer_type == WALKBENCH_CHAR ? *printed == '"' : *printed) &&
               wb_parse_items(printed, function->answer_type, answer);
    const uint64_t mod = instance->scalars[WB_MOD_SCALAR];
    if (function->judge && function->kernels->answer == WB_RESIDUE) {
        if (strchr(printed, '/') || !wb_answer_parse(answer, WB_EXACT, printed))
            return false;
        if (mod && mpq_sgn(answer->exact) >= 0 &&
            !is_too_large(function->kernels, instance, answer->exact)) {
            answer->kind = WB_RESIDUE;
            answer->residue = mpz_fdiv_ui(mpq_numref(answer->exact), mod);
        }
        return true;
    }
    return wb_answer_parse(answer, function->kernels->answer, printed);
}

static wb_outcome keep_value(const char *bytes, size_t length, wb_answer *answer, wb_error *note) {
    char *copy = wb_array_room(WALKBENCH_CHAR, length);
    if (!copy)
        return WB_FAIL(note, WB_MEMORY, "no memory to write out the answer");
    free((void *)answer->items.data);
    answer->items = (wb_array){memcpy(copy, bytes, length), length, WALKBENCH_CHAR};
    answer->kind = WB_ITEMS;
    answer->labelled = true;
    return WB_UNVERIFIED;
}

static const char *kind_of_answer(const wb_function *function, const char *printed) {
    if (function->kernels)
        return function->kernels->answer == WB_PROBABILITY ? "a number" : "a whole number";
    if (function->answer_type == WALKBENCH_CHAR)
        return "a string";
    return wb_sprintf("%s%s", *printed == '[' ? "a flat list of " : "",
                      wb_types[function->answer_type].name);
}

wb_outcome wb_read_printed(const wb_function *function, const wb_instance *instance,
                           const char *printed, size_t length, wb_answer *answer, wb_error *note) {
    enum { LONGEST_QUOTE = 80 };
    const bool silent = answer->silent = *printed == WB_SILENT,
               in_place = answer->in_place = printed[silent] == WB_IN_PLACE;
    printed += silent + in_place;
    length -= (size_t)silent + in_place;
    if (function->passing != WB_AS_ARRAYS)
        return keep_value(printed, length, answer, note);
    if (parse_answer(function, instance, printed, answer))
        return WB_UNVERIFIED;
    return WB_FAIL(note, WB_MISTAKEN, "it returned %s%.*s%s, where the answer takes %s",
                   in_place ? "nothing, and left its first argument as " : "", LONGEST_QUOTE,
                   printed, length > LONGEST_QUOTE ? "..." : "", kind_of_answer(function, printed));
}

const char *wb_function_label(const wb_function *function) {
    wb_buffer label = {0};
    wb_buffer_printf(&label, "%s(", function->symbol);
    for (size_t i = 0; i < function->count; i++)
        wb_buffer_printf(&label, "%s%s", i ? ", " : "", function->parameters[i].name);
    wb_buffer_printf(&label, ")");
    return wb_buffer_keep(&label);
}

/* That of a user's problem is all digits: its way of passing, the type of its answer, and then each
 * rank. */
const char *wb_function_address(const wb_function *function) {
    if (function->kernels)
        return function->symbol;
    wb_buffer digits = {0};
    wb_buffer_printf(&digits, "%d%d", (int)function->passing, (int)function->answer_type);
    for (size_t i = 0; i < function->count; i++)
        wb_buffer_printf(&digits, "%d", (int)function->parameters[i].rank);
    return wb_buffer_keep(&digits);
}

wb_function wb_function_at(const char *address) {
#define LIST_OF_FUNCTIONS(name) wb_##name##_functions,
    static const wb_function *const lists[] = {WB_PROBLEMS(LIST_OF_FUNCTIONS)};
    for (size_t i = 0; i < WB_COUNT(lists); i++)
        for (const wb_function *each = lists[i]; each->symbol; each++)
            if (strcmp(each->symbol, address) == 0)
                return *each;
    if (strlen(address) < 2)
        return (wb_function){0};
    wb_function own = {.passing = (wb_passing)(address[0] - '0'),
                       .answer_type = (walkbench_type)((unsigned)(address[1] - '0') % WB_TYPES)};
    for (const char *rank = address + 2; *rank && own.count < WB_MAX_ARRAYS; rank++)
        own.parameters[own.count++].rank = (wb_rank)(*rank - '0');
    return own;
}
