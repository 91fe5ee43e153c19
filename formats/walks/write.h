#pragma once

#include "formats/format.h"

void wb_write_native(FILE *out, const wb_instance *instance);

/* The judges' forms say nothing of the ends or the modulus. */
void wb_write_lcp07(FILE *out, const wb_instance *instance);
void wb_write_judge_form(FILE *out, const wb_instance *instance);
void wb_write_judge_matrix(FILE *out, const wb_instance *instance); /* n <= 64 */
