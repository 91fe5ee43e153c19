/* The 100th Fibonacci number, as a count of walks. */
#include <stdio.h>
#include <walkbench/walkbench.h>

int main(void) {
    const uint32_t from[] = {0, 0, 1}, to[] = {0, 1, 0};
    walkbench_context *context = walkbench_new();
    const int status = walkbench_walks(context, NULL, 2, 3, from, to, 0, 1, 100, WALKBENCH_EXACT);
    puts(status == 0 ? walkbench_answer(context) : walkbench_error(context));
    walkbench_free(context);
    return status;
}
