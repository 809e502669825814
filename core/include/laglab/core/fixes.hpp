// Improvements on stock GAS. Each is off by default, and they work in any combination.
#pragma once

#include <laglab/core/types.hpp>

#include <array>
#include <bitset>
#include <string_view>

namespace laglab {

// In the order of `fix_names`.
enum class Fix : std::uint8_t {
    cooldown_reconciliation,
    predicted_removal,
    chain_rejection,
    atomic_reconcile,
    predicted_periodic,
    predicted_projectiles,
    timer_windows,
    wait_timeouts,
    graceful_end,
    redundant_sends,
};

inline constexpr auto fix_names = std::to_array<std::string_view>(
    {"cooldown-reconciliation", "predicted-removal", "chain-rejection", "atomic-reconcile",
     "predicted-periodic", "predicted-projectiles", "timer-windows", "wait-timeouts",
     "graceful-end", "redundant-sends"});

struct Fixes {
    std::bitset<fix_names.size()> on{};
    // How early a client may use an ability again, by the server's clock. It does not add up.
    Duration cooldown_slack{600'000};
    // How long the server waits for a sync or for target data.
    Duration wait_limit{2'000'000};
    // How long an owner's end may wait for the server's run to catch up.
    Duration end_grace{1'000'000};

    [[nodiscard]] bool has(Fix fix) const { return on[index_of(fix)]; }
    Fixes& add(Fix fix) {
        on.set(index_of(fix));
        return *this;
    }
};

} // namespace laglab
