#include "tools/cli/options.hpp"

#include "sim/text/words.hpp"
#include "tools/cli/output.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <charconv>

namespace laglab::cli {
namespace {

constexpr unsigned jobs_max = 256;

// Every option is taken as text and read here or by the scenario loader, which word their errors
// alike. It also keeps CLI11's templates, which are slow to compile, to one type.
class Parser {
public:
    Parser() {
        app_.set_version_flag("--version", "laglab " LAGLAB_VERSION);
        app_.require_subcommand(0, 1);
        app_.footer("Exit status: 0 passed, 1 a scenario failed, 2 bad usage or input, 3 the run "
                    "could not be finished.");
        add_run();
        add_check();
        add_replay();
        add_diff();
        add_explain();
        add_server();
        add_client();
        add_proxy();
    }

    std::variant<Options, ExitStatus> parse(int argument_count, const char* const* arguments) {
        try {
            app_.parse(argument_count, arguments);
            options_.program = *arguments;
            if (app_.get_subcommands().empty()) {
                print_error_lines(app_.help());
                return ExitStatus::bad_input;
            }
            return options_;
        } catch (const CLI::Success& request) {
            app_.exit(request);
            return ExitStatus::passed;
        } catch (const CLI::ParseError& error) {
            print_error(explain(error));
            return ExitStatus::bad_input;
        }
    }

private:
    using Take = std::function<void(const std::string&)>;

    [[nodiscard]] std::string explain(const CLI::ParseError& error) const {
        const std::vector<CLI::App*> chosen = app_.get_subcommands();
        const std::vector<std::string> unknown = app_.remaining();
        if (chosen.empty() && !unknown.empty() && !unknown.front().starts_with('-')) {
            return "laglab: " + sim::unknown_name("command", unknown.front(),
                                                  {"run", "check", "replay", "diff", "explain",
                                                   "server", "client", "proxy"});
        }
        const std::string command = chosen.empty() ? "laglab" : "laglab " + chosen[0]->get_name();
        return command + ": " + error.what() + "; see '" + command + " --help'";
    }

    static CLI::Option* option(CLI::App& command, const std::string& name, const std::string& value,
                               const std::string& help, const Take& take) {
        return command
            .add_option(
                name,
                [take](const CLI::results_t& results) {
                    std::ranges::for_each(results, take);
                    return true;
                },
                help)
            ->type_name(value);
    }

    static CLI::Option* text_option(CLI::App& command, const std::string& name,
                                    const std::string& value, const std::string& help,
                                    std::optional<std::string>& text) {
        return option(command, name, value, help, [&text](const auto& given) { text = given; });
    }

    static void flag(CLI::App& command, const std::string& name, const std::string& help,
                     bool& value) {
        command.add_flag_callback(name, [&value] { value = true; }, help);
    }

    static std::string one_of(const std::string& name, const std::string& text,
                              const sim::Words& words) {
        if (std::ranges::count(words, text) == 0) {
            throw CLI::ValidationError(name, sim::unknown_name("value", text, words));
        }
        return text;
    }

    static unsigned whole_number(const std::string& name, std::string_view text, unsigned min,
                                 unsigned max) {
        unsigned value = 0;
        const char* const end = std::to_address(text.end());
        const auto [rest, error] = std::from_chars(std::to_address(text.begin()), end, value);
        if (error != std::errc() || rest != end || value < min || value > max) {
            throw CLI::ValidationError(name, "expected a whole number from " + std::to_string(min) +
                                                 " to " + std::to_string(max) + ", but found " +
                                                 sim::quote(text));
        }
        return value;
    }

    CLI::App& add_command(Command which, const std::string& name, const std::string& help,
                          const std::string& example) {
        CLI::App& command = *app_.add_subcommand(name, help);
        command.footer("Example: " + example);
        const bool takes_many = which == Command::run || which == Command::check;
        command.preparse_callback([this, which, takes_many](std::size_t /*remaining*/) {
            options_.command = which;
            options_.transport = takes_many ? "sim" : "udp";
        });
        CLI::Option* paths =
            option(command, takes_many ? "PATH" : "FILE", "",
                   takes_many ? "Scenario files, or folders of them" : "The scenario",
                   [this](const auto& path) { options_.paths.push_back(path); });
        paths->required();
        if (takes_many) {
            paths->expected(1, CLI::detail::expected_max_vector_size)->allow_extra_args();
            flag(command, "--json", "Print one JSON object, and nothing else", options_.json);
            text_option(command, "--junit", "FILE", "Also write the results as JUnit XML",
                        options_.junit);
            option(command, "--jobs", "N", "Take this many scenarios at a time (default: 1)",
                   [this](const auto& text) {
                       options_.jobs = whole_number("--jobs", text, 1, jobs_max);
                   });
        }
        add_overrides(command);
        add_logging(command);
        return command;
    }

