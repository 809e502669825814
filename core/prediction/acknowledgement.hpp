#pragma once

#include "core/base/origin.hpp"

#include <laglab/core/fixes.hpp>
#include <laglab/core/protocol.hpp>

#include <array>
#include <functional>

namespace laglab::core {

class PredictionKeys;

// FReplicatedPredictionKeyMap: the replicated state that tells an owner which of its keys the
// server has processed. Each way to acknowledge has its own member.
struct ProcessedKeys {
    std::array<CaughtUpKey, key_ring_size> ring{};
    KeyWatermark watermark{};
    TimerProgress timers{};
};

// A way to acknowledge keys: the ring of stock GAS, the watermark of atomic-reconcile, or
// timer-windows on top of either. It has no state, and nothing else asks for those two fixes.
class Acknowledgement {
public:
    // One of the server's running activations.
    struct Run {
        ActivationId id;
        std::uint32_t timer_windows;
        std::span<const PredictionKey> unopened_keys;
    };
    using ListRuns = std::function<std::vector<Run>()>;

    // What one state update tells a client.
    struct Arrivals {
        std::vector<PredictionKey> caught_up; // Settled already.
        std::vector<PredictionKey> reported;  // To settle with their chains, once the state shows.
    };

    static const Acknowledgement& chosen_by(const Fixes& fixes);
    virtual ~Acknowledgement() = default;

    // On the server. Each returns whether it changed the state.
    virtual bool note_processed(ProcessedKeys& state, PredictionKey key) const = 0;
    // At the end of a frame. `judged` is the number of the owner's latest activation.
    virtual bool note_runs(ProcessedKeys& /*state*/, std::uint32_t /*judged*/,
                           const ListRuns& /*runs*/) const {
        return false;
    }
    // If not, `note_runs` does nothing, and a frame need not visit each actor for it.
    [[nodiscard]] virtual bool follows_runs() const { return false; }

    // On the owner. It ignores the fields of another way to acknowledge.
    virtual void receive(ProcessedKeys& state, const Field& field, PredictionKeys& keys,
                         Arrivals& arrivals) const = 0;

    // On both, as an activation wakes from its nth timer: the key that it goes on under, if that
    // changes. The origin has the activation's own key.
    virtual std::optional<PredictionKey> open_timer_window(const ProcessedKeys& /*state*/,
                                                           PredictionKeys& /*keys*/,
                                                           ActorId /*actor*/, std::uint32_t /*nth*/,
                                                           const Origin& /*origin*/) const {
        return std::nullopt;
    }

    [[nodiscard]] virtual bool has_timer_keys() const { return false; }
    // Whether a key and its results must leave, arrive and be shown together.
    [[nodiscard]] virtual bool is_atomic() const = 0;
    // Whether a later key can overwrite this one's acknowledgement before the owner sees it.
    [[nodiscard]] virtual bool can_overwrite(PredictionKey key) const = 0;
};

} // namespace laglab::core
