#include "tools/playtest/recording/stage.hpp"

#include "embedded/playtest.hpp"
#include "sim/base/text/units.hpp"
#include "sim/base/yaml/read.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace laglab::sim {
namespace {

using yaml::Entry;

// Each is a copy of one of the scenario's, in turn. With no position it takes a spawn.
void add_clients(EditableScenario& editable, const Scenario& scenario, std::size_t count) {
    Node& players = *editable.root.find("players");
    for (std::size_t added = 0, number = scenario.clients.size() + 1; added < count; ++number) {
        const std::string name = fmt::format("p{}", number);
        if (!scenario.definitions.actors.find(name)) {
            Node copy = *players.find(scenario.clients[added++ % scenario.clients.size()].player);
            copy.erase("position");
            players.entries.push_back({editable.scalar(name), std::move(copy)});
        }
    }
}

void remove_client(EditableScenario& editable, const std::string& player) {
    const Words of_actors{"by", "to", "from", "for", "source", "aim", "victim", "actor"};
    editable.root.find("players")->erase(player);
    for (const char* section : {"script", "faults"}) {
        std::erase_if(editable.items(section), [&](const Node& item) {
            return std::ranges::any_of(item.entries, [&](const Entry& entry) {
                return entry.value.text == player &&
                       std::ranges::count(of_actors, entry.key.text) > 0;
            });
        });
    }
}

// It strafes, fires what weapons it has, and now and then presses its other keys.
Node default_bot(const EditableScenario& editable, const Scenario& scenario,
                 const ActorDefinition& actor) {
    Node shoots{.kind = Node::Kind::list, .place = editable.scalar("").place};
    Node uses = editable.map({});
    for (const auto& [ability, key] : scenario.controls.abilities) {
        const AbilityDefinition& definition = scenario.definitions.abilities[ability];
        if (key.empty() || std::ranges::count(actor.abilities, ability) == 0) {
            continue;
        }
        if (definition.weapon) {
            shoots.items.push_back(editable.scalar(definition.name));
        } else {
            uses.entries.push_back({editable.scalar(definition.name), editable.scalar("5%")});
        }
    }
    Node bot = editable.map({{"strafe", "true"}, {"chase", "6m"}});
    bot.entries.push_back({editable.scalar("shoot"), std::move(shoots)});
    bot.entries.push_back({editable.scalar("use"), std::move(uses)});
    return bot;
}

void add_bots(EditableScenario& editable) {
    const Scenario scenario = editable.load();
    for (const ActorId id : ids_of(scenario.definitions.actors)) {
        const ActorDefinition& actor = scenario.definitions.actors[id];
        const bool is_scripted =
            std::ranges::any_of(editable.items("script"), [&](const Node& step) {
                return step.find("by") != nullptr && step.find("by")->text == actor.name;
            });
        if (actor.is_player() && !is_scripted &&
            std::ranges::count(scenario.bots, id, &BotPlan::actor) == 0) {
            editable.set({"players", actor.name, "bot"}, default_bot(editable, scenario, actor));
        }
    }
}

} // namespace

EditableScenario stage_scenario(const std::string& path, const Overrides& overrides,
                                const Staging& staging, FileCache& files) {
    if (path == bundled_arena) {
        files.texts.emplace(path, embedded::playtest::arena_yaml);
    }
    const Scenario written = load_scenario(path, overrides, std::move(files));
    written.require_players();
    files = written.file_cache;
    EditableScenario editable(path, overrides, files);
    if (written.clients.empty()) {
        editable.root.find("players")->fail("a playtest needs a player who is not the host");
    }
    editable.root.erase("expect");
    editable.set({"duration"}, editable.scalar(format_exactly(staging.length)));

    const std::size_t clients = staging.clients.value_or(written.clients.size());
    add_clients(editable, written, clients - std::min(clients, written.clients.size()));
    for (std::size_t index = clients; index < written.clients.size(); ++index) {
        remove_client(editable, written.clients[index].player);
    }
    add_bots(editable);
    // In the file, so that what is saved needs no option to run the same.
    if (staging.protocol == net::Protocol::tcp) {
        editable.set({"network", "protocol"}, editable.scalar("tcp"));
        for (Entry& player : editable.root.find("players")->entries) {
            if (Node* network = player.value.find("network")) {
                network->erase("protocol");
            }
        }
    }
    return editable;
}

} // namespace laglab::sim
