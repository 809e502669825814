#pragma once

#include "core/sessions/sessions.hpp"
#include "core/views/listeners.hpp"

namespace laglab::core {

// Death and respawn: decided on the server, and followed on clients.
class Avatars final : public Bus::Subscriber {
public:
    Avatars(const Systems& systems, ActiveEffects& effects, Listeners& listeners,
            Abilities& abilities, Triggers& triggers, Sessions& sessions)
        : systems_(systems), effects_(effects), listeners_(listeners), abilities_(abilities),
          triggers_(triggers), sessions_(sessions) {}

    // On the server, before frame 0: notes the state that a new avatar starts in.
    void remember(const Actor& actor);
    void on_notification(ActorId actor, const Notification& notification,
                         const Origin& origin) override;

    // On a client. `receive` comes before the rest of an update, so that listeners on an old avatar
    // hear nothing of the new one, and `announce` after it.
    void receive(Authority authority, Actor& actor, AvatarState state);
    void announce();

private:
    void judge_health(Actor& actor, const DeathRule& rule, float health, const Origin& origin);
    void die(Actor& actor, ActorId killer, const Origin& origin);
    void respawn(Actor& actor);
    void renew_system(Actor& actor);
    void report_death(const Actor& actor, const Origin& origin) const;
    void report_respawn(const Actor& actor, const Origin& origin);
    void announce_avatar(const Actor& actor);

    const Systems& systems_;
    ActiveEffects& effects_;
    Listeners& listeners_;
    Abilities& abilities_;
    Triggers& triggers_;
    Sessions& sessions_;
    std::map<ActorId, std::vector<AttributeState>> initial_;
    std::map<ActorId, float> first_health_; // Above 0: a starting effect may be what sets it.
    std::map<ActorId, Timer> fates_; // Until the death of the dying, or the respawn of the dead.
    std::vector<std::pair<ActorId, AvatarState>> changed_; // With the state before.
};

} // namespace laglab::core
