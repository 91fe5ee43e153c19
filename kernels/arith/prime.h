#pragma once

#include "core/base.h"

/* Exact for every 64-bit number. */
bool wb_is_prime(uint64_t number);

/* The largest prime below `number`, which is at least 3. */
uint64_t wb_prime_below(uint64_t number);
