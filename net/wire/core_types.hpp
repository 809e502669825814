// How the small values of core are written. cereal finds these by argument-dependent lookup.
#pragma once

#include <laglab/core/types.hpp>

namespace laglab {

// No key is a single byte.
template <class Archive>
void serialize(Archive& archive, PredictionKey& key) {
    archive(key.number);
    if (key) {
        archive(key.issuer);
    }
}

template <class Archive>
void serialize(Archive& archive, ActivationId& id) {
    archive(id.number);
    if (id) {
        archive(id.starter);
    }
}

} // namespace laglab
