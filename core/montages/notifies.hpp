#pragma once

#include "core/actors/actor.hpp"

namespace laglab::core {

// How far one playing of a montage has got through its notifies and notify states.
class NotifyCursor {
public:
    // At one position, they come in this order.
    enum class Kind : std::uint8_t { state_end, notify, state_begin };

    struct Mark {
        Duration position = forever; // If none is left.
        Kind kind = Kind::state_end;
        std::size_t index = 0;

        friend auto operator<=>(const Mark&, const Mark&) = default;
    };

    explicit NotifyCursor(const MontageDefinition& montage)
        : montage_(&montage), is_open_(montage.notify_states.size()) {}

    // Passes no notify on the way. States that it leaves or lands in have their marks there.
    void seek(Duration position);
    [[nodiscard]] Mark next() const;
    // What lies on the border of two sections belongs to the later one, but for a state's end.
    [[nodiscard]] bool is_within(const Mark& mark, SectionId section) const;
    // Moves past the mark that `next` gave, and returns its event.
    TagId pass(const Mark& mark);
    // The end events of the states that are open.
    [[nodiscard]] std::vector<TagId> pending_ends() const;

private:
    const MontageDefinition* montage_;
    std::vector<bool> is_open_;
    Duration reached_{};
    std::size_t next_notify_ = 0;
};

// Sends the event once, unless a fault is waiting for it.
void send_notify(const Machine& machine, Actor& actor, TagId event, const Origin& origin);

} // namespace laglab::core
