// What the UDP and TCP sockets share.
#pragma once

#include "net/sockets/open.hpp"

#include <asio/executor_work_guard.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/address.hpp>

namespace laglab::net {

// More peers than this are turned away until some are forgotten.
inline constexpr std::size_t peers_max = 1024;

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

    template <class Ip>
    typename Ip::endpoint resolve(const Address& address) {
        typename Ip::resolver resolver(context_);
        const auto results = resolver.resolve(address.host, std::to_string(address.port),
                                              Ip::resolver::numeric_service);
        // "localhost" often lists IPv6 first, but a server listens on 127.0.0.1 by default.
        for (const auto& result : results) {
            if (result.endpoint().address().is_v4()) {
                return result.endpoint();
            }
        }
        return results.begin()->endpoint();
    }

    template <class Endpoint>
    static std::string text_of(const Endpoint& endpoint) {
        const std::string host = endpoint.address().to_string();
        return (endpoint.address().is_v6() ? "[" + host + "]" : host) + ":" +
               std::to_string(endpoint.port());
    }

private:
    static constexpr int late_handlers_max = 4096;

    asio::io_context context_{1};
};

} // namespace laglab::net
