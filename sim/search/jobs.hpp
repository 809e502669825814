// Shares numbered units of work among threads and machines. Whoever uses it adds the results up in
// a way that does not depend on their order, so that every sharing gives the same total.
#pragma once

#include "sim/checks/outcome.hpp"

#include <cstdint>
#include <functional>
#include <string>

namespace laglab::sim {

// One machine's part: every `count`th unit.
struct Shard {
    std::uint32_t index = 0; // From 0.
    std::uint32_t count = 1;

    [[nodiscard]] bool has(std::uint64_t unit) const { return unit % count == index; }
    [[nodiscard]] std::uint64_t share_of(std::uint64_t units) const {
        return (units / count) + (units % count > index ? 1 : 0);
    }
    [[nodiscard]] std::uint64_t unit(std::uint64_t nth) const { return (nth * count) + index; }
};

// Any thread may call its functions.
struct JobOptions {
    unsigned jobs = 1;
    Shard shard{};
    std::function<bool()> is_interrupted = [] { return false; };
    std::function<void(double share)> on_progress = [](double /*share*/) {};

    // For `size` of `whole` units, after `done` others. It keeps these options.
    [[nodiscard]] JobOptions for_part(std::uint64_t done, std::uint64_t size,
                                      std::uint64_t whole) const;
};

inline Gap interruption_gap() {
    return {"", "the search was interrupted", "run it again, to its end"};
}

using Worker = std::function<void(std::uint64_t unit)>;

// Makes a worker on each thread, and hands out the units from 0 until `stops` says so. If workers
// throw, so does this, with the error of the lowest unit.
void run_in_parallel(std::uint64_t units, unsigned jobs, const std::function<bool()>& stops,
                     const std::function<Worker()>& make_worker);

// One run in this many is made twice, as a check of determinism itself.
inline constexpr std::uint64_t repeat_every = 100;
// Throws RunError if the digests differ.
void confirm_repeat(std::uint64_t first, std::uint64_t second, const std::string& file,
                    std::uint64_t seed);

} // namespace laglab::sim
