#include "core/base/portable_math.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace laglab::portable {
namespace {

using std::numbers::ln2;
using std::numbers::pi;

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr int series_terms = 16;

// The Taylor series of sine (first power 1) or cosine (first power 0), for |x| <= pi / 4.
double sine_series(double x, int first_power) {
    double sum = 1;
    for (int power = first_power + series_terms; power > first_power; power -= 2) {
        sum = 1 - (sum * x * x / (power * (power - 1)));
    }
    return first_power == 1 ? sum * x : sum;
}

double sine_shifted(double angle, int quarter_turns) {
    if (!std::isfinite(angle)) {
        return not_a_number;
    }
    const double within_turn = std::fmod(angle, 2 * pi);
    const double nearest = std::round(within_turn / (pi / 2));
    const int quadrant = (static_cast<int>(nearest) + quarter_turns + 4) % 4;
    const double value = sine_series(within_turn - (nearest * (pi / 2)), 1 - (quadrant % 2));
    return quadrant < 2 ? value : -value;
}

// x + sign x^3 / 3 + x^5 / 5 + ...: atan if the sign is -1, and atanh if it is 1.
double odd_series(double x, double sign) {
    double sum = 0;
    for (int term = series_terms; term >= 0; --term) {
        sum = (1.0 / ((2 * term) + 1)) + (sign * x * x * sum);
    }
    return x * sum;
}

// For 0 <= x <= 1. Halving the angle twice makes the series converge quickly.
double atan_of_fraction(double x) {
    for (int halving = 0; halving < 2; ++halving) {
        x /= 1 + std::sqrt(1 + (x * x));
    }
    return 4 * odd_series(x, -1);
}

} // namespace

double sin(double angle) {
    return sine_shifted(angle, 0);
}

double cos(double angle) {
    return sine_shifted(angle, 1);
}

double atan2(double y, double x) {
    if (std::isnan(x) || std::isnan(y)) {
        return not_a_number;
    }
    const double rise = std::abs(y);
    const double run = std::abs(x);
    double angle = rise == 0 ? 0 : pi / 4;
    if (rise != run) {
        angle = rise < run ? atan_of_fraction(rise / run) : (pi / 2) - atan_of_fraction(run / rise);
    }
    return std::copysign(std::signbit(x) ? pi - angle : angle, y);
}

double exp(double power) {
    if (std::isnan(power)) {
        return not_a_number;
    }
    power = std::clamp(power, -1000.0, 1000.0); // Far into underflow and overflow.
    const double doublings = std::round(power / ln2);
    const double rest = power - (doublings * ln2);
    double sum = 1;
    for (int term = series_terms; term > 0; --term) {
        sum = 1 + (sum * rest / term);
    }
    return std::ldexp(sum, static_cast<int>(doublings));
}

double log(double value) {
    if (std::isnan(value) || value < 0) {
        return not_a_number;
    }
    if (value == 0 || std::isinf(value)) {
        return value == 0 ? -std::numeric_limits<double>::infinity() : value;
    }
    int doublings = 0;
    double mantissa = std::frexp(value, &doublings);
    if (mantissa < std::numbers::sqrt2 / 2) {
        mantissa *= 2;
        --doublings;
    }
    return (doublings * ln2) + (2 * odd_series((mantissa - 1) / (mantissa + 1), 1));
}

} // namespace laglab::portable
