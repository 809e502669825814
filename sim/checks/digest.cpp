#include "sim/checks/digest.hpp"

// It runs for every event, and is far faster where it can see that the length is fixed.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>
#include <bit>

namespace laglab::sim {
namespace {

static_assert(std::endian::native == std::endian::little, "the digest hashes words as they lie");

template <std::size_t Count>
std::uint64_t mix(std::uint64_t hash, const std::array<std::uint64_t, Count>& words) {
    return XXH3_64bits_withSeed(words.data(), sizeof(words), hash);
}

} // namespace

void Digest::on_event(const Event& event) {
    std::uint64_t& hash = hashes_[index_of(event.machine)];
    // Adding 0 turns -0 into 0.
    hash = mix(hash, std::to_array<std::uint64_t>(
                         {static_cast<std::uint64_t>(event.time.count()), index_of(event.kind),
                          index_of(event.actor), event.subject, event.reason, event.related,
                          std::bit_cast<std::uint32_t>(event.value + 0.0F), index_of(event.cause),
                          event.key.number, index_of(event.key.issuer), event.activation.number,
                          index_of(event.activation.starter)}));
}

std::uint64_t Digest::value() const {
    std::uint64_t combined = 0;
    for (const std::uint64_t hash : hashes_) {
        combined = mix(combined, std::array{hash});
    }
    return combined;
}

} // namespace laglab::sim
