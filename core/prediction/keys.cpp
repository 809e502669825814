#include "core/prediction/keys.hpp"

#include "core/prediction/key_distance.hpp"

#include <algorithm>

namespace laglab::core {
namespace {

// Two timer keys are equal only if their activations or their windows are this many apart.
constexpr std::uint32_t timer_activations = 512;
constexpr std::uint32_t timer_windows = 64;

bool has_passed(const TimerProgress& progress, ActivationId activation, std::uint32_t window) {
    const auto run =
        std::ranges::find(progress.running, activation.number, &TimerProgress::Run::activation);
    return activation.number <= progress.judged &&
           (run == progress.running.end() || run->windows >= window);
}

} // namespace

PredictionKey PredictionKeys::issue(ActorId actor, Origin origin) {
    last_number_ = static_cast<std::uint16_t>((last_number_ % PredictionKey::number_max) + 1);
    const PredictionKey key{last_number_, machine_.id};
    if (machine_.is_server()) {
        return key;
    }
    // Catch-ups spread along a chain, and the server may be at a timer sooner or later than at
    // this.
    const Pending* outer = in_scope_.is_of_timer() ? nullptr : find(in_scope_);
    const PredictionKey parent = outer != nullptr ? outer->key : PredictionKey{};
    const PredictionKey root = outer != nullptr ? outer->root : key;
    origin.key = key;
    pending_.push_back({key, parent, root, actor, origin});
    machine_.emit(origin,
                  {.kind = EventKind::key_opened, .actor = actor, .related = parent.number});
    return key;
}

PredictionKey PredictionKeys::issue_for_timer(const Actor& actor, PredictionKey activation_key,
                                              std::uint32_t nth, Origin origin) {
    const ActivationId activation = origin.activation;
    origin.key = {
        static_cast<std::uint16_t>(PredictionKey::number_max + 1 +
                                   ((activation.number % timer_activations) * timer_windows) +
                                   (nth % timer_windows)),
        activation.starter};
    origin.cause = Cause::timer;
    if (machine_.is_server()) {
        machine_.emit(origin, {.kind = EventKind::key_processed, .actor = actor.id});
    } else if (has_passed(actor.timer_progress, activation, nth) || is_pending(origin.key)) {
        return {};
    } else {
        pending_.push_back({origin.key, activation_key, origin.key, actor.id, origin, nth});
        machine_.emit(
            origin,
            {.kind = EventKind::key_opened, .actor = actor.id, .related = activation_key.number});
    }
    return origin.key;
}

bool PredictionKeys::is_pending(PredictionKey key) const {
    return find(key) != nullptr;
}

const PredictionKeys::Pending* PredictionKeys::find(PredictionKey key) const {
    if (!key) {
        return nullptr;
    }
    // It is nearly always among the newest.
    for (std::size_t index = pending_.size(); index > 0; --index) {
        if (pending_[index - 1].key == key) {
            return &pending_[index - 1];
        }
    }
    return nullptr;
}

template <class Matches>
std::vector<PredictionKey> PredictionKeys::settle(EventKind kind, Cause cause, Matches matches) {
    std::vector<PredictionKey> settled;
    std::size_t kept = 0;
    for (const Pending& pending : pending_) {
        if (matches(pending, settled)) {
            settled.push_back(pending.key);
            machine_.emit(pending.origin.with(cause), {.kind = kind, .actor = pending.actor});
        } else {
            pending_[kept++] = pending;
        }
    }
    pending_.resize(kept);
    return settled;
}

std::vector<PredictionKey> PredictionKeys::reject(PredictionKey key) {
    // One pass is enough, because a key comes before its dependents.
    return settle(EventKind::key_rejected, Cause::rejection,
                  [&](const Pending& pending, const std::vector<PredictionKey>& rejected) {
                      return pending.key == key ||
                             (pending.key.is_of_timer() && pending.parent == key) ||
                             std::ranges::find(rejected, pending.parent) != rejected.end();
                  });
}

std::vector<PredictionKey> PredictionKeys::reject_all() {
    return settle(EventKind::key_rejected, Cause::rejection,
                  [](const Pending& /*pending*/, const auto& /*settled*/) { return true; });
}

std::vector<PredictionKey> PredictionKeys::catch_up(PredictionKey key) {
    const Pending* found = find(key);
    if (found == nullptr) {
        return {};
    }
    return settle(EventKind::key_caught_up, Cause::catch_up,
                  [root = found->root](const Pending& pending, const auto& /*settled*/) {
                      return pending.root == root;
                  });
}

std::vector<PredictionKey> PredictionKeys::catch_up(ActorId actor, const KeyWatermark& watermark) {
    return settle(EventKind::key_caught_up, Cause::catch_up,
                  [&](const Pending& pending, const auto& /*settled*/) {
                      return pending.actor == actor && !pending.key.is_of_timer() &&
                             key_distance(pending.key, watermark.key) >= 0 &&
                             std::ranges::count(watermark.unopened, pending.key) == 0;
                  });
}

std::vector<PredictionKey> PredictionKeys::catch_up(ActorId actor, const TimerProgress& progress) {
    return settle(EventKind::key_caught_up, Cause::catch_up,
                  [&](const Pending& pending, const auto& /*settled*/) {
                      return pending.actor == actor && pending.key.is_of_timer() &&
                             has_passed(progress, pending.origin.activation, pending.timer_window);
                  });
}

std::vector<PredictionKey> PredictionKeys::sweep_behind(PredictionKey caught_up) {
    return settle(EventKind::key_swept, Cause::catch_up,
                  [&](const Pending& pending, const auto& /*settled*/) {
                      return !pending.key.is_of_timer() &&
                             key_distance(pending.key, caught_up) > stale_distance;
                  });
}

void PredictionKeys::report_pending() const {
    for (const Pending& pending : pending_) {
        machine_.emit(pending.origin, {.kind = EventKind::final_key, .actor = pending.actor});
    }
}

} // namespace laglab::core
