// A server with its scripts, fed by a client that has joined and may send anything. An honest
// client beside it must keep its connection. The input is a series of a lead byte, which chooses a
// Move and a length, and the bytes that the move takes.
#include "net/connection/connection.hpp"
#include "net/wire/codec.hpp"
#include "sim/script/vm.hpp"
#include "tools/fuzz/target.hpp"

#include <utility>

namespace laglab::fuzzing {
namespace {

using namespace std::chrono_literals;

constexpr MachineId cheat{1};
constexpr MachineId bystander{2};
constexpr Duration frame_length = 100ms;
// Frames cost far more than messages, and by then every ability has run its course.
constexpr Time match_length = 3s;

enum class Move : std::uint8_t { edited_message, message, raw_packet, wait, reconnect };
constexpr std::size_t move_count = 5;

// What an honest client says when it uses each of its abilities. Chance would take long to find it.
class HonestMessages final : public Outbox, public EventSink {
public:
    explicit HonestMessages(const Behaviours& behaviours) {
        const ActorId actor =
            game().definitions.actors.find(game().name_of(cheat)).value_or(ActorId{});
        Runtime client(game().definitions, behaviours, cheat, *this, *this);
        client.walk(actor, {1, 0, 0});
        client.aim(actor, {ActorId{1}});
        Time now{};
        for (const AbilityId ability : game().definitions.actors[actor].abilities) {
            for (int turn = 0; turn < 3; ++turn, now += 200ms) {
                client.begin_frame(now);
                client.press(actor, ability);
                client.confirm(actor, ability, true);
                client.release(actor, ability);
                client.end_frame();
            }
        }
        client.set_online(false);
        client.set_online(true);
    }

    void send(MachineId /*to*/, const Message& message) override {
        all.push_back(net::copy_of(codec.encode(message)));
    }
    void send_state(std::span<const MachineId> /*to*/, const Field& /*field*/) override {}
    void on_event(const Event& /*event*/) override {}

    net::Codec codec{game().definitions};
    std::vector<net::Bytes> all;
};

class Match final : public EventSink, public net::Connection::Receiver {
public:
    explicit Match(const Behaviours& behaviours)
        : server_(game().definitions, behaviours, MachineId::server, *this),
          honest_(game().definitions, behaviours, bystander, *this) {
        server_.connect(cheat, {});
        server_.connect(bystander, {});
        honest_.connect(MachineId::server, {});
    }

    // The first byte chooses a message, and each pair after it a place and what to write there.
    void send_edited(const std::vector<net::Bytes>& messages, net::ByteView edits) {
        net::ByteReader reader(edits);
        net::Bytes message = messages[reader.fixed<std::uint8_t>() % messages.size()];
        while (reader.rest().size() >= 2) {
            const std::size_t place = reader.fixed<std::uint8_t>() % message.size();
            message[place] = reader.bytes(1).front();
        }
        connection_.send_reliable(message);
    }

    void play(Move move, std::size_t length, net::ByteReader& reader) {
        if (move == Move::wait) {
            for (std::size_t frame = 0; frame <= length % 4 && now_ < match_length; ++frame) {
                run_frame();
            }
        } else if (move == Move::reconnect) {
            connection_ = net::Connection({}, ++generation_, now_);
        } else if (const auto bytes = reader.bytes(std::min(length, reader.rest().size()));
                   move == Move::message) {
            connection_.send_reliable(bytes);
        } else {
            raw_packets_.push_back(net::sealed(bytes, {{}, generation_}));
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
        server_.end_frame([&](MachineId to, net::ByteView packet, auto /*contents*/) {
            if (to == cheat) {
                connection_.handle_packet(now_, packet, *this);
            } else {
                honest_.handle_packet(MachineId::server, packet);
            }
        });
        honest_.end_frame([&](MachineId /*server*/, net::ByteView packet, auto /*contents*/) {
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
    static const HonestMessages honest(vm.begin_run(1));
    Match match(vm.begin_run(1));
    for (net::ByteReader reader(input); !reader.rest().empty();) {
        const auto lead = reader.fixed<std::uint8_t>();
        const auto move = static_cast<Move>(lead % move_count);
        const std::size_t length = lead / move_count;
        if (move != Move::edited_message) {
            match.play(move, length, reader);
        } else if (const std::size_t size = 1 + (length % 6); size <= reader.rest().size()) {
            match.send_edited(honest.all, reader.bytes(size));
        }
    }
    match.run_frame();
    match.run_frame();
}

} // namespace laglab::fuzzing
