// A shim for Boost.Math.
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>

#include "support/distributions.h"

namespace {

namespace policies = boost::math::policies;

// C cannot catch an exception, so what has no value is NaN or infinite.
using Policy = policies::policy<
    policies::promote_double<false>, policies::domain_error<policies::ignore_error>,
    policies::pole_error<policies::ignore_error>, policies::overflow_error<policies::ignore_error>,
    policies::evaluation_error<policies::ignore_error>,
    policies::rounding_error<policies::ignore_error>>;

} // namespace

double wb_student_quantile(double risk, double degrees_of_freedom) {
    const boost::math::students_t_distribution<double, Policy> students(degrees_of_freedom);
    return quantile(complement(students, risk / 2));
}

double wb_normal_quantile(double risk) {
    return quantile(complement(boost::math::normal_distribution<double, Policy>(), risk / 2));
}
