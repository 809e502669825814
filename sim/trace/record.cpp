#include "sim/trace/record.hpp"

#include "sim/trace/event_record.hpp"
#include "sim/trace/fates.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace laglab::sim {
namespace {

using Record = nlohmann::ordered_json;

// JSON holds only UTF-8, and a file or its name may be in anything.
Record bytes_record(const std::string& bytes) {
    try {
        Record text = bytes;
        std::ignore = text.dump();
        return text;
    } catch (const Record::type_error&) {
        std::string hex;
        for (const char byte : bytes) {
            hex += fmt::format("{:02x}", static_cast<unsigned char>(byte));
        }
        return {{"hex", hex}};
    }
}

class TraceWriter final : public EventSink {
public:
    TraceWriter(const Scenario& scenario, std::ostream& out, EventSink* next)
        : scenario_(scenario), out_(out), next_(next) {}

    Deliveries deliveries;

    void write(const Record& record) {
        out_ << record.dump(-1, ' ', false, Record::error_handler_t::replace) << '\n';
    }

    void write_head(const Overrides& overrides, net::Protocol protocol, bool is_real) {
        const char* over_udp = is_real ? "udp" : "sim";
        Record head{{"laglab_trace", trace_format_version},
                    {"laglab", LAGLAB_VERSION},
                    {"name", scenario_.name},
                    {"scenario", bytes_record(scenario_.file())},
                    {"seed", std::to_string(scenario_.seed)},
                    {"transport", protocol == net::Protocol::tcp ? "tcp" : over_udp},
                    {"machines", Record::array()},
                    {"set", Record::array()}};
        for (std::size_t machine = 0; machine < scenario_.machine_count(); ++machine) {
            head["machines"].push_back(scenario_.name_of(static_cast<MachineId>(machine)));
        }
        for (const std::string& setting : overrides.settings) {
            head["set"].push_back(bytes_record(setting));
        }
        for (const auto& [key, value] :
             {std::pair("net", overrides.net), {"fixes", overrides.fixes}}) {
            if (value) {
                head[key] = bytes_record(*value);
            }
        }
        write(head);
        for (const auto& [path, text] : scenario_.shelf.texts) {
            write({{"file", bytes_record(path)}, {"text", bytes_record(text)}});
        }
        for (const auto& [path, first] : scenario_.shelf.aliases) {
            if (path != first) {
                write({{"file", bytes_record(path)}, {"same_as", bytes_record(first)}});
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
                  {"passed", result.passed},
                  {"digest", fmt::format("{:016x}", result.digest)}});
    return result;
}

} // namespace laglab::sim
