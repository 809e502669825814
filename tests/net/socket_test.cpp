#include "tests/net/full_listener.hpp"
#include "tests/net/mailbox.hpp"

#include <gmock/gmock.h>

#include <utility>

namespace laglab::test {
namespace {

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

TEST_P(Sockets, AListenerOnEveryAddressAnswersFromTheOneThatWasAsked) {
    listener = net::listen(GetParam(), {"0.0.0.0"}, at_server);
    for (const char* host : {"127.0.0.2", "127.0.0.1", "127.0.0.3"}) {
        // A connected socket takes nothing from another address.
        const auto client =
            net::connect(GetParam(), {host, listener->local_address().port}, at_client);
        client->send(net::PeerId::server, net::Bytes(1));
        ASSERT_TRUE(receive_one(*listener, at_server.packets));
        listener->send(std::exchange(at_server.packets, {}).front().first, net::Bytes(2));
        ASSERT_TRUE(receive_one(*client, at_client.packets)) << host;
        at_client.packets.clear();
    }
}

TEST_P(Sockets, ABusyPortIsAnError) {
    EXPECT_THROW(net::listen(GetParam(), listener->local_address(), at_client), net::SocketError);
}

INSTANTIATE_TEST_SUITE_P(Both, Sockets, testing::Values(net::Protocol::udp, net::Protocol::tcp),
                         [](const auto& test) {
                             return test.param == net::Protocol::udp ? "udp" : "tcp";
                         });

TEST(TcpSocket, APeerThatStopsReadingIsDroppedAndHoldsUpNobody) {
    Mailbox at_server;
    Mailbox at_reader;
    Mailbox never_read;
    const auto listener = net::listen(net::Protocol::tcp, {}, at_server);
    std::vector<std::unique_ptr<net::Socket>> clients;
    std::vector<net::PeerId> peers;
    for (Mailbox* mailbox : {&never_read, &at_reader}) {
        clients.push_back(net::connect(net::Protocol::tcp, listener->local_address(), *mailbox));
        clients.back()->send(net::PeerId::server, {});
        ASSERT_TRUE(receive_one(*listener, at_server.packets));
        peers.push_back(std::exchange(at_server.packets, {}).front().first);
    }
    // All of this is in one thread, so a send that blocked would never return.
    const net::Bytes packet(net::datagram_bytes_max);
    for (int round = 0; round < 200 && at_server.closings.empty(); ++round) {
        for (int sent = 0; sent < 500; ++sent) {
            listener->send(peers[0], packet);
        }
        listener->send(peers[1], packet);
        ASSERT_TRUE(receive_one(*clients[1], at_reader.packets));
        at_reader.packets.clear();
    }
    EXPECT_EQ(at_server.closings, std::vector<std::string>{"it has stopped reading"});
}

TEST(TcpSocket, GivesUpOnAServerThatNeverAnswers) {
    const FullListener server;
    Mailbox mailbox;
    EXPECT_THAT(
        [&] {
            net::connect(net::Protocol::tcp, {.port = server.port()}, mailbox,
                         std::chrono::milliseconds(20));
        },
        testing::ThrowsMessage<net::SocketError>(testing::HasSubstr("timed out")));
}

TEST(TcpSocket, SaysWhenThePeerCloses) {
    Mailbox mailbox;
    const auto listener = net::listen(net::Protocol::tcp, {}, mailbox);
    net::connect(net::Protocol::tcp, listener->local_address(), mailbox).reset();
    receive_one(*listener, mailbox.closings);
    EXPECT_EQ(mailbox.closings.at(0), "it closed the connection");
}

} // namespace
} // namespace laglab::test
