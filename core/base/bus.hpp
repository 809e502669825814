#pragma once

#include "core/base/origin.hpp"

#include <laglab/core/world.hpp>

#include <variant>

namespace laglab::core {

namespace notification {

using laglab::AttributeChanged;
using laglab::TagChanged;

// An effect is no longer inhibited.
struct EffectResumed {
    Serial serial;
};

struct GrantChanged {
    AbilityId ability;
    bool is_granted;
    bool cancels; // Whether a revocation also stops what is running.
};

struct ActivationWanted {
    AbilityId ability;
};

// A montage has come to a place where one of its sweeps is tested.
struct SweepReached {
    MontageId montage;
    Duration position;
};

} // namespace notification

using Notification =
    std::variant<StacksChanged, notification::AttributeChanged, notification::TagChanged,
                 notification::EffectResumed, notification::GrantChanged,
                 notification::ActivationWanted, notification::SweepReached, GameplayEvent>;

// How a lower part of the runtime reaches those above it. As with Unreal's delegates, subscribers
// run at once, and may change anything: whoever posts must hold no reference into a list.
class Bus {
public:
    class Subscriber {
    public:
        virtual ~Subscriber() = default;
        virtual void on_notification(ActorId actor, const Notification& notification,
                                     const Origin& origin) = 0;
    };

    void subscribe(Subscriber& subscriber) { subscribers_.push_back(&subscriber); }

    void post(ActorId actor, const Notification& notification, const Origin& origin) const {
        for (Subscriber* subscriber : subscribers_) {
            subscriber->on_notification(actor, notification, origin);
        }
    }

private:
    std::vector<Subscriber*> subscribers_;
};

} // namespace laglab::core
