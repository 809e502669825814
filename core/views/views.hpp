#pragma once

#include "core/cues/cues.hpp"
#include "core/views/attribute_values.hpp"
#include "core/views/listeners.hpp"
#include "core/views/tag_counts.hpp"

namespace laglab::core {

// Derives what the player sees of an actor from its state and its overlay, and reports how that
// differs from before. Undo and Redo need no code of their own: both delete entries and refresh.
class Views {
public:
    Views(Machine& machine, const Actors& actors, Cues& cues, Listeners& listeners)
        : machine_(machine), cues_(cues), listeners_(listeners), tags_(machine),
          values_(machine, actors) {}

    // Before frame 0: brings the view in line with the base values, and tells nobody.
    void prepare(Authority authority, Actor& actor);
    void show_initial(const Actor& actor) const;
    // Call after any change to the actor's state, overlay or tags. It posts notifications, so
    // anything may have changed by the time that it returns.
    void refresh(Actor& actor, const Origin& origin);
    // The same for a client, and faster, if nothing but attributes has changed.
    void refresh_attributes(Actor& actor, const Origin& origin);

private:
    void post_notifications(const Actor& actor, const Origin& origin, std::size_t first);
    void show_stacks(Actor& actor, const Origin& origin);
    void show_tags(Actor& actor, const Origin& origin);
    void show_attributes(Actor& actor, const Origin& origin);
    void show_cues(Actor& actor, Cause cause);
    [[nodiscard]] bool follows_from_child(const Actor& actor, TagId tag) const;

    Machine& machine_;
    Cues& cues_;
    Listeners& listeners_;
    TagCounter tags_;
    AttributeValues values_;
    // Scratch space, kept so that a refresh allocates nothing.
    View next_;
    // A stack: a refresh that follows from a notification uses the part above.
    std::vector<Notification> notifications_;
};

} // namespace laglab::core
