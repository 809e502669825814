#include <laglab/net/socket.hpp>

#include <gtest/gtest.h>

namespace laglab::test {
namespace {

using namespace std::chrono_literals;

struct Mailbox final : net::Socket::Receiver {
    std::vector<std::pair<net::PeerId, net::Bytes>> packets;
    std::vector<std::string> closings;

    void on_packet(net::PeerId from, net::ByteView packet) override {
        packets.emplace_back(from, net::Bytes(packet.begin(), packet.end()));
    }
    void on_closed(net::PeerId /*peer*/, const std::string& reason) override {
        closings.push_back(reason);
    }
};

template <class Items>
void receive_one(net::Socket& socket, const Items& items) {
    const auto limit = std::chrono::steady_clock::now() + 60s;
    while (items.empty() && std::chrono::steady_clock::now() < limit) {
        socket.receive_until(std::chrono::steady_clock::now() + 2ms);
    }
}

class Sockets : public testing::TestWithParam<net::Protocol> {
public:
    Mailbox at_server;
    Mailbox at_client;
    std::unique_ptr<net::Socket> listener = net::listen(GetParam(), {}, at_server);
};

TEST_P(Sockets, CarryAFullPacketEachWayOnLoopback) {
    EXPECT_EQ(listener->local_address().host, "127.0.0.1");
    const auto client = net::connect(GetParam(), listener->local_address(), at_client);
    const net::Bytes packet(net::datagram_bytes_max, std::byte{42});
    client->send(net::PeerId::server, packet);
    receive_one(*listener, at_server.packets);
    EXPECT_EQ(at_server.packets.at(0).second, packet);
    listener->send(at_server.packets.at(0).first, packet);
    receive_one(*client, at_client.packets);
    EXPECT_EQ(at_client.packets.at(0), std::pair(net::PeerId::server, packet));
}

TEST_P(Sockets, ABusyPortIsAnError) {
    EXPECT_THROW(net::listen(GetParam(), listener->local_address(), at_client), net::SocketError);
}

INSTANTIATE_TEST_SUITE_P(Both, Sockets, testing::Values(net::Protocol::udp, net::Protocol::tcp),
                         [](const auto& test) {
                             return test.param == net::Protocol::udp ? "udp" : "tcp";
                         });

TEST(TcpSocket, SaysWhenThePeerHangsUp) {
    Mailbox mailbox;
    const auto listener = net::listen(net::Protocol::tcp, {}, mailbox);
    net::connect(net::Protocol::tcp, listener->local_address(), mailbox).reset();
    receive_one(*listener, mailbox.closings);
    EXPECT_EQ(mailbox.closings.at(0), "it hung up");
}

} // namespace
} // namespace laglab::test
