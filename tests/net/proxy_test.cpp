// Real sockets on loopback. Nothing here asserts how soon something happens.
#include "net/wire/bytes.hpp"
#include "tests/net/full_listener.hpp"
#include "tests/net/mailbox.hpp"

#include <laglab/net/proxy.hpp>

#include <asio/ip/udp.hpp>
#include <gmock/gmock.h>

namespace laglab::test {
namespace {

using namespace std::chrono_literals;

// A server, a proxy and clients, all in this thread.
class Proxies : public testing::TestWithParam<net::Protocol> {
public:
    net::SeededFates fates{1};
    Mailbox at_server;
    std::unique_ptr<net::Socket> target = net::listen(GetParam(), {}, at_server);
    std::unique_ptr<net::Proxy> proxy;
    std::array<Mailbox, 3> at_client;
    std::vector<std::unique_ptr<net::Socket>> clients;
    net::ProxyFlow up;
    net::ProxyFlow down;

    void start(const net::DirectionSettings& settings, std::size_t client_count = 1,
               const net::LinkChanges& changes = {}) {
        proxy = std::make_unique<net::Proxy>(
            net::ProxyOptions{{}, target->local_address(), {settings, {}, GetParam()}, changes},
            fates);
        while (clients.size() < client_count) {
            clients.push_back(
                net::connect(GetParam(), proxy->local_address(), at_client.at(clients.size())));
        }
    }

    bool pump_until(const std::function<bool()>& holds) {
        return repeat_until([&] {
            proxy->run_until(in_a_moment());
            const net::ProxyFigures figures = proxy->take_figures();
            up.add(figures.up);
            down.add(figures.down);
            target->receive_until({});
            for (const auto& client : clients) {
                client->receive_until({});
            }
            return holds();
        });
    }

