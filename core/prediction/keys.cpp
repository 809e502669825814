#include "core/prediction/keys.hpp"

#include "core/prediction/key_distance.hpp"

#include <algorithm>

namespace laglab::core {

PredictionKey PredictionKeys::issue(ActorId actor, Origin origin) {
    last_number_ = static_cast<std::uint16_t>((last_number_ % PredictionKey::number_max) + 1);
    const PredictionKey key{last_number_, machine_.id};
    if (machine_.is_server()) {
        return key;
    }
    // A catch-up spreads along a chain, but the server reaches a timer at a time of its own.
    const Pending* outer = in_scope_.is_of_timer() ? nullptr : find(in_scope_);
    const PredictionKey parent = outer != nullptr ? outer->key : PredictionKey{};
    const PredictionKey root = outer != nullptr ? outer->root : key;
    origin.key = key;
    pending_.push_back({key, parent, root, actor, origin});
    machine_.emit(origin,
                  {.kind = EventKind::key_opened, .actor = actor, .related = parent.number});
    return key;
}

PredictionKey PredictionKeys::issue_for_timer(PredictionKey key, ActorId actor, std::uint32_t nth,
                                              Origin origin, bool has_passed) {
    LAGLAB_ASSERT(key.is_of_timer() && acknowledgement_.has_timer_keys());
    const PredictionKey activation_key = std::exchange(origin.key, key);
    origin.cause = Cause::timer;
    if (machine_.is_server()) {
        machine_.emit(origin, {.kind = EventKind::key_processed, .actor = actor});
    } else if (has_passed || is_pending(origin.key)) {
        return {};
    } else {
        pending_.push_back({origin.key, activation_key, origin.key, actor, origin, nth});
        machine_.emit(
            origin,
            {.kind = EventKind::key_opened, .actor = actor, .related = activation_key.number});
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
    const auto found = std::ranges::find(pending_.rbegin(), pending_.rend(), key, &Pending::key);
    return found == pending_.rend() ? nullptr : &*found;
}

template <class Matches>
std::vector<PredictionKey> PredictionKeys::settle(EventKind kind, Cause cause, Matches matches) {
    LAGLAB_ASSERT(!machine_.is_server());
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
    const bool reaches_parents = machine_.engine().catches_up_parents;
    return settle(EventKind::key_caught_up, Cause::catch_up,
                  [&, root = found->root](const Pending& pending, const auto& settled) {
                      return pending.root == root &&
                             (reaches_parents || pending.key == key ||
                              std::ranges::count(settled, pending.parent) > 0);
                  });
}

void PredictionKeys::catch_up(std::vector<PredictionKey>& settled,
                              const std::function<bool(const Pending&)>& is_covered) {
    std::ranges::copy(settle(EventKind::key_caught_up, Cause::catch_up,
                             [&](const Pending& pending, const auto& /*settled*/) {
                                 return is_covered(pending);
                             }),
                      std::back_inserter(settled));
}

std::vector<PredictionKey> PredictionKeys::sweep_behind(PredictionKey caught_up) {
    // In the order of StaleKeys.
    constexpr std::array causes{Cause::catch_up, Cause::rejection, Cause::local};
    const StaleKeys fate = machine_.engine().stale_keys;
    auto swept = settle(EventKind::key_swept, causes.at(index_of(fate)),
                        [&](const Pending& pending, const auto& /*settled*/) {
                            return !pending.key.is_of_timer() &&
                                   key_distance(pending.key, caught_up) > stale_distance;
                        });
    has_dropped_any_ |= fate == StaleKeys::drop && !swept.empty();
    return swept;
}

void PredictionKeys::report_pending() const {
    for (const Pending& pending : pending_) {
        machine_.emit(pending.origin, {.kind = EventKind::final_key, .actor = pending.actor});
    }
}

} // namespace laglab::core
