#include <laglab/net/handshake.hpp>

#include <gtest/gtest.h>

namespace laglab::test {
namespace {

class Handshake : public testing::Test {
public:
    const net::Fingerprint definitions{{"effects", 1}, {"abilities", 2}, {"tags", 3}};
    net::Lobby lobby{definitions,
                     {{"ann", MachineId{1}, net::Token{11}}, {"bo", MachineId{2}, net::Token{22}}}};

    // Both ways through the wire format.
    std::string answer_to(const net::Hello& hello) {
        const net::Answer answer =
            *net::decode_answer(encode(lobby.admit(*net::decode_hello(encode(hello)))));
        const auto* welcome = std::get_if<net::Welcome>(&answer);
        return welcome != nullptr ? "token " + std::to_string(index_of(welcome->token))
                                  : std::get<net::Denial>(answer).reason;
    }
};

TEST_F(Handshake, NamesBothProtocolVersions) {
    EXPECT_EQ(answer_to({.version = 7, .definitions = definitions}),
              "the protocol versions differ: the server speaks 1 and the client 7");
}

TEST_F(Handshake, NamesThePartsOfTheDefinitionsThatDiffer) {
    EXPECT_EQ(answer_to({.definitions = {{"effects", 9}, {"abilities", 2}, {"tags", 9}}}),
              "the client's definitions differ from the server's: effects, tags");
}

TEST_F(Handshake, GivesEachSeatOnceHoweverOftenItIsAsked) {
    EXPECT_EQ(answer_to({.definitions = definitions, .player = "bo", .nonce = 1}), "token 22");
    EXPECT_EQ(answer_to({.definitions = definitions, .player = "bo", .nonce = 1}), "token 22");
    EXPECT_EQ(answer_to({.definitions = definitions, .player = "bo", .nonce = 2}),
              "the player 'bo' is taken");
    EXPECT_EQ(answer_to({.definitions = definitions, .player = "cy", .nonce = 2}),
              "the server has no player of that name");
    EXPECT_FALSE(lobby.is_full());
    EXPECT_EQ(answer_to({.definitions = definitions, .nonce = 2}), "token 11");
    EXPECT_EQ(answer_to({.definitions = definitions, .nonce = 3}), "every player is taken");
    EXPECT_TRUE(lobby.is_full());
}

TEST_F(Handshake, ALateWelcomeCarriesANegativeWait) {
    const net::Answer late = net::Welcome{MachineId{1}, net::Token{1}, Duration{-5}};
    EXPECT_EQ(std::get<net::Welcome>(*net::decode_answer(encode(late))).starts_in, Duration{-5});
}

} // namespace
} // namespace laglab::test
