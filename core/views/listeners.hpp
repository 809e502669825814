#pragma once

#include <laglab/core/runtime.hpp>

namespace laglab::core {

// Tells listeners of attribute changes, in the order in which the changes happened.
class Listeners {
public:
    using Callback = std::function<void(const AttributeChange&)>;

    ListenerId add(ActorId actor, AttributeId attribute, Callback callback);
    void remove(ListenerId id) { listeners_.erase(id); }

    // Changes wait for `notify`, so that a listener never sees a half-derived view.
    void queue(const AttributeChange& change);
    void notify();

private:
    struct Listener {
        ActorId actor;
        AttributeId attribute;
        std::shared_ptr<Callback> callback; // Shared, so that it can remove itself while it runs.
    };

    std::map<ListenerId, Listener> listeners_;
    std::vector<AttributeChange> queued_;
    std::uint32_t issued_ = 0;
    bool is_notifying_ = false;
};

} // namespace laglab::core
