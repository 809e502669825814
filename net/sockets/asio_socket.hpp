// What the UDP and TCP sockets share.
#pragma once

#include "net/sockets/endpoints.hpp"

#include <asio/executor_work_guard.hpp>
#include <asio/io_context.hpp>

namespace laglab::net {

// More peers than this are turned away. It is well below the usual limit on open files.
inline constexpr std::size_t peers_max = 512;

class AsioSocket : public Socket {
public:
    void receive_until(std::chrono::steady_clock::time_point deadline) final {
        const auto keep_running = asio::make_work_guard(context_);
        context_.restart();
        context_.run_until(deadline);
        // Even past the deadline, take what has arrived, but never be held here by a flood.
        for (int handled = 0; handled < late_handlers_max && context_.poll_one() > 0;) {
            ++handled;
        }
    }

protected:
    asio::io_context& context() { return context_; }

private:
    static constexpr int late_handlers_max = 4096;

    asio::io_context context_{1};
};

enum class SocketRole : std::uint8_t { listener, connector };

// Both throw std::system_error.
std::unique_ptr<Socket> open_udp(SocketRole role, const Address& address,
                                 Socket::Receiver& receiver);
std::unique_ptr<Socket> open_tcp(SocketRole role, const Address& address,
                                 Socket::Receiver& receiver, Duration connect_timeout);

} // namespace laglab::net
