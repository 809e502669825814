#pragma once

#include "core/abilities/abilities.hpp"

namespace laglab::core {

// Passes notifications to running abilities, and starts and stops those that it triggers. A trigger
// fires only on the machine where its ability starts.
class Triggers final : public Bus::Subscriber {
public:
    Triggers(const Systems& systems, Abilities& abilities);

    // For an actor that enters the world: tries what activates on being granted.
    void start_passives(Actor& actor);
    void on_notification(ActorId actor, const Notification& notification,
                         const Origin& origin) override;

private:
    void fire(Actor& actor, AbilityId ability, const Trigger& trigger,
              const Notification& notification, const Origin& origin);
    void on_grant(Actor& actor, const notification::GrantChanged& change, const Origin& origin);

    const Systems& systems_;
    Abilities& abilities_;
    std::vector<std::pair<AbilityId, Trigger>> triggers_;
    std::multimap<TagId, std::size_t> by_tag_; // Positions in that list.
};

} // namespace laglab::core
