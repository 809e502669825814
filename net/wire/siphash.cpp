#include "net/wire/siphash.hpp"

#include "net/wire/bytes.hpp"

namespace laglab::net {
namespace {

struct SipState {
    std::uint64_t a, b, c, d;

    void stir(int rounds) {
        for (; rounds > 0; --rounds) {
            a += b;
            c += d;
            b = std::rotl(b, 13) ^ a;
            d = std::rotl(d, 16) ^ c;
            a = std::rotl(a, 32) + d;
            c += b;
            b = std::rotl(b, 17) ^ c;
            d = std::rotl(d, 21) ^ a;
            c = std::rotl(c, 32);
        }
    }

    void absorb(std::uint64_t word) {
        d ^= word;
        stir(2);
        a ^= word;
    }
};

} // namespace

std::uint64_t siphash(const Secret& secret, ByteView bytes) {
    SipState state{secret[0] ^ 0x736f6d6570736575U, secret[1] ^ 0x646f72616e646f6dU,
                   secret[0] ^ 0x6c7967656e657261U, secret[1] ^ 0x7465646279746573U};
    ByteReader reader(bytes);
    while (reader.rest().size() >= sizeof(std::uint64_t)) {
        state.absorb(reader.fixed<std::uint64_t>());
    }
    std::uint64_t last = std::uint64_t{bytes.size()} << 56U;
    for (unsigned shift = 0; !reader.rest().empty(); shift += 8) {
        last |= std::uint64_t{reader.fixed<std::uint8_t>()} << shift;
    }
    state.absorb(last);
    state.c ^= 0xffU;
    state.stir(4);
    return state.a ^ state.b ^ state.c ^ state.d;
}

} // namespace laglab::net