    void add_overrides(CLI::App& command) {
        sim::Overrides& overrides = options_.overrides;
        option(command, "--seed", "N",
               "The seed of every random choice (default: the file's, or 1)",
               [&](const auto& text) { overrides.seed = text; });
        option(command, "--net", "SPEC",
               "Replace the links: a profile (such as wifi or bad), a file, or rtt=200ms,loss=5%",
               [&](const auto& text) { overrides.net = text; });
        option(command, "--set", "PATH=VALUE", "Change one value of the scenario; may be repeated",
               [&](const auto& text) { overrides.settings.push_back(text); })
            ->take_all();
        option(command, "--fixes", "LIST", "Replace rules.fixes: names with commas between, or all",
               [&](const auto& text) { overrides.fixes = text; });
    }

    void add_logging(CLI::App& command) {
        option(command, "--log-level", "LEVEL", "trace, debug, info, warn, error or off",
               [this](const auto& text) {
                   options_.log_level = one_of(
                       "--log-level", text,
                       {"trace", "debug", "info", "warn", "warning", "error", "critical", "off"});
               });
        option(command, "--log-dir", "DIR", "Also write a log for each process in this folder",
               [this](const auto& text) { options_.log_dir = text; });
    }

    void add_transport(CLI::App& command, const sim::Words& words, const std::string& help) {
        option(command, "--transport", "NAME", help, [this, words](const auto& text) {
            options_.transport = one_of("--transport", text, words);
        });
    }

    void add_state_dir(CLI::App& command) {
        option(command, "--state-dir", "DIR", "Keep the buffs that outlast a logout in this folder",
               [this](const auto& text) { options_.state_dir = text; });
    }

    void add_run() {
        CLI::App& command = add_command(Command::run, "run", "Run scenarios and judge them",
                                        "laglab run scenarios/weapons --net rtt=200ms,loss=5%");
        add_transport(command, {"sim", "udp", "tcp"},
                      "sim (virtual time, the default), or udp or tcp (real processes)");
        add_state_dir(command);
        add_views(command);
        text_option(command, "--trace", "FILE", "Record the run, for replay and diff",
                    options_.trace);
        text_option(command, "--baseline", "FILE", "Fail on what is worse than in this stored run",
                    options_.baseline);
        flag(command, "--update-baseline", "Store this run in the baseline instead",
             options_.updates_baseline);
    }

    void add_views(CLI::App& command) {
        flag(command, "--timeline", "Tell what happened on each machine, in order",
             options_.timeline);
        flag(command, "--ladder", "Draw the messages between the machines", options_.ladder);
        text_option(command, "--key", "[PLAYER:]N", "Tell the life of one prediction key",
                    options_.key);
        flag(command, "--figures", "Print the figures of each player and ability",
             options_.figures);
        text_option(command, "--report", "FILE", "Write the run as one HTML page", options_.report);
    }

    // For a command that loads no scenario of the user's choosing.
    CLI::App& add_plain_command(Command which, const std::string& name, const std::string& help,
                                const std::string& example) {
        CLI::App& command = *app_.add_subcommand(name, help);
        command.footer("Example: " + example);
        command.preparse_callback(
            [this, which](std::size_t /*remaining*/) { options_.command = which; });
        return command;
    }

    CLI::Option* add_argument(CLI::App& command, const std::string& name, const std::string& help) {
        return option(command, name, "", help,
                      [this](const auto& text) { options_.paths.push_back(text); });
    }

    void add_replay() {
        CLI::App& command = add_plain_command(Command::replay, "replay",
                                              "Run a trace again, and confirm the same events",
                                              "laglab replay bug.jsonl --report bug.html");
        add_argument(command, "TRACE", "A file from 'laglab run --trace'")->required();
        flag(command, "--json", "Print one JSON object, and nothing else", options_.json);
        add_views(command);
    }

    void add_diff() {
        CLI::App& command =
            add_plain_command(Command::diff, "diff", "Show where two traces first part",
                              "laglab diff before.jsonl after.jsonl");
        add_argument(command, "A", "A trace")->required();
        add_argument(command, "B", "Another")->required();
        flag(command, "--ignore-traffic", "Compare what the game did, and not the packets",
             options_.ignores_traffic);
    }

    void add_explain() {
        add_argument(add_plain_command(Command::explain, "explain",
                                       "Describe a kind of finding, and its cure",
                                       "laglab explain cut-short"),
                     "KIND", "Without one, every kind is listed");
    }

    void add_check() {
        add_command(Command::check, "check",
                    "Load and validate scenarios and kits, without running",
                    "laglab check scenarios");
    }

