#include "tools/cli/commands.hpp"
#include "tools/cli/syntax/commands.hpp"
#include "tools/cli/syntax/shared_options.hpp"

namespace laglab::cli {
namespace {

void add_batch_options(const Syntax& command) {
    command.arguments("PATH", "Scenario files, or folders of them");
    add_json(command);
    command.text("--junit", "FILE", "Also write the results as JUnit XML", command.options().junit);
    add_jobs(command, "Process this many scenarios at a time (default: 1)");
    add_overrides(command);
    add_logging(command);
}

void add_views(const Syntax& command) {
    Options& options = command.options();
    command.flag("--timeline", "Show what happened on each machine, in order", options.timeline);
    command.flag("--ladder", "Draw the messages between the machines", options.ladder);
    command.text("--key", "[PLAYER:]N", "Show what happened to one prediction key", options.key);
    command.flag("--figures", "Print the figures of each player and ability", options.figures);
    command.text("--report", "FILE", "Write the run as one HTML page", options.report);
}

void add_run(Parser& parser) {
    const Syntax command =
        parser.add(Command::run, process_scenarios, "run", "Run scenarios and judge them",
                   "laglab run scenarios/weapons --net rtt=200ms,loss=5%");
    Options& options = command.options();
    add_batch_options(command);
    add_transport(command, {"sim", "udp", "tcp"},
                  "sim (virtual time, the default), or udp or tcp (real processes)");
    add_state_dir(command);
    add_views(command);
    command.text("--trace", "FILE", "Record the run, for replay and diff", options.trace);
    command.text("--baseline", "FILE", "Fail on what is worse than in this stored run",
                 options.baseline);
    command.flag("--update-baseline", "Store this run in the baseline instead",
                 options.updates_baseline);
}

void add_inspect(Parser& parser) {
    const Syntax command = parser.add(Command::inspect, inspect, "inspect",
                                      "Show how a file from Unreal, ping or mahimahi is understood",
                                      "laglab inspect Config/DefaultEngine.ini");
    command.argument("FILE",
                     "An attribute or curve table, a tag list, an ini file, a ping log or a trace");
    add_encoding(command);
    add_json(command);
}

void add_replay(Parser& parser) {
    const Syntax command = parser.add(Command::replay, replay, "replay",
                                      "Run a trace again, and confirm the same events",
                                      "laglab replay bug.jsonl --report bug.html");
    command.argument("TRACE", "A file from 'laglab run --trace'");
    add_encoding(command);
    add_json(command);
    add_views(command);
}

void add_diff(Parser& parser) {
    const Syntax command =
        parser.add(Command::diff, diff, "diff", "Show where two traces first differ",
                   "laglab diff before.jsonl after.jsonl");
    command.argument("A", "A trace");
    command.argument("B", "Another");
    command.flag("--ignore-traffic", "Compare what the game did, and not the packets",
                 command.options().ignores_traffic);
}

void add_judge(Parser& parser) {
    const Syntax command =
        parser.add(Command::judge, judge, "judge", "Judge the event logs of another engine",
                   "laglab judge server.jsonl p1.jsonl --expect shot.yaml --report shot.html");
    Options& options = command.options();
    command.arguments("TRACE", "One file of events for each machine");
    command.text("--expect", "FILE", "A scenario, or only its 'expect' and 'allow'",
                 options.expectations);
    add_encoding(command);
    add_json(command);
    command.text("--junit", "FILE", "Also write the result as JUnit XML", options.junit);
    add_views(command);
}

} // namespace

void add_scenario_commands(Parser& parser) {
    parser
        .add(Command::init, start_project, "init",
             "Write a first scenario, a CI example and files for editors", "laglab init net-tests")
        .optional_argument("DIR", "Where to write them (default: the current folder)");
    add_run(parser);
    add_batch_options(parser.add(Command::check, process_scenarios, "check",
                                 "Load and validate scenarios and kits, without running",
                                 "laglab check scenarios"));
    add_inspect(parser);
    add_replay(parser);
    add_diff(parser);
    add_judge(parser);
    parser
        .add(Command::explain, explain, "explain",
             "Describe a kind of finding and its cure, or a fix", "laglab explain cut-short")
        .optional_argument("KIND", "Without one, every kind is listed");
}

} // namespace laglab::cli
