// A server and clients that are started one by one, as a person would, and strangers at their door.
#include "net/connection/connection.hpp"
#include "sim/run/socket_session.hpp"
#include "tests/net/mailbox.hpp"
#include "tests/support/program.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <csignal>

namespace laglab::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::string_view endless_match = R"(attributes: {Weapon: {Ammo: 100000}}
effects: {Round: {modifiers: [{attribute: Ammo, add: -1}]}}
abilities: {Fire: {cost: Round}}
players: {p1: {abilities: [Fire]}, p2: {abilities: [Fire]}}
network: {rtt: 40ms}
duration: 250s
script:
  - {at: 0, by: p1, tap: Fire, every: 100ms}
  - {at: 0, by: p2, tap: Fire, every: 100ms}
)";

// Whether the second text comes to stand after the first.
bool tells(const Program& program, const std::string& first, const std::string& then = "") {
    return eventually([&] {
        const std::string out = program.out();
        return out.find(first) != std::string::npos &&
               out.find(then, out.find(first)) != std::string::npos;
    });
}

class ByHand : public testing::TestWithParam<std::string> {
public:
    TempFolder folder;
    const std::string file = folder.write("match.yaml", endless_match);
    Program host{{"server", file, "--transport", GetParam(), "--port", "0", "--wait-for", "1"}};
    const std::uint16_t port = port_of(host);

    [[nodiscard]] std::vector<std::string> as(const std::string& player,
                                              std::uint16_t through = 0) const {
        return {"client",   file,   "--transport", GetParam(),
                "--player", player, "--connect",   std::to_string(through == 0 ? port : through)};
    }
};

TEST_P(ByHand, ALateJoinerCatchesUpAndLeavesCleanlyAtCtrlC) {
    const Program first(as("p1"));
    ASSERT_TRUE(tells(host, "p1's Ammo is now 99995"));
    Program late(as("p2"));
    ASSERT_TRUE(tells(late, "logs in", "p1's Ammo is now"));
    ASSERT_TRUE(tells(late, "hears that the server accepted Fire"));
    EXPECT_THAT(late.out(), Not(HasSubstr("refuses Fire")));
    kill(late.id(), SIGINT);
    EXPECT_EQ(late.finish(), 0) << late.err();
    EXPECT_THAT(late.out(), HasSubstr("disconnects from server"));
    EXPECT_TRUE(tells(host, "p2 logs out", "accepts and starts p1's Fire"));
}

TEST_P(ByHand, AKilledClientLeavesTheOthersPlayingAndGetsItsActorBack) {
    const Program first(as("p1"));
    ASSERT_TRUE(tells(host, "p1's Ammo is now"));
    Program victim(as("p2"));
    ASSERT_TRUE(tells(host, "p2's Ammo is now 99997"));
    kill(victim.id(), SIGKILL);
    victim.finish();
    const Program again(as("p2"));
    ASSERT_TRUE(tells(host, "p2 logs out", "accepts and starts p1's Fire"));
    ASSERT_TRUE(tells(again, "has caught up"));
    ASSERT_TRUE(tells(host, "p2 logs out", "p2's Ammo is now"));
    const std::string after = host.out().substr(host.out().find("p2 logs out"));
    EXPECT_THAT(after, Not(HasSubstr("p2's Ammo is now 99999")));
}

TEST_P(ByHand, ClientsOfADeadServerSaySoAndExit) {
    Program client(as("p1"));
    ASSERT_TRUE(tells(client, "has caught up"));
    kill(host.id(), SIGKILL);
    EXPECT_EQ(client.finish(), 3);
    EXPECT_THAT(client.err(), HasSubstr("laglab: lost the connection with the server at"));
}

TEST_P(ByHand, ClientsOfASilentServerTimeOut) {
    std::vector<std::string> command = as("p1");
    command.insert(command.end(), {"--set", "network.timeout=3s"});
    Program client(command);
    ASSERT_TRUE(tells(client, "presses Fire"));
    kill(host.id(), SIGSTOP);
    EXPECT_EQ(client.finish(), 3);
    EXPECT_THAT(client.err(), HasSubstr("it timed out"));
}

TEST_P(ByHand, AMatchCanBePlayedThroughTheProxy) {
    Program proxy({"proxy", "--listen", "0", "--to", std::to_string(port), "--transport",
                   GetParam(), "--net", "rtt=60ms,loss=10%,corrupt=5%,duplicate=10%", "--json"});
    const Program client(as("p1", port_of(proxy)));
    ASSERT_TRUE(tells(client, "hears that the server accepted Fire (key 10)"));
    kill(proxy.id(), SIGINT);
    EXPECT_EQ(proxy.finish(), 0);
    const auto up = nlohmann::json::parse(proxy.out())["up"];
    EXPECT_GT(up["packets"], 0);
    EXPECT_EQ(up["configured"]["delay_seconds"], 0.03);
    EXPECT_GE(up["observed"]["delay_seconds"], 0.03);
}

