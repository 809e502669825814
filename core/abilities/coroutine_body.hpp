#pragma once

#include <laglab/core/coroutine.hpp>

namespace laglab::core {

class CoroutineBody final : public AbilityBody {
public:
    CoroutineBody(Ability& ability, Coroutine coroutine)
        : ability_(ability), coroutine_(std::move(coroutine)) {}

    Status resume() override { return coroutine_.resume(ability_); }

private:
    Ability& ability_;
    Coroutine coroutine_;
};

} // namespace laglab::core
