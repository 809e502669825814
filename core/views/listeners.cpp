#include "core/views/listeners.hpp"

#include <utility>

namespace laglab::core {

ListenerId Listeners::add(ActorId actor, AttributeId attribute, Callback callback,
                          SourceLine line) {
    const ListenerId id{++issued_};
    listeners_.emplace(
        id, Listener{actor, attribute, std::make_shared<Callback>(std::move(callback)), line});
    return id;
}

ListenerId Listeners::add_for_avatar(ActorId actor, std::function<void()> callback) {
    const ListenerId id{++issued_};
    avatar_listeners_.emplace(id, std::pair(actor, std::move(callback)));
    return id;
}

void Listeners::orphan(ActorId actor) {
    for (auto& [id, listener] : listeners_) {
        listener.is_orphan |= listener.actor == actor;
    }
}

std::vector<std::pair<AttributeId, SourceLine>> Listeners::announce_avatar(ActorId actor) {
    // On a copy, because a callback may add or remove listeners.
    for (const auto& [id, listener] : std::map(avatar_listeners_)) {
        if (listener.first == actor && avatar_listeners_.contains(id)) {
            listener.second();
        }
    }
    std::vector<std::pair<AttributeId, SourceLine>> orphans;
    std::erase_if(listeners_, [&](const auto& entry) {
        const Listener& listener = entry.second;
        const bool is_left = listener.actor == actor && listener.is_orphan;
        if (is_left) {
            orphans.emplace_back(listener.attribute, listener.line);
        }
        return is_left;
    });
    return orphans;
}

void Listeners::queue(const AttributeChange& change) {
    if (!listeners_.empty()) {
        queued_.push_back(change);
    }
}

void Listeners::notify() {
    if (std::exchange(is_notifying_, true)) {
        return;
    }
    while (!queued_.empty()) {
        for (const AttributeChange& change : std::exchange(queued_, {})) {
            // A callback may add or remove listeners.
            const ListenerId newest{issued_};
            for (auto next = listeners_.begin();
                 next != listeners_.end() && next->first <= newest;) {
                const auto [id, listener] = *next;
                if (listener.actor == change.actor && listener.attribute == change.attribute &&
                    !listener.is_orphan) {
                    (*listener.callback)(change);
                }
                next = listeners_.upper_bound(id);
            }
        }
    }
    is_notifying_ = false;
}

} // namespace laglab::core
