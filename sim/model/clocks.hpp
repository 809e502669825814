#pragma once

#include <cstdint>
#include <string_view>

namespace laglab::sim {

// Whether the machines share one exact grid of frames, or the seed gives each its own.
enum class Clocks : std::uint8_t { aligned, free };

constexpr std::string_view name_of(Clocks clocks) {
    return clocks == Clocks::free ? "free" : "aligned";
}

} // namespace laglab::sim
