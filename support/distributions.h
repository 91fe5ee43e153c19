/* Quantiles of the distributions that tests need. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/* The t with P(|T| > t) = risk, for Student's T. */
double wb_student_quantile(double risk, double degrees_of_freedom);

/* The same for the normal distribution. */
double wb_normal_quantile(double risk);

#ifdef __cplusplus
}
#endif
