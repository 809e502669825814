#include <laglab/core/coroutine.hpp>

namespace laglab {
namespace {

class CoroutineBody final : public AbilityBody {
public:
    CoroutineBody(Ability& ability, Coroutine coroutine)
        : ability_(ability), coroutine_(std::move(coroutine)) {}

    Status resume() override { return coroutine_.resume(ability_); }

private:
    Ability& ability_;
    Coroutine coroutine_;
};

} // namespace

BodyFactory coroutine_body(std::function<Coroutine(Ability&)> body) {
    return [body = std::move(body)](Ability& ability) {
        return std::make_unique<CoroutineBody>(ability, body(ability));
    };
}

} // namespace laglab
