// Numbers and durations, as people write and read them.
#pragma once

#include <laglab/net/link.hpp>

#include <string>
#include <string_view>

namespace laglab::sim {

// About 30 years. Sums of a few such durations are still far from overflowing.
inline constexpr double duration_seconds_max = 1e9;

struct Quantity {
    double number = 0;
    std::string_view unit; // May be empty.
};

// A finite decimal number and whatever follows it: "100ms", "2 %", "-1.5e3".
std::optional<Quantity> parse_quantity(std::string_view text);
// The same, if nothing follows it.
std::optional<double> parse_number(std::string_view text);

// The length of a unit of time, such as "ms".
std::optional<double> seconds_in(std::string_view unit);

// Rounded to the nearest microsecond. Nothing if it is negative, too long or not a number.
std::optional<Duration> from_seconds(double seconds);
double to_seconds(Duration duration);

// "0ms", "116.7ms", "1.35s".
std::string format_time(Time time);
// For a file: "116.667ms". It is read back as the same duration.
std::string format_exactly(Duration duration);
// The shortest text that gives the same float back.
std::string format_number(float value);
// The number that that text stands for: 0.1, and not the 0.10000000149 that the float is.
double as_written(float value);

// "50ms, jitter 10ms, loss 2%".
std::string describe(const net::DirectionSettings& settings);

// 0.025 gives "2.5%".
std::string format_share(double share);
// "940 B", "12.3 kB".
std::string format_bytes(std::uint64_t bytes);

} // namespace laglab::sim