    CLI::App& add_node(Command which, const std::string& name, const std::string& help,
                       const std::string& example) {
        CLI::App& command = add_command(which, name, help, example);
        add_transport(command, {"udp", "tcp"}, "udp (the default) or tcp");
        flag(command, "--supervised", "", options_.is_supervised);
        command.get_option("--supervised")->group(""); // Only a runner passes it.
        return command;
    }

    void add_server() {
        CLI::App& command = add_node(Command::server, "server", "Be the server of one scenario",
                                     "laglab server shot.yaml --port 7777");
        add_state_dir(command);
        option(command, "--bind", "HOST", "The address to listen on (default: 127.0.0.1)",
               [this](const auto& text) { options_.address.host = text; });
        option(command, "--port", "N", "The port, or 0 for any that is free (default: 7777)",
               [this](const auto& text) { options_.address.port = port("--port", text, 0); });
        option(command, "--wait-for", "N",
               "Start once this many players have joined; the rest may come later (default: all)",
               [this](const auto& text) {
                   options_.players_awaited = whole_number("--wait-for", text, 0, UINT16_MAX);
               });
    }

    void add_client() {
        CLI::App& command =
            add_node(Command::client, "client", "Be one player of one scenario",
                     "laglab client shot.yaml --connect 127.0.0.1:7777 --player p1");
        option(command, "--connect", "HOST:PORT", "The server (default: 127.0.0.1:7777)",
               [this](const auto& text) { read_address("--connect", text, 1, options_.address); });
        option(command, "--player", "NAME", "Which player to be (default: the first that is free)",
               [this](const auto& text) { options_.player = text; });
    }

    void add_proxy() {
        CLI::App& command =
            *app_.add_subcommand("proxy", "Put the link model between any two UDP or TCP programs");
        command.footer("Example: laglab proxy --to 127.0.0.1:7777 --net mobile --at "
                       "30s..32s:outage=true");
        command.preparse_callback(
            [this](std::size_t /*remaining*/) { options_.command = Command::proxy; });
        option(command, "--listen", "HOST:PORT", "Where clients come (default: 127.0.0.1:7778)",
               [this](const auto& text) {
                   read_address("--listen", text, 0, options_.proxy_address);
               });
        option(command, "--to", "HOST:PORT", "The server (default: 127.0.0.1:7777)",
               [this](const auto& text) { read_address("--to", text, 1, options_.address); });
        add_transport(command, {"udp", "tcp"}, "udp (the default) or tcp");
        option(command, "--net", "SPEC",
               "Each client's link: a profile (such as wifi or bad), a file, or rtt=200ms,loss=5%",
               [this](const auto& text) { options_.overrides.net = text; });
        option(command, "--at", "TIME[..TIME]:SPEC",
               "Change the link then, or between the two times; may be repeated",
               [this](const auto& text) { options_.link_changes.push_back(text); })
            ->take_all();
        option(command, "--seed", "N", "The seed of every random choice (default: 1)",
               [this](const auto& text) { options_.overrides.seed = text; });
        option(command, "--for", "DURATION", "Stop after this long (default: at Ctrl-C)",
               [this](const auto& text) { options_.length = text; });
        option(command, "--every", "DURATION", "Print figures this often (default: 1s)",
               [this](const auto& text) { options_.interval = text; });
        flag(command, "--json", "Print one JSON object at the end, and nothing else",
             options_.json);
        add_logging(command);
    }

    static std::uint16_t port(const std::string& name, std::string_view text, unsigned min) {
        return static_cast<std::uint16_t>(whole_number(name, text, min, UINT16_MAX));
    }

    // HOST, PORT, HOST:PORT or [IPV6]:PORT.
    static void read_address(const std::string& name, std::string_view text, unsigned port_min,
                             net::Address& address) {
        if (text.find_first_not_of("0123456789") == std::string_view::npos) {
            address.port = port(name, text, port_min);
            return;
        }
        const std::size_t colon = text.rfind(':');
        if (colon != std::string_view::npos &&
            (text.find(':') == colon || text[colon - 1] == ']')) {
            address.port = port(name, text.substr(colon + 1), port_min);
            text = text.substr(0, colon);
        }
        if (text.starts_with('[') && text.ends_with(']')) {
            text = text.substr(1, text.size() - 2);
        }
        if (!text.empty()) {
            address.host = text;
        }
    }

    CLI::App app_{"Shows what predicted abilities do on a bad network, the same way every time.",
                  "laglab"};
    Options options_;
};

} // namespace

std::variant<Options, ExitStatus> parse_options(int argument_count, const char* const* arguments) {
    return Parser().parse(argument_count, arguments);
}

} // namespace laglab::cli
