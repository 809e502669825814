#include "net/wire/packet.hpp"
#include "net/wire/siphash.hpp"

#include <gtest/gtest.h>

namespace laglab::test {
namespace {

using namespace std::chrono_literals;

class Handshake : public testing::Test {
public:
    const net::Fingerprint definitions{{"effects", 1}, {"abilities", 2}, {"tags", 3}};
    net::Lobby lobby{definitions, {"ann", "bo"}, {1, 2}};
    Time now{};

    // Both ways through the wire format.
    net::Answer answer_to(const net::Hello& hello, const net::Lobby::Caller& caller) {
        const net::Bytes packet = encode(hello);
        return *net::decode_answer(
            encode(lobby.admit(*net::decode_hello(packet), caller, now), packet.size()));
    }

    net::Answer ask(const std::string& player, const std::string& address) {
        return answer_to({.definitions = definitions, .player = player}, {address, true});
    }

    static std::string text_of(const net::Answer& answer) {
        const auto* welcome = std::get_if<net::Welcome>(&answer);
        return welcome != nullptr ? "machine " + std::to_string(index_of(welcome->machine))
                                  : std::get<net::Denial>(answer).reason;
    }
};

TEST_F(Handshake, NamesBothProtocolVersions) {
    EXPECT_EQ(text_of(answer_to({.version = 7, .definitions = definitions}, {"a"})),
              "the protocol versions differ: the server speaks 3 and the client 7");
}

TEST_F(Handshake, NamesThePartsOfTheDefinitionsThatDiffer) {
    EXPECT_EQ(
        text_of(answer_to({.definitions = {{"effects", 9}, {"abilities", 2}, {"tags", 9}}}, {"a"})),
        "the client's definitions differ from the server's: effects, tags");
}

TEST_F(Handshake, GivesEachSeatOnceHoweverOftenItIsAsked) {
    const auto first = std::get<net::Welcome>(ask("bo", "a"));
    EXPECT_EQ(first.machine, MachineId{2});
    EXPECT_EQ(std::get<net::Welcome>(ask("bo", "a")).token, first.token);
    EXPECT_EQ(text_of(ask("bo", "b")), "the player 'bo' is taken");
    EXPECT_EQ(text_of(ask("cy", "b")), "the server has no player of that name");
    EXPECT_EQ(text_of(answer_to({.definitions = definitions, .nonce = 1}, {"a", true})),
              "this address already plays 'bo'");
    EXPECT_EQ(lobby.seats_taken(), 1);
    EXPECT_EQ(text_of(ask("", "b")), "machine 1");
    EXPECT_EQ(text_of(ask("", "c")), "every player is taken");
}

TEST_F(Handshake, ASilentHoldersSeatGoesToWhoeverAsksWithAnotherToken) {
    const net::Token first = std::get<net::Welcome>(ask("bo", "a")).token;
    lobby.hear_from(MachineId{2}, 1s);
    now = 2999ms;
    EXPECT_FALSE(std::get<net::Denial>(ask("bo", "b")).is_final);
    now = 3s;
    EXPECT_NE(std::get<net::Welcome>(ask("bo", "b")).token, first);
    lobby.vacate(MachineId{2});
    EXPECT_EQ(text_of(ask("bo", "c")), "machine 2");
}

TEST_F(Handshake, AnUnprovenAddressGetsNoSeatUntilItReturnsItsOwnCookie) {
    net::Hello hello{.definitions = definitions};
    hello.cookie = std::get<net::Challenge>(answer_to(hello, {"a"})).cookie;
    EXPECT_TRUE(std::holds_alternative<net::Challenge>(answer_to(hello, {"b"})));
    EXPECT_EQ(lobby.seats_taken(), 0);
    EXPECT_EQ(text_of(answer_to(hello, {"a"})), "machine 1");
}

TEST_F(Handshake, NoAnswerIsLargerThanTheRoomThatItIsGiven) {
    for (const net::Answer& answer : std::vector<net::Answer>{
             net::Denial{std::string(2000, 'x')}, net::Challenge{UINT64_MAX}, net::Welcome{}}) {
        for (std::size_t room = 0; room <= net::packet_bytes_max; ++room) {
            ASSERT_LE(encode(answer, room).size(), room);
        }
        EXPECT_TRUE(net::decode_answer(encode(answer, 40)));
    }
}

TEST_F(Handshake, ALateWelcomeCarriesANegativeWait) {
    const net::Answer late = net::Welcome{MachineId{1}, net::Token{1}, Duration{-5}, true};
    const auto decoded = std::get<net::Welcome>(*net::decode_answer(encode(late, 100)));
    EXPECT_EQ(decoded.starts_in, Duration{-5});
    EXPECT_TRUE(decoded.is_late);
}

TEST(Hashes, GiveThePublishedValues) {
    // XXH32 of no bytes, with the seeds 0 and 0x9e3779b1.
    EXPECT_EQ(net::ByteReader(net::sealed({}, {})).fixed<std::uint32_t>(), 0x02cc5d05U);
    EXPECT_EQ(net::ByteReader(net::sealed({}, {.generation = 0x9e3779b1U})).fixed<std::uint32_t>(),
              0x36b78ae7U);
    net::Bytes counting;
    while (counting.size() < 15) {
        counting.push_back(static_cast<std::byte>(counting.size()));
    }
    EXPECT_EQ(net::siphash({0x0706050403020100U, 0x0f0e0d0c0b0a0908U}, counting),
              0xa129ca6149be45e5U);
}

} // namespace
} // namespace laglab::test
