#include "tools/cli/syntax/parser.hpp"

#include "tools/cli/output.hpp"
#include "tools/cli/syntax/commands.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <charconv>

namespace laglab::cli {
namespace {

CLI::Option* add_option(CLI::App& command, const std::string& name, const std::string& value,
                        const std::string& help, const Syntax::Take& take) {
    return command
        .add_option(
            name,
            [take](const CLI::results_t& results) {
                for (const std::string& result : results) {
                    take(result.substr(0, result.find('\0'))); // See parse_command_line.
                }
                return true;
            },
            help)
        ->type_name(value);
}

Syntax::Take append_to(std::vector<std::string>& texts) {
    return [&texts](const std::string& text) { texts.push_back(text); };
}

std::string describe_mistake(const CLI::App& app, const std::exception& error) {
    const std::vector<CLI::App*> chosen = app.get_subcommands();
    const std::vector<std::string> unknown = app.remaining();
    if (chosen.empty() && !unknown.empty() && !unknown.front().starts_with('-')) {
        const sim::Words names = sim::names_in(app.get_subcommands({}), &CLI::App::get_name);
        return "laglab: " + sim::unknown_name("command", unknown.front(), names);
    }
    const std::string command = chosen.empty() ? "laglab" : "laglab " + chosen[0]->get_name();
    return command + ": " + error.what() + "; see '" + command + " --help'";
}

} // namespace

Syntax Syntax::command(decltype(Options::action) action, const std::string& name,
                       const std::string& help, const std::string& example) const {
    CLI::App& added = *command_->add_subcommand(name, help);
    added.footer("Example: " + example);
    added.preparse_callback([options = options_, name, action](std::size_t /*remaining*/) {
        options->command = name;
        options->action = action;
    });
    return {added, *options_};
}

void Syntax::argument(const std::string& name, const std::string& help) const {
    add_option(*command_, name, "", help, append_to(options_->paths))->required();
}

void Syntax::optional_argument(const std::string& name, const std::string& help) const {
    add_option(*command_, name, "", help, append_to(options_->paths));
}

void Syntax::arguments(const std::string& name, const std::string& help) const {
    add_option(*command_, name, "", help, append_to(options_->paths))
        ->required()
        ->expected(1, CLI::detail::expected_max_vector_size)
        ->allow_extra_args();
}

void Syntax::option(const std::string& name, const std::string& value, const std::string& help,
                    const Take& take) const {
    add_option(*command_, name, value, help, take);
}

void Syntax::text(const std::string& name, const std::string& value, const std::string& help,
                  std::optional<std::string>& text) const {
    option(name, value, help, [&text](const std::string& given) { text = given; });
}

void Syntax::texts(const std::string& name, const std::string& value, const std::string& help,
                   std::vector<std::string>& texts) const {
    add_option(*command_, name, value, help, append_to(texts))->take_all();
}

void Syntax::choice(const std::string& name, const std::string& value, const std::string& help,
                    const sim::Words& words, const Take& take) const {
    option(name, value, help, [=](const std::string& given) {
        if (!sim::has_word(words, given)) {
            throw CLI::ValidationError(name, sim::unknown_name("value", given, words));
        }
        take(given);
    });
}

void Syntax::flag(const std::string& name, const std::string& help, bool& value) const {
    CLI::Option* added = command_->add_flag_callback(name, [&value] { value = true; }, help);
    if (help.empty()) {
        added->group("");
    }
}

unsigned Syntax::whole_number(const std::string& name, std::string_view text, unsigned min,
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

std::optional<ExitStatus> parse_command_line(int count, char** arguments, Options& options) {
    CLI::App app("Shows what predicted abilities do on a bad network, the same way every time.",
                 "laglab");
    app.set_version_flag("--version", "laglab " LAGLAB_VERSION);
    app.require_subcommand(0, 1);
    app.footer("Exit status: 0 passed, 1 a scenario failed, 2 bad usage or input, 3 the run "
               "was inconclusive or could not be finished.");
    const Syntax program(app, options);
    add_scenario_commands(program);
    add_search_commands(program);
    add_network_commands(program);
    options.program = *arguments;

    // CLI11 reads "[a,b]" as a list. A NUL after it, which no argument can hold, stops that.
    std::vector<std::string> words(arguments + 1, arguments + count);
    for (std::string& word : words) {
        word.append(word.starts_with('[') && &word != words.data() ? 1 : 0, '\0');
    }
    try {
        app.parse(std::vector(words.rbegin(), words.rend()));
    } catch (const CLI::Success& request) {
        app.exit(request);
        return ExitStatus::passed;
    } catch (const CLI::ParseError& error) {
        print_error(describe_mistake(app, error));
        return ExitStatus::bad_input;
    }
    if (options.action == nullptr) {
        print_error_lines(app.help());
        return ExitStatus::bad_input;
    }
    return std::nullopt;
}

} // namespace laglab::cli
