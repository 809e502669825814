#include "tools/cli/search.hpp"
#include "tools/cli/syntax/commands.hpp"
#include "tools/cli/syntax/shared_options.hpp"

namespace laglab::cli {
namespace {

constexpr unsigned faults_max = 64;
constexpr unsigned enumerated_max = 8;
constexpr unsigned count_max = 1'000'000'000;

// A command, and the options of its own that its action keeps alive.
struct SearchSyntax {
    Syntax command;
    SearchOptions& search;
};

SearchSyntax add_search(Parser& parser, ExitStatus (*action)(const Options&, const SearchOptions&),
                        const std::string& name, const std::string& help,
                        const std::string& example) {
    const auto search = std::make_shared<SearchOptions>();
    const Syntax command = parser.add(
        Command::search, [=](const Options& options) { return action(options, *search); }, name,
        help, example);
    add_json(command);
    add_jobs(command, "Use this many threads (default: one for each core)");
    return {command, *search};
}

void add_scenarios(const Syntax& command) {
    command.arguments("PATH", "A scenario, or a folder of them");
    command.text("--junit", "FILE", "Also write the results as JUnit XML", command.options().junit);
}

void add_shard(const SearchSyntax& syntax) {
    syntax.command.text("--shard", "I/N", "Do only this part, for 'laglab merge'",
                        syntax.search.shard);
}

void add_sweep_outputs(const SearchSyntax& syntax) {
    syntax.command.text("--csv", "FILE", "Write a sweep's table", syntax.search.csv);
    syntax.command.text("--report", "FILE", "Draw a sweep on one HTML page",
                        syntax.command.options().report);
}

void add_sweep(Parser& parser) {
    const SearchSyntax syntax =
        add_search(parser, sweep, "sweep", "Run a scenario over a grid of values and seeds",
                   "laglab sweep shot.yaml --vary rtt=0ms..400ms --vary loss=0%,5% --seeds 100");
    const auto& [command, search] = syntax;
    add_scenarios(command);
    command.texts(
        "--vary", "KEY=VALUES",
        "A link setting or a path as for --set, with a list or FROM..TO[:STEP]; may be repeated",
        search.vary);
    command.text("--bisect", "KEY=FROM..TO", "Find where in that range it stops holding",
                 search.bisect);
    command.number("--seeds", "How many seeds for each cell (default: 100)", 1, count_max,
                   search.seeds);
    add_sweep_outputs(syntax);
    add_shard(syntax);
    command.text("--out", "FILE", "Where the shard goes", search.out);
    add_overrides(command);
}

void add_explore(Parser& parser) {
    const SearchSyntax syntax = add_search(
        parser, explore, "explore", "Search for a network that breaks a scenario, and shrink it",
        "laglab explore shot.yaml --out repro.yaml");
    const auto& [command, search] = syntax;
    add_scenarios(command);
    command.text("--out", "FILE", "Write each failure as a scenario; with --shard, write the shard",
                 search.out);
    command.number("--faults", "The most faults to add to one run (default: 3)", 0, faults_max,
                   search.faults);
    command.number("--enumerate", "Try every schedule of up to this many (default: 2)", 0,
                   enumerated_max, search.enumerated);
    command.number("--tries", "How many random tries follow (default: 2000, or until --time)", 0,
                   count_max, search.tries);
    command.text(
        "--time", "DURATION",
        "Stop searching after this long (default: 30s, unless you set --tries or --enumerate)",
        search.time);
    command.text("--max-delay", "DURATION",
                 "The longest that a fault delays a packet (default: 250ms)", search.delay_max);
    command.text("--shift-inputs", "DURATION", "In random tries, move each step by up to this much",
                 search.input_shift_max);
    command.flag("--shift-phases", "In random tries, let clients' frames begin at any phase",
                 search.shifts_phases);
    command.flag("--mash", "In random tries, let every player mash buttons", search.mashes);
    add_shard(syntax);
    add_overrides(command);
}

void add_compare(Parser& parser) {
    const auto& [command, search] =
        add_search(parser, compare, "compare",
                   "Put stock GAS beside the fixes, or one scenario beside another",
                   "laglab compare shot.yaml --fixes all --report both.html");
    command.argument("FILE", "The scenario");
    command.optional_argument("OTHER", "Another, to compare with in place of the fixes");
    command.number("--seeds", "How many seeds for each side (default: 100)", 1, count_max,
                   search.seeds);
    command.text("--report", "FILE", "Draw both on one HTML page", command.options().report);
    add_overrides(command);
}

void add_merge(Parser& parser) {
    const SearchSyntax syntax =
        add_search(parser, merge, "merge", "Join the shards of a sweep or an exploration",
                   "laglab merge shards/*.json --out repro.yaml");
    syntax.command.arguments("SHARD", "Every file that --shard wrote");
    add_sweep_outputs(syntax);
    syntax.command.text("--out", "FILE", "Write each failure of an exploration as a scenario",
                        syntax.search.out);
}

} // namespace

void add_search_commands(Parser& parser) {
    add_sweep(parser);
    add_explore(parser);
    add_compare(parser);
    add_merge(parser);
}

} // namespace laglab::cli
