#include "sim/base/text/units.hpp"
#include "sim/load/sections/initial_values.hpp"
#include "sim/load/sections/measures.hpp"
#include "sim/load/sections/roster.hpp"
#include "sim/load/sections/sections.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace laglab::sim {
namespace {

using yaml::Node;

void read_starting_effects(const Loader& loader, const yaml::Record& record,
                           ActorDefinition& actor) {
    for (const Node& node : record.items("init")) {
        const EffectId effect = actor.initial_effects.emplace_back(loader.effect(node));
        const bool has_execution =
            std::ranges::any_of(loader.scenario.scripts, [&](const Script& script) {
                return script.role == ScriptRole::execution && script.subject == index_of(effect);
            });
        if (loader.definitions.effects[effect].duration || has_execution) {
            node.fail("'init' takes instant effects that have only modifiers; list others under "
                      "'effects'");
        }
    }
    actor.effects = loader.effects(record, "effects");
}

// An actor that could be updated in every frame is.
std::uint16_t read_update_rate(const Scenario& scenario, const Node& node) {
    const std::uint16_t rate = yaml::read_small_count(node);
    return rate < scenario.server_clock.rate ? rate : 0;
}

Duration read_phase(const Scenario& scenario, const Node& node) {
    const Duration phase = yaml::read_duration(node);
    const Duration frame = scenario.client_clock.frame_length();
    if (phase >= frame) {
        yaml::fail_expecting(node, "less than a client's frame, which is " + format_time(frame));
    }
    return phase;
}

// Gives the player a client, unless it is the host.
void seat_player(Loader& loader, const yaml::Record& record, const std::string& name,
                 ActorDefinition& actor) {
    record.read("host", actor.is_host, yaml::read_bool);
    if (!actor.is_host) {
        record.read("online", actor.starts_online, yaml::read_bool);
        Client& client = loader.scenario.clients.emplace_back(Client{name, {}});
        record.read("phase", client.phase,
                    [&](const Node& node) { return read_phase(loader.scenario, node); });
        actor.owner = static_cast<MachineId>(loader.scenario.clients.size());
        return;
    }
    record.forbid({"network", "online", "phase"},
                  "does not apply to the host, who plays on the server itself");
    if (std::ranges::any_of(loader.definitions.actors, &ActorDefinition::is_host)) {
        record.require("host").fail("only one player can be the host");
    }
}

Body read_body(const Node& node) {
    const yaml::Record record(node, "a body", {"radius", "height", "weak_spot"});
    Body body;
    record.read("radius", body.radius, read_length);
    record.read("height", body.height, read_length);
    body.weak_spot_radius = std::min(body.weak_spot_radius, body.radius);
    record.read("weak_spot", body.weak_spot_radius, read_length);
    if (body.radius <= 0 || body.height < 2 * body.radius || body.weak_spot_radius > body.radius) {
        node.fail("a body needs a radius above 0, a height of at least twice that, and a weak_spot "
                  "of no greater radius");
    }
    return body;
}

void read_avatar(const Loader& loader, const yaml::Record& record, ActorDefinition& actor) {
    record.read("position", actor.position, [&](const Node& node) {
        return read_standing_place(loader.definitions.arena, node);
    });
    record.read("body", actor.body, read_body);
    record.read("team", actor.team, yaml::read_name);
    if (!loader.definitions.death) {
        record.forbid({"ability_system", "respawn_after"}, "needs a 'death' section");
    }
    record.choose("ability_system", actor.has_system_on_avatar, {"player", "avatar"});
    record.read("respawn_after", actor.respawn_after, read_respawn_delay);
}

BotPlan read_bot(const Loader& loader, const Node& node, ActorId actor) {
    const yaml::Record record(node, "a bot",
                              {"strafe", "chase", "shoot", "reach", "use", "think_every"});
    BotPlan plan{.actor = actor, .line = node.place.source_line()};
    record.read("strafe", plan.strafes, yaml::read_bool);
    record.read("chase", plan.chases_to, read_length);
    for (const Node& ability : record.items("shoot")) {
        plan.shoots.push_back(loader.ability(ability));
    }
    record.read("reach", plan.reach, read_length);
    for (const yaml::Entry& use : yaml::read_entries(record.find("use"))) {
        plan.uses.emplace_back(loader.ability(use.key), yaml::read_rate(use.value));
    }
    record.read("think_every", plan.think_every, yaml::read_positive_duration);
    return plan;
}

void load_actor(Loader& loader, const yaml::Entry& entry, bool is_player) {
    if (entry.key.text == "server") {
        entry.key.fail("'server' is the name of the server itself; choose another");
    }
    const yaml::Record record(entry.value, is_player ? "a player" : "an NPC",
                              actor_keys(is_player));

    ActorDefinition actor{.replication =
                              is_player ? ReplicationMode::mixed : ReplicationMode::minimal};
    if (is_player) {
        seat_player(loader, record, entry.key.text, actor);
    }
    record.choose("replication", actor.replication, {"full", "mixed", "minimal"});
    record.read("buff_summary", actor.has_summary, yaml::read_bool);
    record.read("update_rate", actor.update_rate,
                [&](const Node& node) { return read_update_rate(loader.scenario, node); });
    record.read("level", actor.level, yaml::read_number);
    if (record.find("sets") != nullptr) {
        std::vector<AttributeSetId>& sets = actor.sets.emplace();
        for (const Node& set : record.items("sets")) {
            sets.push_back(loader.attribute_set(set));
        }
    }
    read_initial_values(loader, record, actor);
    read_starting_effects(loader, record, actor);
    for (const Node& ability : record.items("abilities")) {
        actor.abilities.push_back(loader.ability(ability));
    }
    read_avatar(loader, record, actor);
    const ActorId id = Loader::define(loader.definitions.actors, entry.key, std::move(actor));
    if (const Node* bot = record.find("bot")) {
        loader.scenario.bots.push_back(read_bot(loader, *bot, id));
    }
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

    const Node* players = document.find("players");
    for (const yaml::Entry& entry : read_roster(players, players_max)) {
        load_actor(loader, entry, true);
    }
    if (players != nullptr && players->entries.empty()) {
        players->fail("a scenario needs at least one player, such as 'p1: {}'");
    }
    for (const yaml::Entry& entry : read_roster(document.find("npcs"), npcs_max)) {
        load_actor(loader, entry, false);
    }
}

} // namespace laglab::sim
