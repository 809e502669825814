#include "sim/trace/record.hpp"

#include "sim/base/files/checksum.hpp"
#include "sim/base/text/json.hpp"
#include "sim/base/text/units.hpp"
#include "sim/checks/event_dispatcher.hpp"
#include "sim/load/sources/named_file.hpp"
#include "sim/model/event_table.hpp"
#include "sim/trace/trace.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace laglab::sim {
namespace {

using Record = nlohmann::ordered_json;

struct TraceWriter {
    const Scenario& scenario;
    std::ostream& out;
    Checksum checksum{};

    void write(const Record& record) {
        const std::string line = json_text(record);
        checksum.add(line);
        out << line << '\n';
    }

    void write_head(const Overrides& overrides, net::Protocol protocol, bool is_real) {
        const char* over_udp = is_real ? "udp" : "sim";
        Record head{{"laglab_trace", trace_format_version},
                    {"laglab", LAGLAB_VERSION},
                    {"name", scenario.name},
                    {"scenario", bytes_to_json<Record>(scenario.file())},
                    {"seed", std::to_string(scenario.seed)},
                    {"duration", scenario.duration.count()},
                    {"transport", protocol == net::Protocol::tcp ? "tcp" : over_udp},
                    {"machines", scenario.machine_names()},
                    {"set", mapped(overrides.settings, &bytes_to_json<Record>)}};
        for (const auto& [key, value] :
             {std::pair("net", overrides.net), {"fixes", overrides.fixes}}) {
            if (value) {
                head[key] = bytes_to_json<Record>(*value);
            }
        }
        write(head);
        const FileCache files = used_parts_of(scenario.file_cache);
        for (const auto& [path, text] : files.texts) {
            write({{"file", bytes_to_json<Record>(path)}, {"text", text}});
        }
        for (const auto& [path, first] : files.aliases) {
            if (path != first) {
                write({{"file", bytes_to_json<Record>(path)},
                       {"same_as", bytes_to_json<Record>(first)}});
            }
        }
    }

    void write_fates(const FateTable& fates) {
        for (const auto& [key, fate] : fates) {
            const auto& [from, to, frame, index, attempt] = key;
            Record record{{"fate", Record::array({scenario.name_of(from), scenario.name_of(to),
                                                  frame, index, attempt})},
                          {"delay", fate.delay.count()}};
            if (fate.lost) {
                record["lost"] = true;
            }
            if (fate.copy_delay) {
                record["copy_delay"] = fate.copy_delay->count();
            }
            if (fate.flipped_bit) {
                record["flipped_bit"] = *fate.flipped_bit;
            }
            write(record);
        }
    }
};

} // namespace

Record event_record(const Scenario& scenario, const Event& event) {
    const EventSchema& schema = schema_of(event.kind);
    Record record;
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
        record["key"] = Record::array({machine(event.key.issuer), event.key.number});
    }
    if (event.activation) {
        record["activation"] =
            Record::array({machine(event.activation.starter), event.activation.number});
    }
    if (event.line.line != 0) {
        record["line"] =
            Record::array({scenario.sources.at(event.line.file)->name, event.line.line});
    }
    return record;
}

Result run_and_record(const Scenario& scenario, const Overrides& overrides, RunOptions options,
                      std::ostream& trace) {
    const bool is_real = std::holds_alternative<ProcessOptions>(options.driver);
    const net::Protocol protocol =
        std::visit([](const auto& driver) { return driver.protocol; }, options.driver);
    TraceWriter writer{scenario, trace};
    writer.write_head(overrides, protocol, is_real);

    TabledFates fates(scenario.seed);
    Deliveries deliveries;
    CallbackSink recorder([&, watcher = options.watcher](const Event& event) {
        writer.write(event_record(scenario, event));
        deliveries.note(event);
        if (watcher != nullptr) {
            watcher->on_event(event);
        }
    });
    options.watcher = &recorder;
    options.fates = &fates;
    Runner runner(scenario);
    Result result = runner.run(scenario.seed, options);
    if (is_real) {
        // The processes drew their own fates. The same run here draws the same ones.
        runner.run(scenario.seed,
                   {.driver = VirtualOptions{.protocol = protocol, .deliveries = &deliveries},
                    .fates = &fates});
    }
    writer.write_fates(fates.table);
    writer.write({{"end", result.metrics.simulated.count()},
                  {"passed", result.passed()},
                  {"verdict", name_of(result.outcome())},
                  {"digest", fmt::format("{:016x}", result.digest)},
                  {"checksum", writer.checksum.text()}});
    return result;
}

} // namespace laglab::sim