INSTANTIATE_TEST_SUITE_P(Over, ByHand, testing::Values("udp", "tcp"),
                         [](const auto& test) { return test.param; });

// A client that speaks the protocol for itself, to this test's own server.
class Stranger {
public:
    Stranger(const std::string& file, std::uint16_t port)
        : hello{.definitions = sim::load_scenario(file).fingerprint, .player = "p1"},
          socket_(net::connect(net::Protocol::udp, {.port = port}, mailbox)) {}

    // An arrival of 0 makes it a packet of the handshake.
    void send(net::ByteView packet, std::uint64_t arrival = 1) {
        net::ByteWriter datagram;
        datagram.varint(arrival).bytes(net::Bytes(arrival == 0 ? 0 : 2)).bytes(packet);
        socket_->send(net::PeerId::server, datagram.written());
    }

    // Its answer also shows that the server has read all that was sent before.
    net::Answer ask(net::ByteView packet) {
        mailbox.packets.clear();
        send(packet, 0);
        std::optional<net::Answer> answer;
        repeat_until([&] {
            socket_->receive_until(in_a_moment());
            for (const auto& [from, datagram] : mailbox.packets) {
                answer = answer ? answer : net::decode_answer(net::ByteView(datagram).subspan(1));
            }
            return answer.has_value();
        });
        return answer.value();
    }

    net::Token take_seat() {
        hello.cookie = std::get<net::Challenge>(ask(encode(hello))).cookie;
        return std::get<net::Welcome>(ask(encode(hello))).token;
    }

    net::Hello hello;
    Mailbox mailbox;

private:
    std::unique_ptr<net::Socket> socket_;
};

net::Bytes disconnect_under(net::Token token) {
    net::Connection connection({token});
    connection.close(net::CloseReason::left);
    const net::ByteView packet = connection.poll_packet({});
    return {packet.begin(), packet.end()};
}

using Strangers = ByHand;

TEST_P(Strangers, GetNoMoreBytesThanTheySentAndNoSeat) {
    Stranger stranger(file, port);
    const net::Bytes tiny =
        net::sealed(std::as_bytes(std::span(std::string_view("\x01\x06laglab\x09   "))), {});
    for (const net::Bytes& hello : {tiny, encode(stranger.hello)}) {
        EXPECT_FALSE(std::holds_alternative<net::Welcome>(stranger.ask(hello)));
        ASSERT_EQ(stranger.mailbox.packets.size(), 1);
        EXPECT_LE(stranger.mailbox.packets[0].second.size(), hello.size() + 1);
    }
    EXPECT_THAT(host.err(), Not(HasSubstr("connected from")));
}

TEST_P(Strangers, AreIgnoredWithTheWrongAddressOrTheWrongToken) {
    Stranger player(file, port);
    const net::Token token = player.take_seat();
    Stranger stranger(file, port);
    stranger.send(disconnect_under(token));
    stranger.ask(encode(stranger.hello));
    player.send(disconnect_under(net::Token{index_of(token) + 1}), 2);
    ASSERT_TRUE(tells(host, "refuses a packet from p1"));
    EXPECT_THAT(host.out(), Not(HasSubstr("p1 has left")));
    player.send(disconnect_under(token));
    EXPECT_TRUE(tells(host, "p1 has left"));
}

TEST_P(Strangers, AreDroppedWithAReasonIfTheyFillTheirQueue) {
    Stranger player(file, port);
    player.take_seat();
    const net::Bytes filler(1000);
    for (std::size_t sent = 0; sent <= sim::SocketSession::waiting_bytes_max / filler.size();
         ++sent) {
        player.send(filler, 1'000'000'000);
        if (sent % 50 == 0) {
            player.ask(encode(player.hello));
        }
    }
    EXPECT_TRUE(tells(host, "closes the connection with p1: too many packets were waiting"));
}

INSTANTIATE_TEST_SUITE_P(Over, Strangers, testing::Values("udp"),
                         [](const auto& test) { return test.param; });

TEST(ProxyCommand, NamesTheOptionAtFault) {
    const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes{
        {{"--net", "mobil"}, "--net mobil: unknown profile 'mobil'; did you mean 'mobile'?"},
        {{"--at", "rtt=1s"}, "--at rtt=1s: expected a time and what changes then"},
        {{"--at", "2s..1s:bad"}, "the second time must be after the first"},
        {{"--at", "5:bad"}, "--at 5:bad: 5 has no unit"},
        {{"--net", "protocol=tcp"}, "set by --transport"},
        {{"--for", "0"}, "--for 0: expected a duration above 0"},
        {{"--to", "70000"}, "--to: expected a whole number from 1 to 65535"},
    };
    for (const auto& [options, complaint] : mistakes) {
        Program proxy({"proxy", "--listen", "0", options[0], options[1]});
        EXPECT_EQ(proxy.finish(), 2);
        EXPECT_THAT(proxy.err(), HasSubstr(complaint));
    }
}

} // namespace
} // namespace laglab::test
