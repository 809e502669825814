#pragma once

#include <asio/ip/tcp.hpp>

namespace laglab::test {

// A TCP port on loopback whose queue of connections is full, so the system drops every further SYN.
class FullListener {
public:
    FullListener() {
        acceptor_.bind({asio::ip::address_v4::loopback(), 0});
        acceptor_.listen(0);
        filler_.connect(acceptor_.local_endpoint());
        acceptor_.wait(asio::socket_base::wait_read);
    }

    [[nodiscard]] std::uint16_t port() const { return acceptor_.local_endpoint().port(); }

private:
    asio::io_context context_;
    asio::ip::tcp::acceptor acceptor_{context_, asio::ip::tcp::v4()};
    asio::ip::tcp::socket filler_{context_};
};

} // namespace laglab::test
