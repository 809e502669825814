#include "sim/trace/trace.hpp"

#include "sim/base/text/json.hpp"
#include "sim/base/text/units.hpp"
#include "sim/base/text/words.hpp"
#include "sim/trace/record.hpp"

#include <fmt/format.h>

#include <fstream>

namespace laglab::sim {
namespace {

using Parsed = nlohmann::json;

// Keys in order, and every value as a fraction.
std::string spelling_of(Parsed record) {
    record.erase("line");
    if (record.contains("value")) {
        record["value"] = record["value"].get<double>();
    }
    return json_text(record);
}

std::uint64_t read_whole(const Parsed& value, std::uint64_t max) {
    if (!value.is_number_unsigned() || value.get<std::uint64_t>() > max) {
        throw InputError(fmt::format("expected a whole number from 0 to {}, but found {}", max,
                                     quote(value.dump())));
    }
    return value.get<std::uint64_t>();
}

Duration read_microseconds(const Parsed& value) {
    constexpr std::uint64_t a_year = 365ULL * 24 * 3600 * 1'000'000;
    return Duration{static_cast<std::int64_t>(read_whole(value, a_year))};
}

class TraceReader {
public:
    Trace trace;

    void take(const Parsed& record, std::uint64_t line) {
        if (machines_.empty()) {
            take_head(record);
        } else if (record.contains("event")) {
            take_event(record, line);
        } else if (record.contains("fate")) {
            take_fate(record);
        } else if (record.contains("same_as")) {
            trace.file_cache.aliases[bytes_from_json(record.at("file"))] =
                bytes_from_json(record.at("same_as"));
        } else if (record.contains("file")) {
            trace.file_cache.texts[bytes_from_json(record.at("file"))] =
                bytes_from_json(record.at("text"));
            // Release 0.1.0 kept a file's bytes, and read them as cp1252 by default.
            if (!record["text"].is_string()) {
                trace.overrides.encoding = "cp1252";
            }
        } else if (record.contains("end")) {
            trace.digest = record.at("digest").get<std::string>();
        } else {
            throw InputError("expected a record with 'event', 'fate', 'file' or 'end'");
        }
    }

    [[nodiscard]] bool has_head() const { return !machines_.empty(); }

private:
    void take_head(const Parsed& head) {
        if (!head.contains("laglab_trace")) {
            throw InputError("this is not a trace; 'laglab run --trace FILE' writes one");
        }
        if (const auto version = read_whole(head["laglab_trace"], UINT32_MAX);
            version > trace_format_version) {
            throw InputError(
                newer_format("this trace", std::to_string(version), trace_format_version));
        }
        trace.laglab_version = head.at("laglab").get<std::string>();
        trace.scenario_file = bytes_from_json(head.at("scenario"));
        trace.transport = head.at("transport").get<std::string>();
        trace.overrides.seed = head.at("seed").get<std::string>();
        trace.overrides.is_from_early_trace = !head.contains("duration");
        trace.overrides.settings = mapped(head.at("set"), &bytes_from_json);
        if (head.contains("net")) {
            trace.overrides.net = bytes_from_json(head["net"]);
        }
        if (head.contains("fixes")) {
            trace.overrides.fixes = bytes_from_json(head["fixes"]);
        }
        for (const Parsed& name : head.at("machines")) {
            machines_.emplace(name.get<std::string>(), static_cast<MachineId>(machines_.size()));
        }
        if (machines_.empty()) {
            throw InputError("'machines' is empty");
        }
    }

    void take_event(const Parsed& record, std::uint64_t line) {
        const Time time = read_microseconds(record.at("time"));
        const MachineId here = machine(record.at("machine"));
        if (record["event"].get<std::string>() == "packet-received") {
            trace.deliveries.frames.emplace(
                Deliveries::Packet{machine(record.at("subject")), here,
                                   time - read_microseconds(record.value("related", Parsed(0U))),
                                   read_whole(record.value("reason", Parsed(0U)), UINT8_MAX)},
                time);
        }
        // A process reports its initial state with its first frame, and virtual time before any.
        const bool is_initial = record.value("cause", "") == "initial";
        trace.events.insert(is_initial ? trace.events.begin() + initial_count_++
                                       : trace.events.end(),
                            {line, spelling_of(record)});
    }

    void take_fate(const Parsed& record) {
        const Parsed& packet = record["fate"];
        net::Fate& fate = trace.fates[{
            machine(packet.at(0)), machine(packet.at(1)), read_whole(packet.at(2), UINT64_MAX),
            read_whole(packet.at(3), UINT32_MAX), read_whole(packet.at(4), UINT32_MAX)}];
        fate = {record.value("lost", false), read_microseconds(record.at("delay"))};
        if (record.contains("copy_delay")) {
            fate.copy_delay = read_microseconds(record["copy_delay"]);
        }
        if (record.contains("flipped_bit")) {
            fate.flipped_bit =
                static_cast<std::uint32_t>(read_whole(record["flipped_bit"], UINT32_MAX));
        }
    }

    [[nodiscard]] MachineId machine(const Parsed& name) const {
        const auto found = machines_.find(name.get<std::string>());
        if (found == machines_.end()) {
            throw InputError(quote(name.get<std::string>()) + " is not among the trace's machines");
        }
        return found->second;
    }

    std::map<std::string, MachineId> machines_;
    std::ptrdiff_t initial_count_ = 0;
};

} // namespace

Scenario Trace::load_scenario() const {
    try {
        return sim::load_scenario(scenario_file, overrides, file_cache);
    } catch (const InputError& error) {
        throw InputError(path + ": in its scenario: " + error.what());
    }
}

Trace read_trace(const std::string& path, const std::optional<std::string>& encoding) {
    std::ifstream file(path, std::ios::binary);
    TraceReader reader;
    std::uint64_t number = 0;
    for (std::string line; std::getline(file, line);) {
        ++number;
        try {
            if (!trim(line).empty()) {
                reader.take(parse_json(line), number);
            }
        } catch (const std::exception& error) {
            // A writer that was killed may have left half of a line.
            if (file.eof() && reader.has_head() && !reader.trace.digest) {
                break;
            }
            const bool is_foreign =
                !reader.has_head() && dynamic_cast<const Parsed::parse_error*>(&error) != nullptr;
            throw InputError(fmt::format(
                "{}:{}: {}", path, number,
                is_foreign ? "this is not a trace in UTF-8; 'laglab run --trace FILE' writes one"
                           : complaint_of(error)));
        }
    }
    if (!reader.has_head()) {
        throw InputError(path + ": cannot be read: " +
                         (file.eof() ? "it is empty" : std::generic_category().message(errno)));
    }
    reader.trace.path = path;
    if (encoding) {
        reader.trace.overrides.encoding = encoding;
    }
    reader.trace.file_cache.is_sealed = true;
    return std::move(reader.trace);
}

std::string entry_text(const Scenario& scenario, const Event& event) {
    return spelling_of(Parsed(event_record(scenario, event)));
}

std::string describe_entry(const std::string& text) {
    const Parsed record = Parsed::parse(text);
    const auto plain = [](const Parsed& value) {
        return value.is_string() ? value.get<std::string>() : value.dump();
    };
    std::string line =
        fmt::format("{:>8}  {}  {} ", format_time(read_microseconds(record.at("time"))),
                    plain(record.at("machine")), plain(record.at("event")));
    for (const char* key :
         {"actor", "subject", "reason", "related", "value", "cause", "key", "activation"}) {
        if (record.contains(key)) {
            line += fmt::format(" {}={}", key, plain(record[key]));
        }
    }
    return printable(line);
}

} // namespace laglab::sim
