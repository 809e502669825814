#pragma once

#include <asio/ip/tcp.hpp>
#include <asio/steady_timer.hpp>

#include <memory>

namespace laglab::net {

// As async_connect, with a time limit. The system's own, if nothing answers, is over two minutes.
template <class Handler>
void connect_within(std::chrono::nanoseconds limit, asio::ip::tcp::socket& socket,
                    const asio::ip::tcp::endpoint& server, Handler handler) {
    const auto timer = std::make_shared<asio::steady_timer>(socket.get_executor(), limit);
    timer->async_wait([&socket, attempt = std::weak_ptr(timer)](std::error_code error) {
        if (!attempt.expired()) {
            std::ignore = socket.cancel(error);
        }
    });
    socket.async_connect(server, [timer, handler](std::error_code error) {
        handler(error == asio::error::operation_aborted ? asio::error::timed_out : error);
    });
}

} // namespace laglab::net
