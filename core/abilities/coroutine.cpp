#include "core/abilities/coroutine_body.hpp"

namespace laglab {

BodyFactory coroutine_body(std::function<Coroutine(Ability&)> body) {
    return [body = std::move(body)](Ability& ability) {
        return std::make_unique<core::CoroutineBody>(ability, body(ability));
    };
}

} // namespace laglab
