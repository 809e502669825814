#include "sim/loading/sections.hpp"

#include <fmt/core.h>

namespace laglab::sim {
namespace {

using yaml::Node;

constexpr std::size_t players_max = 256;
constexpr std::size_t npcs_max = 1024;

void read_initial_values(const Loader& loader, const Node* values, ActorDefinition& actor) {
    const Definitions& definitions = loader.definitions;
    for (const yaml::Entry& entry : yaml::read_entries(values)) {
        const AttributeId attribute = loader.attribute(entry.key);
        const AttributeSetId set = definitions.attributes[attribute].set;
        if (!actor.has_set(set)) {
            entry.key.fail(fmt::format("this actor has no {}; add {} to its 'sets'",
                                       quote(entry.key.text),
                                       quote(definitions.attribute_sets[set].name)));
        }
        actor.initial_values.push_back({attribute, yaml::read_number(entry.value)});
    }
}

void load_actor(Loader& loader, const yaml::Entry& entry, MachineId owner) {
    if (entry.key.text == "server") {
        entry.key.fail("'server' is the name of the server itself; choose another");
    }
    const bool is_player = owner != MachineId::server;
    Words keys{"abilities", "attributes", "sets", "replication"};
    if (is_player) {
        keys.emplace_back("network");
    }
    const yaml::Record record(entry.value, is_player ? "a player" : "an NPC", keys);

    ActorDefinition actor{.owner = owner,
                          .replication =
                              is_player ? ReplicationMode::mixed : ReplicationMode::minimal};
    record.read("replication", actor.replication, [](const Node& node) {
        return yaml::read_choice<ReplicationMode>(node, "replication mode",
                                                  {"full", "mixed", "minimal"});
    });
    if (record.find("sets") != nullptr) {
        std::vector<AttributeSetId>& sets = actor.sets.emplace();
        for (const Node& set : record.items("sets")) {
            sets.push_back(loader.attribute_set(set));
        }
    }
    read_initial_values(loader, record.find("attributes"), actor);
    for (const Node& ability : record.items("abilities")) {
        actor.abilities.push_back(loader.ability(ability));
    }
    Loader::define(loader.definitions.actors, entry.key, std::move(actor));
}

std::span<const yaml::Entry> read_roster(const Node* node, std::size_t size_max) {
    const std::span<const yaml::Entry> entries = yaml::read_entries(node);
    if (entries.size() > size_max) {
        entries[size_max].key.fail(fmt::format("there may be at most {} of these", size_max));
    }
    return entries;
}

} // namespace

void load_actors(Loader& loader, const yaml::Record& document) {
    std::vector<Client>& clients = loader.scenario.clients;
    const Node* players = document.find("players");
    for (const yaml::Entry& entry : read_roster(players, players_max)) {
        clients.push_back({entry.key.text, {}});
        load_actor(loader, entry, static_cast<MachineId>(clients.size()));
    }
    if (players != nullptr && clients.empty()) {
        players->fail("a scenario needs at least one player, such as 'p1: {}'");
    }
    for (const yaml::Entry& entry : read_roster(document.find("npcs"), npcs_max)) {
        load_actor(loader, entry, MachineId::server);
    }
}

} // namespace laglab::sim
