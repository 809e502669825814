// The CPU time of loading and running a scenario, and of one with ten times as much of one thing.
// An argument chooses the rows whose names start with it.
#include "sim/load/load.hpp"
#include "sim/run/runner.hpp"
#include "tools/bench/main.hpp"

#include <fmt/format.h>

#include <ctime>

namespace laglab::bench {
namespace {

// Text between << and >> is repeated. In it, # is the number of the repeat, and @ a time of its
// own.
struct Shape {
    std::string_view name;
    int count;
    std::string_view text;
    std::string_view part{}; // Likewise, as the files #.yaml.
};

constexpr std::string_view common = R"(
attributes: {Set: {Mana: 100}}
effects: {Cost: {modifiers: [{attribute: Mana, add: -1}]}}
abilities: {Use: {cost: Cost, script: commit()}}
players: {p1: {abilities: [Use]}}
network: {rtt: 100ms})";

constexpr auto shapes = std::to_array<Shape>({
    {"tags never granted", 500, R"(
abilities: {<<A#: {requires: [Status.Asked#], owns_tags: [Status.Granted#]}, >>})"},
    {"warnings", 500, R"(
abilities: {<<A#: {requires: [Status.Stuned#], owns_tags: [Status.Stunned#]}, >>})"},
    {"includes", 100, "<<\n  - #.yaml>>",
     "effects: {A#: {}, B#: {}, C#: {}, D#: {}, E#: {}, F#: {}, G#: {}, H#: {}, I#: {}, J#: {}}\n"
     "attributes: {Set: {V#: 1}}\ntags: [T#]"},
    {"overrides", 1000, "\n  - 0.yaml\noverride: {effects: {<<E#: {duration: 1s}, >>}}",
     "effects: {<<E#: {}, >>}"},
    {"expectations of a value", 2000, R"(
script: [<<{at: @, by: server, apply: Cost, to: p1}, >>]
expect: [<<{view: server, actor: p1, attribute: Mana, at: @, is: 0, within: 1000000}, >>])"},
    {"expectations of a count", 2000, R"(
rules: {ignore_costs: true}
script: [<<{at: @, by: p1, tap: Use}, >>]
expect: [<<{view: p1, ability: Use, event: activated, between: [@, @], count: 1}, >>])"},
    {"abilities", 1000, R"(
abilities: {<<A#: {script: commit()}, >>}
players: {p2: {abilities: [<<A#, >>]}}
script: [<<{at: @, by: p2, tap: A#}, >>])"},
    {"triggers", 1000, R"(
abilities: {<<A#: {triggers: [{event: Event.E#}], script: commit()}, >>}
players: {p2: {abilities: [<<A#, >>]}}
script: [<<{at: @, by: p2, event: Event.E#, to: p2}, >>])"},
    {"effects that pile up", 1000, R"(
effects: {Buff: {duration: infinite, modifiers: [{attribute: Mana, add: 1}], cues: [Cue.Buff]}}
script: [<<{at: @, by: server, apply: Buff, to: p1}, >>])"},
    {"effects with a tag each", 1000, R"(
effects: {<<E#: {duration: 1s, grants_tags: [Status.S#]}, >>}
script: [<<{at: @, by: server, apply: E#, to: p1}, >>])"},
    {"attributes", 1000, R"(
attributes: {More: {<<V#: 1, >>}}
effects: {<<E#: {modifiers: [{attribute: V#, add: 1}]}, >>}
script: [<<{at: @, by: server, apply: E#, to: p1}, >>])"},
    {"actors", 100, R"(
npcs: {<<n#: {}, >>}
script: [<<{at: 0, by: server, apply: Cost, to: n#}, >>])"},
    {"faults", 1000, R"(
rules: {ignore_costs: true}
script: [<<{at: @, by: p1, tap: Use}, >>]
faults: [<<{delay: activation, from: p1, nth: #, by: 1ms}, {duplicate: activation, from: p1, after: @}, >>])"},
    {"link steps", 1000,
     "\nscript: [<<{at: @, link: {loss: 1%}, for: 10ms}, {at: @, by: p1, tap: Use}, >>]"},
});

std::string expand(std::string_view text, int count, int number) {
    std::string result;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text.substr(at).starts_with("<<")) {
            const std::size_t end = text.find(">>", at);
            for (int repeat = 1; repeat <= count; ++repeat) {
                result += expand(text.substr(at + 2, end - at - 2), count, repeat);
            }
            at = end + 1;
        } else if (text[at] == '#' || text[at] == '@') {
            result += text[at] == '#' ? std::to_string(number) : fmt::format("{}ms", 50 * number);
        } else {
            result += text[at];
        }
    }
    return result;
}

// The least of three, since a busy machine only ever adds time.
double seconds_for(const Shape& shape, int count) {
    sim::FileCache files{
        {{"common.yaml", std::string(common)},
         {"main.yaml", "include:\n  - common.yaml" + expand(shape.text, count, 0)}}};
    for (int number = 0; number <= (shape.name == "includes" ? count : 0); ++number) {
        files.texts.emplace(fmt::format("{}.yaml", number), expand(shape.part, count, number));
    }
    files.is_sealed = true;
    std::clock_t least = std::numeric_limits<std::clock_t>::max();
    for (int round = 0; round < 3; ++round) {
        const std::clock_t start = std::clock();
        const sim::Scenario scenario = sim::load_scenario("main.yaml", {}, files);
        std::ignore = sim::Runner(scenario).run(1, {.explains_failure = false});
        least = std::min(least, std::clock() - start);
    }
    return static_cast<double>(least) / CLOCKS_PER_SEC;
}

} // namespace

void run(std::span<char*> arguments) {
    for (const Shape& shape : shapes) {
        if (shape.name.starts_with(arguments.size() > 1 ? arguments[1] : "")) {
            const double few = seconds_for(shape, shape.count);
            const double many = seconds_for(shape, 10 * shape.count);
            fmt::print("{:5} {:24} {:6.3f} s, and {:6.3f} s for ten times as many: {:4.1f} times "
                       "(to reach: 12)\n",
                       shape.count, shape.name, few, many, many / few);
        }
    }
}

} // namespace laglab::bench