    static net::Bytes holding(std::uint64_t number, std::size_t size = 8) {
        net::Bytes bytes = net::copy_of(net::ByteWriter().fixed(number).written());
        bytes.resize(size);
        return bytes;
    }
};

TEST_P(Proxies, KeepEachClientsTrafficApartAndNeverPassItOnEarly) {
    start({30ms}, 3);
    const auto sent = std::chrono::steady_clock::now();
    for (std::size_t client = 0; client < 3; ++client) {
        clients[client]->send(net::PeerId::server, holding(client));
    }
    ASSERT_TRUE(pump_until([&] { return at_server.packets.size() == 3; }));
    EXPECT_GE(std::chrono::steady_clock::now() - sent, 30ms);
    EXPECT_GE(up.delay_sum, 3 * 30ms);
    EXPECT_EQ(proxy->take_figures().clients, 3);
    for (const auto& [peer, packet] : at_server.packets) {
        target->send(peer, packet);
    }
    for (std::size_t client = 0; client < 3; ++client) {
        ASSERT_TRUE(pump_until([&] { return !at_client.at(client).packets.empty(); }));
        EXPECT_EQ(at_client.at(client).packets.front().second, holding(client));
    }
}

TEST_P(Proxies, OnEveryAddressAnswerFromTheOneThatWasAsked) {
    proxy = std::make_unique<net::Proxy>(
        net::ProxyOptions{{"0.0.0.0"}, target->local_address(), {.protocol = GetParam()}}, fates);
    clients.push_back(
        net::connect(GetParam(), {"127.0.0.2", proxy->local_address().port}, at_client[0]));
    clients[0]->send(net::PeerId::server, holding(1));
    ASSERT_TRUE(pump_until([&] { return !at_server.packets.empty(); }));
    target->send(at_server.packets[0].first, holding(2));
    EXPECT_TRUE(pump_until([&] { return !at_client[0].packets.empty(); }));
}

TEST_P(Proxies, FollowTheirTimedChanges) {
    start({.is_out = true}, 1, {.up = {{0us, {1ms}}}});
    clients[0]->send(net::PeerId::server, holding(1));
    ASSERT_TRUE(pump_until([&] { return !at_server.packets.empty(); }));
    EXPECT_EQ(up.configured_delay_sum, 1ms);
    EXPECT_EQ(up.lost, 0);
}

TEST_P(Proxies, ABusyPortIsAnError) {
    const net::ProxyOptions options{target->local_address(), {.port = 1}, {.protocol = GetParam()}};
    EXPECT_THROW(net::Proxy(options, fates), net::SocketError);
}

INSTANTIATE_TEST_SUITE_P(Both, Proxies, testing::Values(net::Protocol::udp, net::Protocol::tcp),
                         [](const auto& test) {
                             return test.param == net::Protocol::udp ? "udp" : "tcp";
                         });

using UdpProxy = Proxies;

TEST_P(UdpProxy, LosesFivePerCentOfTenThousandDatagrams) {
    start({.loss = 0.05});
    // In batches that no socket's buffer can overflow with.
    for (std::uint64_t number = 1; number <= 10'000; ++number) {
        clients[0]->send(net::PeerId::server, holding(number));
        if (number % 100 == 0) {
            ASSERT_TRUE(pump_until([&] { return at_server.packets.size() + up.lost == number; }));
        }
    }
    EXPECT_THAT(up.lost, testing::AllOf(testing::Ge(435), testing::Le(565)));
}

TEST_P(UdpProxy, DuplicatesAndFlipsOneBit) {
    start({.duplicate = 1, .corrupt = 1});
    clients[0]->send(net::PeerId::server, holding(0));
    ASSERT_TRUE(pump_until([&] { return at_server.packets.size() == 2; }));
    EXPECT_EQ(std::popcount(net::ByteReader(at_server.packets[1].second).fixed<std::uint64_t>()),
              1);
}

TEST_P(UdpProxy, AccountsForEveryDatagramOfABurstThatItsSocketsCannotHold) {
    constexpr std::uint64_t burst = 20'000;
    start({});
    for (std::uint64_t number = 0; number < burst; ++number) {
        clients[0]->send(net::PeerId::server, holding(number, 1000));
    }
    ASSERT_TRUE(pump_until([&] { return up.passed_on + up.unread == burst; }));
    EXPECT_GT(up.unread, 0);

    for (std::uint64_t number = 0; number < burst; ++number) {
        target->send(at_server.packets.at(0).first, holding(number, 1000));
    }
    ASSERT_TRUE(pump_until([&] { return down.passed_on + down.unread == burst; }));
    EXPECT_GT(down.unread, 0);
    EXPECT_EQ(up.passed_on + up.unread, burst);
}

TEST_P(UdpProxy, CountsWhatItCouldNotSend) {
    // The system refuses to send to port 0.
    proxy = std::make_unique<net::Proxy>(net::ProxyOptions{.target = {.port = 0}}, fates);
    clients.push_back(net::connect(GetParam(), proxy->local_address(), at_client[0]));
    clients[0]->send(net::PeerId::server, holding(1));
    ASSERT_TRUE(pump_until([&] { return up.packets == 1; }));
    EXPECT_EQ(up.unsent, 1);
    EXPECT_EQ(up.passed_on, 0);
}

TEST_P(UdpProxy, CountsWhatItTurnsAway) {
    start({.is_out = true}, 0);
    // They share one context, since each socket of laglab's takes several open files.
    asio::io_context context;
    std::vector<asio::ip::udp::socket> senders;
    while (senders.size() <= net::Proxy::clients_max) {
        senders.emplace_back(context, asio::ip::udp::v4())
            .send_to(asio::buffer("x"),
                     {asio::ip::address_v4::loopback(), proxy->local_address().port});
        ASSERT_TRUE(pump_until([&] { return up.packets + up.turned_away == senders.size(); }));
    }
    EXPECT_EQ(up.turned_away, 1);
}

INSTANTIATE_TEST_SUITE_P(Only, UdpProxy, testing::Values(net::Protocol::udp));

using TcpProxy = Proxies;

TEST_P(TcpProxy, LosesNoByteAndPassesOnTheEndAfterThem) {
    start({.delay = 2ms, .jitter = 2ms, .loss = 0.05, .duplicate = 0.2, .corrupt = 0.02});
    for (std::uint64_t number = 0; number < 3000; ++number) {
        clients[0]->send(net::PeerId::server, holding(number, 1000));
    }
    ASSERT_TRUE(pump_until([&] { return up.bytes == 3000UL * 1002; }));
    clients.clear();
    ASSERT_TRUE(pump_until([&] { return !at_server.closings.empty(); }));
    ASSERT_EQ(at_server.packets.size(), 3000);
    for (std::uint64_t number = 0; number < 3000; ++number) {
        ASSERT_EQ(at_server.packets[number].second, holding(number, 1000));
    }
    EXPECT_GT(up.lost, 0);
    EXPECT_TRUE(pump_until([&] { return proxy->take_figures().clients == 0; }));
}

TEST_P(TcpProxy, LetsGoOfAClientThatKeepsSendingToAServerThatHasGone) {
    start({});
    clients[0]->send(net::PeerId::server, holding(1));
    ASSERT_TRUE(pump_until([&] { return !at_server.packets.empty(); }));
    target->forget(at_server.packets[0].first);
    // It never reads, so only a failed send can tell it.
    EXPECT_TRUE(repeat_until([&] {
        clients[0]->send(net::PeerId::server, holding(2));
        proxy->run_until(in_a_moment());
        return !at_client[0].closings.empty();
    }));
}

TEST_P(TcpProxy, ClosesAClientWhoseServerNeverAnswers) {
    const FullListener server;
    proxy = std::make_unique<net::Proxy>(net::ProxyOptions{.target = {.port = server.port()},
                                                           .link = {.protocol = GetParam()},
                                                           .connect_timeout = 20ms},
                                         fates);
    clients.push_back(net::connect(GetParam(), proxy->local_address(), at_client[0]));
    ASSERT_TRUE(pump_until([&] { return !at_client[0].closings.empty(); }));
    EXPECT_EQ(proxy->take_figures().clients, 0);
}

INSTANTIATE_TEST_SUITE_P(Only, TcpProxy, testing::Values(net::Protocol::tcp));

} // namespace
} // namespace laglab::test
