#include "sim/trace/event_record.hpp"

#include "sim/text/units.hpp"
#include "sim/trace/event_schema.hpp"

#include <nlohmann/json.hpp>

namespace laglab::sim {
namespace {

std::string_view word_for(const Scenario& scenario, Sense sense, std::uint16_t id) {
    const Definitions& definitions = scenario.definitions;
    switch (sense) {
    case Sense::machine: return scenario.name_of(MachineId{id});
    case Sense::actor: return definitions.actors[ActorId{id}].name;
    case Sense::ability: return definitions.abilities[AbilityId{id}].name;
    case Sense::ability_or_none: return definitions.abilities[static_cast<AbilityId>(id - 1)].name;
    case Sense::attribute: return definitions.attributes[AttributeId{id}].name;
    case Sense::effect: return definitions.effects[EffectId{id}].name;
    case Sense::tag: return definitions.tags[TagId{id}].name;
    case Sense::montage: return definitions.montages[MontageId{id}].name;
    case Sense::weapon: return definitions.weapons[WeaponId{id}].name;
    case Sense::projectile: return definitions.projectiles[ProjectileId{id}].name;
    case Sense::widget: return definitions.hud[WidgetId{id}].name;
    default: return id < words_of(sense).size() ? words_of(sense)[id] : "unknown";
    }
}

} // namespace

nlohmann::ordered_json event_record(const Scenario& scenario, const Event& event) {
    const EventSchema& schema = schema_of(event.kind);
    nlohmann::ordered_json record;
    const auto put = [&](const char* key, Sense sense, std::uint32_t id) {
        sense = sense_in(event, sense);
        if (id == 0 &&
            (sense == Sense::number || sense == Sense::ability_or_none || sense == Sense::cause)) {
            return;
        }
        if (sense == Sense::number) {
            record[key] = id;
        } else {
            record[key] = word_for(scenario, sense, static_cast<std::uint16_t>(id));
        }
    };
    record["event"] = schema.name;
    record["time"] = event.time.count();
    put("machine", Sense::machine, index_of(event.machine));
    if (has_actor(event)) {
        put("actor", Sense::actor, index_of(event.actor));
    }
    put("subject", schema.subject, event.subject);
    put("reason", schema.reason, event.reason);
    put("related", schema.related, event.related);
    if (event.value != 0) {
        record["value"] = as_written(event.value);
    }
    put("cause", Sense::cause, index_of(event.cause));
    const auto machine = [&](MachineId id) {
        return index_of(id) < scenario.machine_count() ? scenario.name_of(id) : "nobody";
    };
    if (event.key) {
        record["key"] =
            nlohmann::ordered_json::array({machine(event.key.issuer), event.key.number});
    }
    if (event.activation) {
        record["activation"] = nlohmann::ordered_json::array(
            {machine(event.activation.starter), event.activation.number});
    }
    if (event.line.line != 0) {
        record["line"] = nlohmann::ordered_json::array(
            {scenario.sources.at(event.line.file)->name, event.line.line});
    }
    return record;
}

} // namespace laglab::sim
