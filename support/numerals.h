/* Numbers as people read them. All text lasts until the program ends. */
#pragma once

#define WB_SCIENTIFIC_FROM 1e9 /* thirteen characters crowd an axis */

/* 0.25, -512, 10,000 or 1e18. */
const char *wb_number_text(double value);

/* The same, to two significant digits. */
const char *wb_rough_text(double value);

/* To so many significant digits. */
double wb_rounded(double value, int digits);
