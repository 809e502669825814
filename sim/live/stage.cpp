#include "sim/live/stage.hpp"

#include "embedded/playtest.hpp"
#include "sim/text/units.hpp"
#include "sim/yaml/read.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace laglab::sim {
namespace {

using yaml::Entry;
using yaml::Node;

// Each is a copy of one of the scenario's, in turn. With no position it takes a spawn.
void add_clients(Draft& draft, const Scenario& scenario, std::size_t count) {
    Node& players = *draft.root.find("players");
    for (std::size_t added = 0, number = scenario.clients.size() + 1; added < count; ++number) {
        const std::string name = fmt::format("p{}", number);
        if (!scenario.definitions.actors.find(name)) {
            Node copy = *players.find(scenario.clients[added++ % scenario.clients.size()].player);
            copy.erase("position");
            players.entries.push_back({draft.scalar(name), std::move(copy)});
        }
    }
}

void remove_client(Draft& draft, const std::string& player) {
    const Words of_actors{"by", "to", "from", "for", "source", "aim", "victim", "actor"};
    draft.root.find("players")->erase(player);
    for (const char* section : {"script", "faults"}) {
        std::erase_if(draft.items(section), [&](const Node& item) {
            return std::ranges::any_of(item.entries, [&](const Entry& entry) {
                return entry.value.text == player &&
                       std::ranges::count(of_actors, entry.key.text) > 0;
            });
        });
    }
}

// It strafes, fires what weapons it has, and now and then presses its other keys.
Node default_bot(const Draft& draft, const Scenario& scenario, const ActorDefinition& actor) {
    Node shoots{.kind = Node::Kind::list, .place = draft.scalar("").place};
    Node uses = draft.map({});
    for (const auto& [ability, key] : scenario.controls.abilities) {
        const AbilityDefinition& definition = scenario.definitions.abilities[ability];
        if (key.empty() || std::ranges::count(actor.abilities, ability) == 0) {
            continue;
        }
        if (definition.weapon) {
            shoots.items.push_back(draft.scalar(definition.name));
        } else {
            uses.entries.push_back({draft.scalar(definition.name), draft.scalar("5%")});
        }
    }
    Node bot = draft.map({{"strafe", "true"}, {"chase", "6m"}});
    bot.entries.push_back({draft.scalar("shoot"), std::move(shoots)});
    bot.entries.push_back({draft.scalar("use"), std::move(uses)});
    return bot;
}

void add_bots(Draft& draft) {
    const Scenario scenario = draft.load();
    for (std::size_t index = 0; index < scenario.definitions.actors.size(); ++index) {
        const auto id = static_cast<ActorId>(index);
        const ActorDefinition& actor = scenario.definitions.actors[id];
        const bool is_scripted = std::ranges::any_of(draft.items("script"), [&](const Node& step) {
            return step.find("by") != nullptr && step.find("by")->text == actor.name;
        });
        if (actor.is_player() && !is_scripted &&
            std::ranges::count(scenario.bots, id, &BotPlan::actor) == 0) {
            draft.set({"players", actor.name, "bot"}, default_bot(draft, scenario, actor));
        }
    }
}

} // namespace

Draft stage_scenario(const std::string& path, const Overrides& overrides, const Staging& staging) {
    Shelf shelf;
    if (path == bundled_arena) {
        shelf.texts.emplace(path, embedded::playtest::arena_yaml);
    }
    Draft draft(path, overrides, std::move(shelf));
    const Scenario written = draft.load();
    written.require_players();
    if (written.clients.empty()) {
        draft.root.find("players")->fail("a playtest needs a player who is not the host");
    }
    draft.root.erase("expect");
    draft.set({"duration"}, draft.scalar(format_exactly(staging.length)));

    const std::size_t clients = staging.clients.value_or(written.clients.size());
    add_clients(draft, written, clients - std::min(clients, written.clients.size()));
    for (std::size_t index = clients; index < written.clients.size(); ++index) {
        remove_client(draft, written.clients[index].player);
    }
    add_bots(draft);
    // In the file, so that what is saved needs no option to run the same.
    if (staging.protocol == net::Protocol::tcp) {
        draft.set({"network", "protocol"}, draft.scalar("tcp"));
        for (Entry& player : draft.root.find("players")->entries) {
            if (Node* network = player.value.find("network")) {
                network->erase("protocol");
            }
        }
    }
    return draft;
}

} // namespace laglab::sim
