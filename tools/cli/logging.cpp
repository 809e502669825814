#include "sim/base/text/words.hpp"
#include "tools/cli/output.hpp"

#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/sinks/dist_sink.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

namespace laglab::cli {
namespace {

constexpr const char* file_only_logger = "laglab";

// Logged text includes names from files and from the network.
class PrintableSink final : public spdlog::sinks::dist_sink_mt {
public:
    void add(spdlog::sink_ptr output, spdlog::level::level_enum least) {
        output->set_level(least);
        output->set_pattern("%H:%M:%S.%e %n[%P] %l: %v");
        add_sink(std::move(output));
    }

private:
    void sink_it_(const spdlog::details::log_msg& message) override {
        const std::string text = sim::printable({message.payload.data(), message.payload.size()});
        spdlog::details::log_msg safe = message;
        safe.payload = text;
        dist_sink::sink_it_(safe);
        flush_(); // A process may be killed at any moment.
    }
};

// It is also the name of the log file, so a player's name must not be able to make it a path.
std::string process_name(const Options& options) {
    if (options.command != "client") {
        return options.command == "server" || options.command == "proxy" ? options.command
                                                                         : "runner";
    }
    std::string name = options.player.empty() ? "client" : "client-";
    for (const char letter : sim::printable(options.player)) {
        const bool is_special = std::string_view("/\\:%").find(letter) != std::string_view::npos;
        name += is_special ? fmt::format("%{:02X}", int{letter}) : std::string(1, letter);
    }
    return name;
}

} // namespace

void start_logging(const Options& options) {
    const bool is_started_by_hand = options.command != "run" && options.command != "check" &&
                                    options.command != "playtest" && !options.is_supervised;
    const auto level_or = [&](const char* fallback) {
        return spdlog::level::from_str(options.log_level.value_or(fallback));
    };
    const std::string name = process_name(options);
    const auto sinks = std::make_shared<PrintableSink>();
    sinks->add(std::make_shared<spdlog::sinks::stderr_sink_mt>(),
               level_or(is_started_by_hand ? "info" : "warn"));
    if (options.log_dir) {
        try {
            const auto file = std::make_shared<spdlog::sinks::basic_file_sink_mt>(
                *options.log_dir + "/" + name + ".log");
            sinks->add(file, level_or("info"));
            spdlog::register_logger(std::make_shared<spdlog::logger>(file_only_logger, file));
        } catch (const spdlog::spdlog_ex& error) {
            throw sim::InputError(fmt::format("--log-dir {}: {}", *options.log_dir, error.what()));
        }
    }
    spdlog::set_default_logger(std::make_shared<spdlog::logger>(name, sinks));
    spdlog::set_level(level_or("info"));
}

void report_error(const std::string& message) {
    print_error(message);
    if (const auto file = spdlog::get(file_only_logger)) {
        file->error("{}", sim::printable(message));
        file->flush();
    }
}

} // namespace laglab::cli
