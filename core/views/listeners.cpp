#include "core/views/listeners.hpp"

#include <utility>

namespace laglab::core {

ListenerId Listeners::add(ActorId actor, AttributeId attribute, Callback callback) {
    const ListenerId id{++issued_};
    listeners_.emplace(id,
                       Listener{actor, attribute, std::make_shared<Callback>(std::move(callback))});
    return id;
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
                if (listener.actor == change.actor && listener.attribute == change.attribute) {
                    (*listener.callback)(change);
                }
                next = listeners_.upper_bound(id);
            }
        }
    }
    is_notifying_ = false;
}

} // namespace laglab::core
