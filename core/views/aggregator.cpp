#include "core/views/aggregator.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace laglab::core {
namespace {

float usable_divisor(float divisor) {
    constexpr float nearly_zero = 1e-8F;
    return std::abs(divisor) <= nearly_zero ? 1 : divisor;
}

} // namespace

float finite(float value) {
    constexpr float largest = std::numeric_limits<float>::max();
    return std::isnan(value) ? 0 : std::clamp(value, -largest, largest);
}

float stacked_magnitude(Operation operation, float magnitude, int stacks) {
    if (stacks == 1 || operation == Operation::override) {
        return magnitude;
    }
    const float bias = operation == Operation::add || operation == Operation::add_final ? 0 : 1;
    return ((magnitude - bias) * static_cast<float>(stacks)) + bias;
}

float execute_modifier(float base, Operation operation, float magnitude) {
    switch (operation) {
    case Operation::add:
    case Operation::add_final: return finite(base + magnitude);
    case Operation::multiply:
    case Operation::compound: return finite(base * magnitude);
    case Operation::divide: return finite(base / usable_divisor(magnitude));
    case Operation::override: break;
    }
    return finite(magnitude);
}

void Aggregator::add(Operation operation, float magnitude, std::uint64_t age_rank) {
    is_empty_ = false;
    switch (operation) {
    case Operation::add: added_ += magnitude; break;
    case Operation::multiply: multiplier_ += magnitude - 1; break;
    case Operation::divide: divisor_ += magnitude - 1; break;
    case Operation::compound: compound_ *= magnitude; break;
    case Operation::add_final: added_finally_ += magnitude; break;
    case Operation::override:
        if (!override_ || age_rank < override_rank_) {
            override_ = magnitude;
            override_rank_ = age_rank;
        }
        break;
    }
}

float Aggregator::evaluate(float base) const {
    return finite(override_.value_or(
        ((base + added_) * multiplier_ / usable_divisor(divisor_) * compound_) + added_finally_));
}

} // namespace laglab::core
