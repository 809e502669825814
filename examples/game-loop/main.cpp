// laglab::core and laglab::net inside a game's own loop. A player casts two fireballs over a slow,
// lossy link. Both are predicted. The server has stunned the player just before the second.
#include <laglab/core/coroutine.hpp>
#include <laglab/net/node.hpp>

#include <iostream>
#include <map>

namespace {

using namespace laglab;
using namespace std::chrono_literals;

constexpr MachineId client_machine{1};
constexpr Duration frame_length = 20ms;

// What the game is made of. The server and every client build the same.
struct Game {
    Definitions definitions;
    Behaviours behaviours;

    AttributeSetId vitals = definitions.attribute_sets.add({.name = "Vitals"});
    AttributeId mana = definitions.attributes.add({.name = "Mana", .set = vitals, .initial = 100});
    TagId stunned = definitions.add_tag("Status.Stunned");
    TagId flames = definitions.add_tag("Cue.Flames");
    EffectId cost = definitions.effects.add(
        {.name = "Cost", .modifiers = {{.attribute = mana, .magnitude = -30}}});
    EffectId stun =
        definitions.effects.add({.name = "Stun", .duration = 1s, .granted_tags = {stunned}});
    AbilityId fireball = definitions.abilities.add(
        {.name = "Fireball", .cost = cost, .to_start = {.blocking = {stunned}}});
    ActorId player = definitions.actors.add(
        {.name = "player", .owner = client_machine, .abilities = {fireball}});

    Game() {
        // One body, which runs on the client at once and on the server half a round trip later.
        behaviours.abilities[fireball] = coroutine_body([cue = flames](Ability& self) -> Coroutine {
            if (self.commit()) {
                self.cue(cue);
                co_await self.delay(300ms);
            }
        });
    }
};

// Where a game would play its sounds and update its HUD.
class Screen final : public EventSink {
public:
    explicit Screen(const Definitions& definitions) : definitions_(definitions) {}

    void on_event(const Event& event) override {
        if (event.machine != client_machine || event.cause == Cause::initial) {
            return;
        }
        if (event.kind == EventKind::attribute_changed) {
            values_[AttributeId{event.subject}] = event.value;
        } else if (event.kind == EventKind::cue_executed) {
            at(event.time) << definitions_.tags[TagId{event.subject}].name << " plays\n";
        } else if (event.kind == EventKind::ability_rejected) {
            at(event.time) << definitions_.abilities[AbilityId{event.subject}].name
                           << " is rejected\n";
        }
    }

    // A value may change and change back within a frame, as the server's state takes over.
    void draw(Time now) {
        for (const auto& [attribute, value] : values_) {
            if (!drawn_.contains(attribute) || drawn_[attribute] != value) {
                at(now) << definitions_.attributes[attribute].name << " is " << value << '\n';
            }
        }
        drawn_ = values_;
    }

private:
    static std::ostream& at(Time time) { return std::cout << time / 1ms << "ms: "; }

    const Definitions& definitions_;
    std::map<AttributeId, float> values_;
    std::map<AttributeId, float> drawn_;
};

// One direction between two nodes. A real game would hand the bytes to its own sockets.
class Wire {
public:
    Wire(MachineId from, net::FateSource& fates)
        : from_(from), link_({.delay = 100ms, .loss = 0.05}, net::Protocol::udp, fates) {}

    void end_frame_of(net::Node& sender, Time now) {
        const auto frame = static_cast<std::uint64_t>(now / frame_length);
        std::uint32_t index = 0;
        sender.end_frame([&](MachineId to, net::ByteView packet, auto /*contents*/) {
            const net::Passage passage =
                link_.carry({from_, to, frame, index++}, packet.size(), now);
            if (passage.arrival) {
                in_flight_.emplace(*passage.arrival, net::Bytes(packet.begin(), packet.end()));
            }
        });
    }

    void deliver_to(net::Node& receiver, Time now) {
        while (!in_flight_.empty() && in_flight_.begin()->first <= now) {
            receiver.handle_packet(from_, in_flight_.begin()->second);
            in_flight_.erase(in_flight_.begin());
        }
    }

private:
    MachineId from_;
    net::Link link_;
    std::multimap<Time, net::Bytes> in_flight_;
};

void play() {
    const Game game;
    Screen screen(game.definitions);
    net::Node server(game.definitions, game.behaviours, MachineId::server, screen);
    net::Node client(game.definitions, game.behaviours, client_machine, screen);
    // Both ends need the same token. A real game would agree on a random one at login.
    const net::Terms terms{.token = net::Token{1}, .peer_frame = frame_length};
    server.connect(client_machine, terms);
    client.connect(MachineId::server, terms);

    net::SeededFates fates(1);
    Wire up(client_machine, fates);
    Wire down(MachineId::server, fates);

    // Every frame goes: begin, packets, inputs, end.
    for (Time now{}; now < 3s; now += frame_length) {
        server.begin_frame(now);
        up.deliver_to(server, now);
        if (now == 960ms) {
            server.runtime().apply(game.stun, game.player, game.player);
        }
        down.end_frame_of(server, now);

        client.begin_frame(now);
        down.deliver_to(client, now);
        if (now == 100ms || now == 1s) {
            client.runtime().press(game.player, game.fireball);
            client.runtime().release(game.player, game.fireball);
        }
        up.end_frame_of(client, now);
        screen.draw(now);
    }

    std::cout << "The server has " << server.runtime().attribute(game.player, game.mana)
              << ", and the player sees " << client.runtime().attribute(game.player, game.mana)
              << ".\n";
}

} // namespace

int main() {
    try {
        play();
    } catch (const std::exception& error) { // Such as a RuleError.
        std::cerr << error.what() << '\n';
        return 1;
    }
}
