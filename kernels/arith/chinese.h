#pragma once

#include <gmp.h>

#include "core/context.h"

/* The least number with the given residues. The moduli are coprime in pairs, and count >= 1.
 * O(M(b) log count) for a result of b bits. */
wb_status wb_chinese_remainder(wb_context *context, const uint64_t *moduli,
                               const uint64_t *residues, size_t count, mpz_t result);
