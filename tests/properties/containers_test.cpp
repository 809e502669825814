// The containers that stand in for the standard library's do what those would.
#include "core/base/ring.hpp"
#include "net/connection/key_table.hpp"
#include "net/connection/received_packets.hpp"
#include "tests/properties/property.hpp"

#include <deque>
#include <map>
#include <set>

namespace laglab::test {
namespace {

TEST(Containers, ARingIsAQueue) {
    expect_property([](const std::vector<std::uint8_t>& moves) {
        Ring<int> ring;
        std::deque<int> model;
        for (const int move : moves) {
            if (move % 3 == 0 && !model.empty()) {
                ring.pop_front();
                model.pop_front();
            } else {
                ring.extend() = model.emplace_back(move);
            }
            RC_ASSERT(ring.size() == model.size());
            for (std::size_t index = 0; index < model.size(); ++index) {
                RC_ASSERT(ring[index] == model[index]);
            }
        }
    });
}

TEST(Containers, AKeyTableIsAMap) {
    expect_property([](const std::vector<std::array<std::uint16_t, 3>>& runs) {
        net::KeyTable<int> table;
        std::map<net::StateKey, int> model;
        for (const auto& [type, first, index] : runs) {
            for (int step = 0; step < 9; ++step) {
                const net::StateKey key{type, static_cast<std::uint16_t>((first % 16) + step),
                                        index};
                RC_ASSERT(table[key] == model[key]);
                table[key] = model[key] = static_cast<int>(model.size());
            }
        }
        for (const auto& [key, number] : model) {
            RC_ASSERT(table[key] == number);
        }
    });
}

TEST(Containers, ReceivedPacketsAreASetOfTheLatest256) {
    expect_property([](const std::vector<std::pair<std::int16_t, std::uint8_t>>& jumps) {
        net::ReceivedPackets received;
        std::set<net::Sequence> model{0};
        for (const auto& [jump, scale] : jumps) {
            const net::Sequence newest = *model.rbegin();
            const net::Sequence packet = newest + (jump % (scale % 8 == 0 ? 400 : 12));
            const bool is_new = packet > 0 && newest - packet < 256 && model.insert(packet).second;
            RC_ASSERT(received.record(static_cast<std::uint16_t>(packet), {}).has_value() ==
                      is_new);

            net::PacketHeader header;
            received.acknowledge_in(header, {});
            for (unsigned bit = 0; bit < 32; ++bit) {
                const net::Sequence earlier = *model.rbegin() - 1 - bit;
                const bool is_missing = ((header.missing >> bit) & 1U) != 0;
                RC_ASSERT(is_missing == (earlier > 0 && !model.contains(earlier)));
            }
        }
    });
}

} // namespace
} // namespace laglab::test
