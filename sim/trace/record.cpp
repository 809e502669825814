#include "sim/trace/record.hpp"

#include "sim/base/files/checksum.hpp"
#include "sim/base/text/json_bytes.hpp"
#include "sim/load/sources/named_file.hpp"
#include "sim/trace/event_record.hpp"
#include "sim/trace/fates.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace laglab::sim {
namespace {

using Record = nlohmann::ordered_json;

class TraceWriter final : public EventSink {
public:
    TraceWriter(const Scenario& scenario, std::ostream& out, EventSink* next)
        : scenario_(scenario), out_(out), next_(next) {}

    Deliveries deliveries;
    Checksum checksum;

    void write(const Record& record) {
        const std::string line = record.dump(-1, ' ', false, Record::error_handler_t::replace);
        checksum.add(line);
        out_ << line << '\n';
    }

    void write_head(const Overrides& overrides, net::Protocol protocol, bool is_real) {
        const char* over_udp = is_real ? "udp" : "sim";
        Record head{{"laglab_trace", trace_format_version},
                    {"laglab", LAGLAB_VERSION},
                    {"name", scenario_.name},
                    {"scenario", bytes_to_json<Record>(scenario_.file())},
                    {"seed", std::to_string(scenario_.seed)},
                    {"duration", scenario_.duration.count()},
                    {"transport", protocol == net::Protocol::tcp ? "tcp" : over_udp},
                    {"machines", scenario_.machine_names()},
                    {"set", Record::array()}};
        for (const std::string& setting : overrides.settings) {
            head["set"].push_back(bytes_to_json<Record>(setting));
        }
        for (const auto& [key, value] :
             {std::pair("net", overrides.net), {"fixes", overrides.fixes}}) {
            if (value) {
                head[key] = bytes_to_json<Record>(*value);
            }
        }
        write(head);
        const FileCache files = used_parts_of(scenario_.file_cache);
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

    void on_event(const Event& event) override {
        write(event_record(scenario_, event));
        deliveries.note(event);
        if (next_ != nullptr) {
            next_->on_event(event);
        }
    }

    void write_fates(const FateTable& fates) {
        for (const auto& [key, fate] : fates) {
            const auto& [from, to, frame, index, attempt] = key;
            Record record{{"fate", Record::array({scenario_.name_of(from), scenario_.name_of(to),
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

private:
    const Scenario& scenario_;
    std::ostream& out_;
    EventSink* next_;
};

} // namespace

Result run_and_record(const Scenario& scenario, const Overrides& overrides, RunOptions options,
                      std::ostream& trace) {
    const bool is_real = std::holds_alternative<ProcessOptions>(options.driver);
    const net::Protocol protocol =
        std::visit([](const auto& driver) { return driver.protocol; }, options.driver);
    TraceWriter writer(scenario, trace, options.watcher);
    writer.write_head(overrides, protocol, is_real);

    TabledFates fates(scenario.seed);
    options.watcher = &writer;
    options.fates = &fates;
    Runner runner(scenario);
    Result result = runner.run(scenario.seed, options);
    if (is_real) {
        // The processes drew their own fates. The same run here draws the same ones.
        runner.run(scenario.seed, {.driver = VirtualOptions{.protocol = protocol,
                                                            .deliveries = &writer.deliveries},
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
