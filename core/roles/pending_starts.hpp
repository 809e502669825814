#pragma once

#include "core/actors/actor.hpp"

namespace laglab::core {

// PendingServerActivatedAbilities. A grant is state, so the server's call to start an ability can
// overtake it. The call then waits on the owner, with whatever follows about that activation.
class PendingStarts {
public:
    // For a grant that never comes. Beyond this, the oldest is forgotten.
    static constexpr std::size_t held_max = 256;

    PendingStarts(const Machine& machine, const Actors& actors)
        : machine_(machine), actors_(actors) {}

    // False if it need not wait. It drops the starts that the message takes back.
    bool hold(const Message& message);
    // Call after each update. Hands on, in order, what need wait no longer.
    void release(const std::function<void(const Message&)>& handle);
    void clear() { held_.clear(); }

private:
    [[nodiscard]] bool must_wait(const Message& message) const;

    const Machine& machine_;
    const Actors& actors_;
    std::vector<Message> held_;
};

} // namespace laglab::core
