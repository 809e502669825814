#include "sim/base/os/socket_drops.hpp"

#include <sys/socket.h>
#ifdef __linux__
#include <linux/sock_diag.h>
#endif

#include <array>

namespace laglab::sim::os {

// SO_RXQ_OVFL tells only with the next datagram, so it would miss the end of a burst.
std::optional<std::uint32_t> count_drops([[maybe_unused]] std::intptr_t socket) {
#ifdef __linux__
    std::array<std::uint32_t, SK_MEMINFO_DROPS + 1> figures{};
    socklen_t size = sizeof(figures);
    if (getsockopt(static_cast<int>(socket), SOL_SOCKET, SO_MEMINFO, figures.data(), &size) == 0 &&
        size == sizeof(figures)) {
        return figures[SK_MEMINFO_DROPS];
    }
#endif
    return std::nullopt;
}

} // namespace laglab::sim::os
