#include "bench/worker/function.h"

#include <math.h>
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
    for (size_t i = 0; !function->pass && i < instance->array_count; i++)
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

bool wb_function_answer(const wb_function *function, const wb_instance *instance,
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

const char *wb_function_label(const wb_function *function) {
    wb_buffer label = {0};
    wb_buffer_printf(&label, "%s(", function->symbol);
    for (size_t i = 0; i < function->count; i++)
        wb_buffer_printf(&label, "%s%s", i ? ", " : "", function->parameters[i].name);
    wb_buffer_printf(&label, ")");
    return wb_buffer_keep(&label);
}

/* That of a user's problem is all digits: the type of its answer, and then each rank. */
const char *wb_function_address(const wb_function *function) {
    if (function->kernels)
        return function->symbol;
    wb_buffer digits = {0};
    wb_buffer_printf(&digits, "%d", (int)function->answer_type);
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
    wb_function own = {.answer_type = (walkbench_type)((unsigned)(*address - '0') % WB_TYPES)};
    for (; *address && address[own.count + 1] && own.count < WB_MAX_ARRAYS; own.count++)
        own.parameters[own.count].rank = (wb_rank)(address[own.count + 1] - '0');
    return own;
}
