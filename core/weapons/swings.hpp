#pragma once

#include "core/arena/space.hpp"
#include "core/effects/application.hpp"

#include <map>
#include <tuple>

namespace laglab::core {

// The sweeps of montages. Each machine that plays one tests it against the actors that it shows.
class Swings final : public Bus::Subscriber {
public:
    Swings(const Machine& machine, Actors& actors, const Space& space, Effects& effects)
        : machine_(machine), actors_(actors), space_(space), effects_(effects) {}

    void on_notification(ActorId actor, const Notification& notification,
                         const Origin& origin) override;

private:
    // One pass through one sweep.
    struct Pass {
        ActivationId activation{};
        MontageId montage{};
        Duration reached = forever;
        std::vector<ActorId> hit{};
    };

    [[nodiscard]] std::vector<ActorId> touched(const Actor& swinger, const Sweep& sweep,
                                               Duration position) const;
    void strike(const Actor& swinger, MontageId montage, const Sweep& sweep, ActorId target,
                const Origin& origin);

    const Machine& machine_;
    Actors& actors_;
    const Space& space_;
    Effects& effects_;
    // By the slot of the montage, and the position of the sweep.
    std::map<std::tuple<ActorId, std::size_t, std::size_t>, Pass> passes_;
};

} // namespace laglab::core
