// A server with its scripts, fed by a client that has a seat and may send anything. An honest
// client beside it must keep its connection. The input is a series of a lead byte, whose low two
// bits choose a Move and whose others give a length, and that many bytes.
#include "net/connection/connection.hpp"
#include "sim/lua/vm.hpp"
#include "tools/fuzz/target.hpp"

#include <utility>

namespace laglab::fuzzing {
namespace {

using namespace std::chrono_literals;

constexpr MachineId cheat{1};
constexpr MachineId bystander{2};
constexpr Duration frame_length = 33ms;

enum class Move : std::uint8_t { message, raw_packet, wait, reconnect };

class Match final : public EventSink, public net::Connection::Receiver {
public:
    explicit Match(const Behaviours& behaviours)
        : server_(game().definitions, behaviours, MachineId::server, *this),
          honest_(game().definitions, behaviours, bystander, *this) {
        server_.connect(cheat, {});
        server_.connect(bystander, {});
        honest_.connect(MachineId::server, {});
    }

    void play(Move move, std::size_t length, net::ByteReader& reader) {
        if (move == Move::wait) {
            for (std::size_t frame = 0; frame <= length % 16; ++frame) {
                run_frame();
            }
        } else if (move == Move::reconnect) {
            connection_ = net::Connection({}, ++generation_, now_);
        } else if (const auto bytes = reader.bytes(std::min(length, reader.rest().size()));
                   move == Move::message) {
            connection_.send_reliable(bytes);
        } else {
            net::seal(raw_packets_.emplace_back(bytes.begin(), bytes.end()), {{}, generation_});
        }
    }

    void run_frame() {
        server_.begin_frame(now_);
        for (net::ByteView packet; !(packet = connection_.poll_packet(now_)).empty();) {
            server_.handle_packet(cheat, packet);
        }
        for (const net::Bytes& packet : std::exchange(raw_packets_, {})) {
            server_.handle_packet(cheat, packet);
        }
        for (const net::Bytes& packet : std::exchange(honest_packets_, {})) {
            server_.handle_packet(bystander, packet);
        }
        honest_.begin_frame(now_);
        server_.end_frame([&](MachineId to, net::ByteView packet, auto /*cargo*/) {
            if (to == cheat) {
                connection_.handle_packet(now_, packet, *this);
            } else {
                honest_.handle_packet(MachineId::server, packet);
            }
        });
        honest_.end_frame([&](MachineId /*server*/, net::ByteView packet, auto /*cargo*/) {
            honest_packets_.emplace_back(packet.begin(), packet.end());
        });
        now_ += frame_length;
    }

    void on_event(const Event& event) override {
        const bool is_bystanders =
            event.machine == bystander || MachineId{event.subject} == bystander;
        require(event.kind != EventKind::disconnected || !is_bystanders,
                "one client cannot break another's connection");
    }
    void on_message(net::ByteView /*message*/) override {}
    void on_state(std::span<const net::Chunk> /*values*/) override {}

private:
    net::Node server_;
    net::Node honest_;
    net::Connection connection_{{}};
    std::uint32_t generation_ = 0;
    std::vector<net::Bytes> raw_packets_;
    std::vector<net::Bytes> honest_packets_;
    Time now_{};
};

} // namespace

// Any exception is a finding: it would have ended a real server.
void fuzz(net::ByteView input) {
    static sim::LuaVm vm(game());
    Match match(vm.begin_run(1));
    for (net::ByteReader reader(input); !reader.rest().empty();) {
        const auto lead = reader.fixed<std::uint8_t>();
        match.play(static_cast<Move>(lead % 4), lead / 4, reader);
    }
    match.run_frame();
    match.run_frame();
}

} // namespace laglab::fuzzing
