#pragma once

#include <cstdint>
#include <optional>

namespace laglab::sim::os {

// A net::DropCounter. Only Linux has an answer.
std::optional<std::uint32_t> count_drops(std::intptr_t socket);

} // namespace laglab::sim::os
