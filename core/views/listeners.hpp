#pragma once

#include <laglab/core/runtime.hpp>

namespace laglab::core {

// Tells listeners of attribute changes, in the order in which the changes happened.
class Listeners {
public:
    using Callback = std::function<void(const AttributeChange&)>;

    ListenerId add(ActorId actor, AttributeId attribute, Callback callback, SourceLine line = {});
    ListenerId add_for_avatar(ActorId actor, std::function<void()> callback);
    void remove(ListenerId id) {
        listeners_.erase(id);
        avatar_listeners_.erase(id);
    }

    // The actor's ability system is gone, and its attribute listeners hear no more.
    void orphan(ActorId actor);
    // Tells the avatar's listeners. Returns the orphans that are left after that, and drops them.
    std::vector<std::pair<AttributeId, SourceLine>> announce_avatar(ActorId actor);

    // Changes wait for `notify`, so that a listener never sees a half-derived view.
    void queue(const AttributeChange& change);
    void notify();

private:
    struct Listener {
        ActorId actor;
        AttributeId attribute;
        std::shared_ptr<Callback> callback; // Shared, so that it can remove itself while it runs.
        SourceLine line;
        bool is_orphan = false;
    };

    std::map<ListenerId, Listener> listeners_;
    std::map<ListenerId, std::pair<ActorId, std::function<void()>>> avatar_listeners_;
    std::vector<AttributeChange> queued_;
    std::uint32_t issued_ = 0;
    bool is_notifying_ = false;
};

} // namespace laglab::core
