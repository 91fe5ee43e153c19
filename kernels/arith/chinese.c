/* With M the product of all moduli, the result is the sum of r / (M/m mod m) * M/m, modulo M. A
 * product tree yields every M/m mod m on the way down, and the sum on the way back up, so that only
 * single words are ever inverted. */
#include "kernels/arith/chinese.h"

/* Node i has the children 2i and 2i + 1. The leaves start at `count`, and the root is node 1. */
typedef struct {
    mpz_t product, value;
} node;

wb_status wb_chinese_remainder(wb_context *context, const uint64_t *moduli,
                               const uint64_t *residues, size_t count, mpz_t result) {
    if (count == 1) {
        mpz_set_ui(result, residues[0]);
        return WB_OK;
    }
    node *tree = wb_alloc(context, 2 * count, sizeof *tree);
    if (!tree)
        return WB_UNABLE;
    for (size_t i = 2 * count - 1; i >= 1; i--) {
        mpz_inits(tree[i].product, tree[i].value, NULL);
        if (i >= count)
            mpz_set_ui(tree[i].product, moduli[i - count]);
        else
            mpz_mul(tree[i].product, tree[2 * i].product, tree[2 * i + 1].product);
    }

    /* Downwards, `value` is the product of all moduli outside the node, modulo those inside. */
    mpz_set_ui(tree[1].value, 1);
    for (size_t i = 2; i < 2 * count; i++) {
        mpz_mul(result, tree[i / 2].value, tree[i ^ 1].product);
        mpz_mod(tree[i].value, result, tree[i].product);
    }

    /* Upwards, it is the node's part of the sum, divided by that product. */
    for (size_t i = 2 * count - 1; i >= 1; i--) {
        if (i >= count) {
            mpz_invert(result, tree[i].value, tree[i].product);
            mpz_mul_ui(result, result, residues[i - count]);
            mpz_mod(tree[i].value, result, tree[i].product);
            continue;
        }
        node *left = &tree[2 * i], *right = left + 1;
        mpz_mul(tree[i].value, left->value, right->product);
        mpz_addmul(tree[i].value, right->value, left->product);
        mpz_clears(left->product, left->value, right->product, right->value, NULL);
    }
    mpz_mod(result, tree[1].value, tree[1].product);
    mpz_clears(tree[1].product, tree[1].value, NULL);
    return WB_OK;
}
