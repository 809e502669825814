#include "core/views/amendments.hpp"

namespace laglab::core {

void apply_amendments(Actor& actor) {
    using enum Amendment::Kind;
    std::erase_if(actor.amendments, [&](const Amendment& amendment) {
        const HeldEffect* held = actor.holder_of(amendment.appearance);
        return held == nullptr || (amendment.kind == tick && amendment.tick <= held->state.ticks);
    });
    for (std::vector<HeldEffect>* list : {&actor.effects, &actor.overlay}) {
        for (HeldEffect& held : *list) {
            // A stack that bears another key by now has been renewed, and its expiry is unknown.
            held.is_hidden = std::ranges::any_of(actor.amendments, [&](const Amendment& amendment) {
                return amendment.appearance == held.appearance &&
                       (amendment.kind == removal ||
                        (amendment.kind == expiry && amendment.origin.key == held.state.key));
            });
        }
    }
}

} // namespace laglab::core
