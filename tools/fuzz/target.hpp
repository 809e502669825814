// What the fuzz targets share. Each defines `fuzz`, and includes this once.
#pragma once

#include "sim/load/load.hpp"

#include <laglab/net/bytes.hpp>

#include <cstdio>
#include <cstdlib>

namespace laglab::fuzzing {

void fuzz(net::ByteView input);

inline void require(bool holds, const char* invariant) {
    if (!holds) {
        std::ignore = std::fprintf(stderr, "broken invariant: %s\n", invariant);
        std::abort();
    }
}

// A game that uses every feature of the runtime.
inline const sim::Scenario& game() {
    static const sim::Scenario scenario =
        sim::load_scenario(LAGLAB_SOURCE_DIR "/tests/properties/everything.yaml");
    return scenario;
}

} // namespace laglab::fuzzing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    laglab::fuzzing::fuzz(std::as_bytes(std::span(data, size)));
    return 0;
}
