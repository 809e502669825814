// Between laglab's addresses and asio's.
#pragma once

#include <laglab/net/socket.hpp>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/ip/udp.hpp>

namespace laglab::net {

using Tcp = asio::ip::tcp;
using Udp = asio::ip::udp;

// Throws std::system_error.
template <class Ip>
typename Ip::endpoint resolve(asio::io_context& context, const Address& address) {
    typename Ip::resolver resolver(context);
    const auto results =
        resolver.resolve(address.host, std::to_string(address.port), Ip::resolver::numeric_service);
    // "localhost" often lists IPv6 first, but a server listens on 127.0.0.1 by default.
    for (const auto& result : results) {
        if (result.endpoint().address().is_v4()) {
            return result.endpoint();
        }
    }
    return results.begin()->endpoint();
}

inline Address address_of(const auto& endpoint) {
    return {endpoint.address().to_string(), endpoint.port()};
}

template <class Endpoint>
std::string text_of(const Endpoint& endpoint) {
    const std::string host = endpoint.address().to_string();
    return (endpoint.address().is_v6() ? "[" + host + "]" : host) + ":" +
           std::to_string(endpoint.port());
}

} // namespace laglab::net
