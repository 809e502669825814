#include "core/views/predicted_changes.hpp"

namespace laglab::core {

void apply_predicted_changes(Actor& actor) {
    using enum PredictedChange::Kind;
    std::erase_if(actor.predicted_changes, [&](const PredictedChange& predicted) {
        const HeldEffect* held = actor.holder_of(predicted.handle);
        return held == nullptr || (predicted.kind == tick && predicted.tick <= held->state.ticks);
    });
    for (const auto* list : {&actor.state().effects, &std::as_const(actor).overlay}) {
        for (const HeldEffect& held : *list) {
            // A stack that bears another key by now has been renewed, and its expiry is unknown.
            held.is_hidden =
                std::ranges::any_of(actor.predicted_changes, [&](const PredictedChange& predicted) {
                    return predicted.handle == held.handle &&
                           (predicted.kind == removal ||
                            (predicted.kind == expiry && predicted.origin.key == held.state.key));
                });
        }
    }
}

} // namespace laglab::core
