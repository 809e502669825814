// How the small values of core are written. cereal finds these by argument-dependent lookup.
#pragma once

#include <laglab/core/types.hpp>

namespace laglab {

// No key is a single byte.
void serialize(auto& archive, PredictionKey& key) {
    archive(key.number);
    if (key) {
        archive(key.issuer);
    }
}

void serialize(auto& archive, ActivationId& id) {
    archive(id.number);
    if (id) {
        archive(id.starter);
    }
}

} // namespace laglab
