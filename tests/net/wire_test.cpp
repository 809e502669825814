#include "core/base/random.hpp"
#include "net/wire/codec.hpp"
#include "net/wire/framing.hpp"
#include "net/wire/packet.hpp"
#include "tests/support/game.hpp"

#include <cmath>

namespace laglab::test {
namespace {

using net::Bytes;
using net::DecodeError;

class Wire : public Game {
public:
    const ActivationRef ref{hero, add_ability({}), {70'000, first_client}};
    const PredictionKey key{32767, first_client};
    const std::vector<Message> messages{
        TryActivate{ref, key, {GameplayEvent{flash, bystander, 2}, SectionId{1}}},
        RequestActivation{hero, ref.ability, ref.id},
        ActivationAccepted{ref, key},
        ActivationRejected{ref, {}},
        ActivationSignal{ref,
                         key,
                         Signal::targets,
                         {{bystander, {}, true, 5ms}, {{}, Position{1, -2.5F, 3}}},
                         0,
                         0,
                         Shot{1, 2, {3, 4, 5}}},
        EndActivation{ref, true},
        BatchedActivation{{ref, key}, std::vector<Target>{{bystander, {}}}, true},
        Presence{true},
        CueMulticast{hero, flash, Serial{9}, key, ref.id},
        ShotVerdict{hero, 7, true, {0, 3}},
        Moves{hero, {0, 1, 0}, {{10ms, 20ms, 0.5F, -0.5F, ref.id}}},
        RemoteCall{hero, definitions.rpcs.add({"Call"}), 2.5F},
        PartArrival{hero, PlayerPart::pawn},
        ServerTime{3s}};

    net::Codec codec{definitions};

    Bytes bytes_of(const Message& message) { return net::copy_of(codec.encode(message)); }

    [[nodiscard]] std::string complaint_about(const Bytes& bytes) {
        try {
            codec.decode_message(bytes);
            return "";
        } catch (const DecodeError& error) {
            return error.what();
        }
    }
};

TEST_F(Wire, AnEffectBeyondTheLastSlotIsRefused) {
    const Field field{hero, effect_slots_max, EffectState{}};
    const Bytes bytes = net::copy_of(codec.encode(field));
    Field decoded;
    EXPECT_THROW(codec.decode_field(net::key_of(field), bytes, decoded), DecodeError);
}

TEST_F(Wire, EveryMessageSurvivesTheRoundTrip) {
    ASSERT_EQ(messages.size(), std::variant_size_v<Message>);
    for (const Message& message : messages) {
        EXPECT_EQ(bytes_of(codec.decode_message(bytes_of(message))), bytes_of(message));
    }
    const auto signal = std::get<ActivationSignal>(codec.decode_message(bytes_of(messages[4])));
    EXPECT_EQ(signal.targets, std::get<ActivationSignal>(messages[4]).targets);
    EXPECT_EQ(signal.key, key);
    EXPECT_EQ(signal.activation.id, ref.id);
}

TEST_F(Wire, WhatAFixAddsToAMessageSurvivesAndCostsFewBytes) {
    const Bytes start = bytes_of(TryActivate{ref, key, {}, ActivationId{5, first_client}});
    EXPECT_EQ(std::get<TryActivate>(codec.decode_message(start)).parent->number, 5);
    EXPECT_EQ(start.size(), bytes_of(TryActivate{ref, key}).size() + 3);
    const Bytes end = bytes_of(EndActivation{ref, false, RunProgress{2, 1}});
    EXPECT_EQ(std::get<EndActivation>(codec.decode_message(end)).progress->waits_passed, 2);
    EXPECT_EQ(end.size(), bytes_of(EndActivation{ref}).size() + 4);
}

TEST_F(Wire, EveryFieldSurvivesTheRoundTrip) {
    const std::vector<Field> fields{
        {hero, 0, AttributeState{90, 45.5F}},
        {hero, 300, EffectState{Serial{4}, cost, bystander, 2, key, ref.id, -5s, {7}, true, 9, 4s}},
        {hero, 1, TagState{3, 2, 1, 4}},
        {hero, 0,
         MontageState{Serial{5},
                      swing,
                      MontageState::Status::playing,
                      MontageState::Status::interrupted,
                      {},
                      3,
                      1.5F,
                      150ms,
                      ref.id}},
        {hero, 0, GrantState{true}},
        {hero, 0, PoseState{.position = {1, 2, 3}, .placements = 4, .time = 5ms, .aim = {0, 1, 0}}},
        {hero, 0, AvatarState{2, true, true, bystander, true}},
        {hero, 2,
         ProjectileState{
             Serial{6}, definitions.projectiles.add({"Rocket"}), ref.id, 1s, {1, 2, 3}, {4, 5, 6}}},
        {hero, index_of(definitions.properties.add({"Clip"})), PropertyState{29}},
        {hero, 3, CueState{Serial{7}, definitions.add_tag("Cue.Beam"), key, ref.id}},
        {bystander, 31, CaughtUpKey{key}},
        {hero, 0, KeyWatermark{key, {{7, first_client}}}},
        {hero, 0, TimerProgress{4, {{3, 2}}}}};
    ASSERT_EQ(fields.size(), std::variant_size_v<decltype(Field::value)>);
    Field decoded;
    for (const Field& field : fields) {
        codec.decode_field(net::key_of(field), codec.encode(field), decoded);
        EXPECT_TRUE(decoded.actor == field.actor && decoded.index == field.index &&
                    decoded.value == field.value);
    }
}

TEST_F(Wire, EveryTruncationAndEverySurplusIsRefused) {
    for (const Message& message : messages) {
        Bytes bytes = bytes_of(message);
        bytes.emplace_back();
        EXPECT_EQ(complaint_about(bytes), "it has bytes left over");
        for (bytes.pop_back(); !bytes.empty();) {
            bytes.pop_back();
            EXPECT_NE(complaint_about(bytes), "");
        }
    }
}

TEST_F(Wire, ALengthIsCheckedBeforeAnythingIsAllocated) {
    Bytes bytes = bytes_of(ActivationSignal{ref, key, Signal::targets, {}});
    bytes.resize(bytes.size() - 2); // The list's length, and the shot that follows it.
    net::append(bytes, net::ByteWriter().varint(std::uint64_t{1} << 40U).written());
    EXPECT_EQ(complaint_about(bytes), "a length is greater than the bytes that remain");
}

TEST_F(Wire, WhatARuntimeCouldNotTakeIsRefused) {
    EXPECT_EQ(complaint_about(bytes_of(TryActivate{{hero, AbilityId{9}}, key})),
              "an id is not in the definitions");
    EXPECT_EQ(complaint_about(bytes_of(TryActivate{ref, {40'000}})), "a key is out of range");
    EXPECT_EQ(complaint_about(bytes_of(ActivationSignal{ref, key, Signal::rate, {}, 0, NAN})),
              "a number is not finite");
    EXPECT_EQ(complaint_about({std::byte{99}}), "it is of an unknown type");
}

TEST_F(Wire, WhateverDecodesFromDamagedBytesIsSafeToRun) {
    Random random({1});
    int accepted = 0;
    for (int trial = 0; trial < 5000; ++trial) {
        Bytes bytes = bytes_of(messages[random.next() % messages.size()]);
        bytes[random.next() % bytes.size()] = static_cast<std::byte>(random.next() % 6);
        if (complaint_about(bytes).empty()) {
            ++accepted;
            authority().receive(first_client, codec.decode_message(bytes));
            owner().receive(server, codec.decode_message(bytes));
        }
    }
    match().step();
    EXPECT_THAT(accepted, testing::AllOf(testing::Gt(100), testing::Lt(4900)));
}

TEST(Varint, RefusesWhatDoesNotFitItsType) {
    const Bytes bytes = net::copy_of(net::ByteWriter().varint(65536).written());
    EXPECT_EQ(net::ByteReader(bytes).varint<std::uint32_t>(), 65536);
    EXPECT_THROW(net::ByteReader(bytes).varint<std::uint16_t>(), DecodeError);
    EXPECT_THROW(net::ByteReader(Bytes(11, std::byte{0xff})).varint(), DecodeError);

    Bytes largest = net::copy_of(net::ByteWriter().varint(UINT64_MAX).written());
    EXPECT_EQ(net::ByteReader(largest).varint(), UINT64_MAX);
    largest.back() = std::byte{2};
    EXPECT_THROW(net::ByteReader(largest).varint(), DecodeError);
}

// A hash promises only that damage passes once in 2^32 tries. These tries are the same on every
// run, and few enough that a sound hash refuses them all.
TEST(Checksum, RefusesASampleOfDamagedPacketsOfEveryLength) {
    Random random({1});
    const net::ConnectionMark mark{net::Token{7}, 3};
    for (Bytes content(1); content.size() + net::checksum_bytes <= net::packet_bytes_max;
         content.push_back(static_cast<std::byte>(random.next()))) {
        const Bytes packet = net::sealed(content, mark);
        ASSERT_TRUE(net::unseal(packet, mark));
        ASSERT_FALSE(net::unseal(packet, {net::Token{8}, mark.generation}));
        ASSERT_FALSE(net::unseal(packet, {mark.token, mark.generation + 64}));
        Bytes damaged = packet;
        for (int flips = 0; flips < 32; ++flips) {
            net::flip_bit(damaged, random.next() % (packet.size() * 8));
            ASSERT_EQ(net::unseal(damaged, mark).has_value(), damaged == packet);
        }
    }
}

TEST(Framing, PutsPacketsTogetherFromSingleBytes) {
    const std::vector<Bytes> packets{Bytes(3, std::byte{1}), {}, Bytes(300, std::byte{2})};
    Bytes stream;
    for (const Bytes& packet : packets) {
        net::append_frame(stream, packet);
    }
    net::FrameReader reader(300);
    std::vector<Bytes> read;
    for (const std::byte& byte : stream) {
        reader.feed({&byte, 1});
        while (const auto packet = reader.next()) {
            read.emplace_back(packet->begin(), packet->end());
        }
    }
    EXPECT_EQ(read, packets);
    reader.feed(Bytes(2, std::byte{0xff}));
    EXPECT_THROW(reader.next(), DecodeError);
}

} // namespace
} // namespace laglab::test
