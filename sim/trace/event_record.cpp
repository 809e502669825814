#include "sim/trace/event_record.hpp"

#include "sim/base/text/units.hpp"
#include "sim/model/event_table.hpp"

#include <nlohmann/json.hpp>

namespace laglab::sim {

nlohmann::ordered_json event_record(const Scenario& scenario, const Event& event) {
    const EventSchema& schema = schema_of(event.kind);
    nlohmann::ordered_json record;
    const auto put = [&](const char* key, FieldType field_type, std::uint32_t id) {
        field_type = field_type_in(event, field_type);
        if (id == 0 &&
            (field_type == FieldType::number || field_type == FieldType::ability_or_none ||
             field_type == FieldType::cause)) {
            return;
        }
        if (field_type == FieldType::number) {
            record[key] = id;
        } else {
            record[key] = word_for(scenario, field_type, static_cast<std::uint16_t>(id));
        }
    };
    record["event"] = schema.name;
    record["time"] = event.time.count();
    put("machine", FieldType::machine, index_of(event.machine));
    if (has_actor(event)) {
        put("actor", FieldType::actor, index_of(event.actor));
    }
    put("subject", schema.subject.type, event.subject);
    put("reason", schema.reason.type, event.reason);
    put("related", schema.related.type, event.related);
    if (event.value != 0) {
        record["value"] = as_written(event.value);
    }
    put("cause", FieldType::cause, index_of(event.cause));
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
