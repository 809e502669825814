#include "core/prediction/acknowledgement.hpp"

#include "core/prediction/key_distance.hpp"
#include "core/prediction/keys.hpp"

#include <algorithm>

namespace laglab::core {
namespace {

// Beyond this many keys or activations in one field, the oldest count as processed.
constexpr std::ptrdiff_t listed_max = 64;

template <class Item>
void keep_newest(std::vector<Item>& items) {
    items.erase(items.begin(), items.end() - std::min(listed_max, std::ssize(items)));
}

template <class State>
bool change(State& state, const State& value) {
    return std::exchange(state, value) != value;
}

// Each key has the slot of its number, until a later key takes it.
class KeyRing : public Acknowledgement {
public:
    bool note_processed(ProcessedKeys& state, PredictionKey key) const override {
        return change(state.ring[key.number % key_ring_size].key, key);
    }

    void receive(ProcessedKeys& state, const Field& field, PredictionKeys& /*keys*/,
                 Arrivals& arrivals) const override {
        const auto* slot = std::get_if<CaughtUpKey>(&field.value);
        if (slot != nullptr && change(state.ring[field.index], *slot)) {
            arrivals.reported.push_back(slot->key);
        }
    }

    [[nodiscard]] bool is_atomic() const override { return false; }
    [[nodiscard]] bool can_overwrite(PredictionKey key) const override {
        return !key.is_of_timer();
    }
};

// The latest key stands for all before it, but for those whose windows have yet to open.
class Watermark : public Acknowledgement {
public:
    bool note_processed(ProcessedKeys& state, PredictionKey key) const override {
        return change(state.watermark.key, key);
    }

    bool note_runs(ProcessedKeys& state, std::uint32_t /*judged*/,
                   const ListRuns& runs) const override {
        std::vector<PredictionKey> unopened;
        for (const Run& run : runs()) {
            std::ranges::copy(run.unopened_keys, std::back_inserter(unopened));
        }
        keep_newest(unopened);
        return change(state.watermark.unopened, unopened);
    }

    void receive(ProcessedKeys& /*state*/, const Field& field, PredictionKeys& keys,
                 Arrivals& arrivals) const override {
        if (const auto* mark = std::get_if<KeyWatermark>(&field.value)) {
            keys.catch_up(arrivals.caught_up, [&](const PredictionKeys::Pending& pending) {
                return pending.actor == field.actor && !pending.key.is_of_timer() &&
                       key_distance(pending.key, mark->key) >= 0 &&
                       std::ranges::count(mark->unopened, pending.key) == 0;
            });
        }
    }

    [[nodiscard]] bool follows_runs() const override { return true; }
    [[nodiscard]] bool is_atomic() const override { return true; }
    [[nodiscard]] bool can_overwrite(PredictionKey /*key*/) const override { return false; }
};

// Both machines work out a timer's key for themselves, and the server says how far it has got.
template <class Others>
class TimerWindows final : public Others {
public:
    bool note_runs(ProcessedKeys& state, std::uint32_t judged,
                   const Acknowledgement::ListRuns& runs) const override {
        TimerProgress progress{judged};
        for (const Acknowledgement::Run& run : runs()) {
            if (run.id.starter != MachineId::server) {
                progress.running.push_back({run.id.number, run.timer_windows});
            }
        }
        keep_newest(progress.running);
        const bool has_changed = change(state.timers, progress);
        return Others::note_runs(state, judged, runs) || has_changed;
    }

    void receive(ProcessedKeys& state, const Field& field, PredictionKeys& keys,
                 Acknowledgement::Arrivals& arrivals) const override {
        if (const auto* progress = std::get_if<TimerProgress>(&field.value)) {
            state.timers = *progress;
            keys.catch_up(arrivals.caught_up, [&](const PredictionKeys::Pending& pending) {
                return pending.actor == field.actor && pending.key.is_of_timer() &&
                       has_passed(*progress, pending.origin.activation, pending.timer_window);
            });
        }
        Others::receive(state, field, keys, arrivals);
    }

    std::optional<PredictionKey> open_timer_window(const ProcessedKeys& state, PredictionKeys& keys,
                                                   ActorId actor, std::uint32_t nth,
                                                   const Origin& origin) const override {
        // Two timer keys are equal only if their activations or their windows are this many apart.
        constexpr std::uint32_t activations = 512;
        constexpr std::uint32_t windows = 64;
        const ActivationId id = origin.activation;
        const auto number =
            static_cast<std::uint16_t>(PredictionKey::number_max + 1 +
                                       ((id.number % activations) * windows) + (nth % windows));
        return keys.issue_for_timer({number, id.starter}, actor, nth, origin,
                                    has_passed(state.timers, id, nth));
    }

    [[nodiscard]] bool follows_runs() const override { return true; }
    [[nodiscard]] bool has_timer_keys() const override { return true; }

private:
    static bool has_passed(const TimerProgress& progress, ActivationId id, std::uint32_t window) {
        const auto run =
            std::ranges::find(progress.running, id.number, &TimerProgress::Run::activation);
        return id.number <= progress.judged &&
               (run == progress.running.end() || run->windows >= window);
    }
};

template <class Way>
const Acknowledgement& with_timers_if(bool has_timers) {
    static const Way plain{};
    static const TimerWindows<Way> timed{};
    return has_timers ? timed : plain;
}

} // namespace

const Acknowledgement& Acknowledgement::chosen_by(const Fixes& fixes) {
    const bool has_timers = fixes.has(Fix::timer_windows);
    return fixes.has(Fix::atomic_reconcile) ? with_timers_if<Watermark>(has_timers)
                                            : with_timers_if<KeyRing>(has_timers);
}

} // namespace laglab::core
