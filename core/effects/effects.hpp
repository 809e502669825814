#pragma once

#include "core/effects/application.hpp"

namespace laglab::core {

// Applying and removing effects. The server changes the state, and a client its overlay.
class Effects {
public:
    virtual ~Effects() = default;
    virtual void apply(const EffectSpec& spec, Actor& target, Origin origin) = 0;
    virtual void remove(EffectId effect, Actor& target, const Origin& origin) = 0;
};

} // namespace laglab::core
