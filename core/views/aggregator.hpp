// GAS's arithmetic for modifiers.
#pragma once

#include <laglab/core/definitions.hpp>

namespace laglab::core {

// Whether the modifier at that position is among those whose tag requirements failed.
inline bool is_left_out(std::uint64_t unmet, std::size_t position) {
    return position < Modifier::conditional_max && ((unmet >> position) & 1U) != 0;
}

// NaN equals nothing and differs in its bits between processors, so it never enters the state.
// It becomes 0, and an infinity becomes the largest float.
float finite(float value);

// n stacks of 1.1 multiply by 1 + 0.1n, and n stacks of +5 add 5n. Overrides do not scale.
float stacked_magnitude(Operation operation, float magnitude, int stacks);

// The base value after an instant modifier or a periodic tick.
float execute_modifier(float base, Operation operation, float magnitude);

// FAggregator. Folds the lasting modifiers of one attribute into its current value.
class Aggregator {
public:
    // Of several overrides, the one with the lowest `age_rank` wins.
    void add(Operation operation, float magnitude, std::uint64_t age_rank);
    [[nodiscard]] float evaluate(float base) const;
    [[nodiscard]] bool is_empty() const { return is_empty_; }

private:
    float added_ = 0;
    float multiplier_ = 1;
    float divisor_ = 1;
    float compound_ = 1;
    float added_finally_ = 0;
    std::optional<float> override_;
    std::uint64_t override_rank_ = 0;
    bool is_empty_ = true;
};

} // namespace laglab::core
