#include "sim/base/text/units.hpp"
#include "sim/load/sections/effect_parts.hpp"
#include "sim/load/sections/measures.hpp"
#include "sim/load/sections/network_steps.hpp"
#include "sim/load/sections/sections.hpp"
#include "sim/model/ending.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace laglab::sim {
namespace {

using namespace std::chrono_literals;
using yaml::Node;

constexpr Duration default_tail = 2s;
constexpr std::uint64_t repetitions_max = 10'000'000;

// Who acts in a step: the server itself, or an actor on the machine that controls it.
struct Doer {
    MachineId machine = MachineId::server;
    std::optional<ActorId> actor{};
};

class StepReader {
public:
    StepReader(Loader& loader, const Node& node)
        : loader_(loader), record_(node, "a step", all_keys()), doer_(read_doer()),
          step_{.machine = doer_.machine, .line = node.place.source_line()} {}

    Step read(std::optional<Duration> duration) {
        read_timing(duration);
        const yaml::Entry& verb = record_.one_of(verbs());
        step_.action = read_action(verb);
        return step_;
    }

private:
    // The first seven are in the order of UseAbility::Verb.
    static Words verbs() {
        return {"tap",     "press",      "release",  "confirm",    "decline", "activate",
                "cancel",  "apply",      "remove",   "event",      "grant",   "revoke",
                "add_set", "remove_set", "add_tag",  "remove_tag", "go",      "move",
                "walk_to", "aim",        "teleport", "cheat",      "reject",  "bot"};
    }
    static Words details() {
        return {"to",       "from",          "for",        "source",    "magnitude", "level",
                "duration", "set_by_caller", "replicated", "weak_spot", "victim"};
    }
    static Words all_keys() {
        Words keys{"at", "every", "times", "by"};
        std::ranges::copy(verbs(), std::back_inserter(keys));
        std::ranges::copy(details(), std::back_inserter(keys));
        std::ranges::copy(network_verbs(), std::back_inserter(keys)); // For spelling advice.
        return keys;
    }

    [[nodiscard]] Doer read_doer() const {
        const Node& by = record_.require("by");
        if (by.text == "server") {
            return {};
        }
        const auto actor = loader_.definitions.actors.find(yaml::read_name(by));
        if (!actor) {
            Words known{"server"};
            for (const ActorDefinition& other : loader_.definitions.actors) {
                known.emplace_back(other.name);
            }
            by.fail(unknown_name("actor", by.text, known));
        }
        return {loader_.definitions.actors[*actor].owner, actor};
    }

    void read_timing(std::optional<Duration> duration) {
        step_.at = yaml::read_duration(record_.require("at"));
        const Node* every = record_.find("every");
        if (every == nullptr) {
            record_.forbid({"times"}, "needs 'every', the time between repetitions");
            return;
        }
        step_.every = yaml::read_duration(*every);
        if (step_.every < 1ms) {
            yaml::fail_expecting(*every, "an interval of at least 1ms");
        }
        if (const Node* times = record_.find("times")) {
            step_.times = yaml::read_whole_number(*times, 1, repetitions_max);
        } else if (duration) {
            step_.times = UINT64_MAX;
        } else {
            every->fail(
                "this would repeat for ever; add 'times', or give the scenario a 'duration'");
        }
    }

    void allow_only(const yaml::Entry& verb, const Words& allowed) const {
        Words others = details();
        std::erase_if(others,
                      [&](std::string_view key) { return std::ranges::count(allowed, key); });
        record_.forbid(others, fmt::format("does not go with '{}'{}{}", verb.key.text,
                                           allowed.empty() ? "" : ", which takes ",
                                           join(allowed, " and ")));
    }

    void require_server(const yaml::Entry& verb) const {
        if (doer_.machine != MachineId::server) {
            verb.key.fail(fmt::format(
                "only the server may {} outside an ability; write 'by: server'", verb.key.text));
        }
    }

    // By default an actor acts on itself.
    [[nodiscard]] ActorId actor_under(std::string_view key) const {
        return doer_.actor && record_.find(key) == nullptr ? *doer_.actor
                                                           : loader_.actor(record_.require(key));
    }

    [[nodiscard]] ActorId source() const {
        const Node* node = record_.find("source");
        return node != nullptr ? loader_.actor(*node) : doer_.actor.value_or(step_.actor);
    }

    // Checks the step's details, and finds its actor under the first of them.
    void find_actor(const yaml::Entry& verb, const Words& allowed) {
        allow_only(verb, allowed);
        step_.actor = actor_under(allowed.front());
    }

    Step::Action read_action(const yaml::Entry& verb) {
        const std::string& name = verb.key.text;
        if (name == "event") {
            find_actor(verb, {"to", "source", "magnitude"});
            GameplayEvent event{loader_.tag(verb.value), source()};
            record_.read("magnitude", event.magnitude, yaml::read_number);
            return event;
        }
        if (name == "add_tag" || name == "remove_tag") {
            return read_tag_change(verb, name == "add_tag");
        }
        if (name == "go") {
            allow_only(verb, {});
            step_.actor = doer_.actor.value_or(ActorId{});
            if (doer_.machine == MachineId::server) {
                verb.key.fail(
                    "only a player with a client of its own can log in or out; put one under 'by'");
            }
            return SetOnline{yaml::read_choice<bool>(verb.value, "value", {"offline", "online"})};
        }
        if (name == "move" || name == "walk_to" || name == "aim") {
            return read_movement(verb);
        }
        if (name == "teleport") {
            require_server(verb);
            find_actor(verb, {"for"});
            return Teleport{read_standing_place(loader_.definitions.arena, verb.value)};
        }
        if (name == "cheat") {
            return read_cheat(verb);
        }
        if (name == "reject") {
            return read_rejection(verb);
        }
        if (name == "bot") {
            return read_bot_switch(verb);
        }
        const Words of_server{"apply", "remove", "grant", "revoke", "add_set", "remove_set"};
        return std::ranges::count(of_server, name) > 0 ? read_server_action(verb)
                                                       : read_ability_use(verb);
    }

    Step::Action read_movement(const yaml::Entry& verb) {
        if (!doer_.actor) {
            verb.key.fail("the server has no input; put a player or an NPC under 'by'");
        }
        step_.actor = *doer_.actor;
        const Node& value = verb.value;
        if (verb.key.text == "aim" && value.is(Node::Kind::scalar)) {
            allow_only(verb, {"weak_spot"});
            Aim aim{{loader_.actor(value)}};
            record_.read("weak_spot", aim.target.is_weak_spot, yaml::read_bool);
            return aim;
        }
        allow_only(verb, {});
        if (verb.key.text == "aim") {
            const Definitions& definitions = loader_.definitions;
            const Body& body = definitions.actors[step_.actor].body;
            const float eye =
                definitions.spawn_of(step_.actor, 0).z + body.height - body.weak_spot_radius;
            return Aim{{.position = read_point(value, eye)}};
        }
        if (verb.key.text == "walk_to") {
            return WalkTo{read_point(value)};
        }
        if (value.text != "stop" && value.items.size() != 2) {
            yaml::fail_expecting(value, "a direction such as [1, 0], or stop");
        }
        return Walk{value.text == "stop" ? Position{} : read_point(value)};
    }

    StartCheat read_cheat(const yaml::Entry& verb) {
        if (doer_.machine == MachineId::server) {
            verb.key.fail("only a player with a client of its own can cheat; put one under 'by'");
        }
        using Kind = StartCheat::Kind;
        const auto kind =
            yaml::read_choice<Kind>(verb.value, "cheat",
                                    {"none", "skip-checks", "act-for", "replay-keys", "invent-keys",
                                     "forge-hits", "flood", "withhold-targets", "absurd-numbers"});
        const bool has_victim = kind == Kind::act_for || kind == Kind::forge_hits;
        allow_only(verb, has_victim ? Words{"victim"} : Words{});
        return {kind, has_victim ? loader_.actor(record_.require("victim")) : ActorId{}};
    }

    RejectNext read_rejection(const yaml::Entry& verb) {
        require_server(verb);
        find_actor(verb, {"for"});
        std::ignore = yaml::read_position(verb.value, "value", {"next"});
        if (loader_.definitions.actors[step_.actor].owner == MachineId::server) {
            verb.key.fail("only a player with a client of its own predicts; put one under 'for'");
        }
        return {};
    }

    SetBot read_bot_switch(const yaml::Entry& verb) {
        allow_only(verb, {});
        if (std::ranges::count(loader_.scenario.bots, doer_.actor, &BotPlan::actor) == 0) {
            verb.key.fail("this needs an actor that has a 'bot' under 'by'");
        }
        step_.actor = doer_.actor.value_or(ActorId{});
        return {yaml::read_choice<bool>(verb.value, "value", {"stop", "start"})};
    }

    Step::Action read_server_action(const yaml::Entry& verb) {
        require_server(verb);
        const std::string& name = verb.key.text;
        if (name == "apply") {
            find_actor(verb, {"to", "source", "level", "duration", "set_by_caller"});
            return read_application(loader_.effect(verb.value));
        }
        const bool adds = name == "grant" || name == "add_set";
        find_actor(verb, {adds ? "to" : "from"});
        if (name == "remove") {
            return RemoveEffect{loader_.effect(verb.value)};
        }
        if (name.ends_with("_set")) {
            return SetHasSet{loader_.attribute_set(verb.value), adds};
        }
        return SetGranted{loader_.ability(verb.value), adds};
    }

    ApplyEffect read_application(EffectId effect) {
        ApplyEffect apply{effect, source()};
        record_.read("level", apply.options.level, yaml::read_number);
        if (!loader_.definitions.effects[effect].duration) {
            record_.forbid({"duration"}, "does nothing to an instant effect");
        }
        record_.read("duration", apply.options.duration, read_lifetime);
        for (const yaml::Entry& entry : yaml::read_entries(record_.find("set_by_caller"))) {
            apply.options.set_by_caller.push_back(
                {loader_.mentioned_tag(entry.key), yaml::read_number(entry.value)});
        }
        return apply;
    }

    ChangeTag read_tag_change(const yaml::Entry& verb, bool adds) {
        find_actor(verb, {adds ? "to" : "from", "replicated"});
        bool is_replicated = false;
        record_.read("replicated", is_replicated, yaml::read_bool);
        if (is_replicated && doer_.machine != MachineId::server) {
            record_.require("replicated")
                .fail("only the server's tags can be replicated; write 'by: server'");
        }
        return {loader_.tag(verb.value), adds ? 1 : -1,
                is_replicated ? TagScope::replicated : TagScope::local};
    }

    Step::Action read_ability_use(const yaml::Entry& verb) {
        const UseAbility use{yaml::read_choice<UseAbility::Verb>(verb.key, "step", verbs()),
                             loader_.ability(verb.value)};
        const bool is_input = use.verb <= UseAbility::Verb::decline;
        if (is_input && !doer_.actor) {
            verb.key.fail("the server has no input; put a player or an NPC under 'by', or write "
                          "'activate' with 'for'");
        }
        allow_only(verb, doer_.actor ? Words{} : Words{"for"});
        step_.actor = actor_under("for");

        const ActorDefinition& actor = loader_.definitions.actors[step_.actor];
        if (std::ranges::count(actor.abilities, use.ability) == 0 &&
            !loader_.verbs_used.contains("grant")) {
            loader_.scenario.warn(verb.value.place,
                                  fmt::format("{} is not among the abilities of {}",
                                              quote(verb.value.text), quote(actor.name)));
        }
        return use;
    }

    Loader& loader_;
    yaml::Record record_;
    Doer doer_;
    Step step_;
};

Duration read_run_duration(const Node& node) {
    const Duration duration = yaml::read_duration(node);
    if (duration > run_duration_max) {
        yaml::fail_expecting(node, "a duration of at most 24h");
    }
    return duration;
}

[[noreturn]] void refuse_late_step(const Node& node) {
    node.fail("this step goes on beyond 24h, which is the longest that a run may last");
}

Time last_repetition(const Step& step, const Node& node) {
    const auto repeats = static_cast<std::int64_t>(step.times - 1);
    if (step.at > run_duration_max ||
        (repeats > 0 && step.every > (run_duration_max - step.at) / repeats)) {
        refuse_late_step(node);
    }
    return step.at + (step.every * repeats);
}

// A fault that is aimed beyond the steps gets the time to show what it does.
Duration default_duration(const Scenario& scenario, Time last_step) {
    Time last = last_step;
    for (const FaultRule& fault : scenario.network_plan.faults) {
        const Time time = fault.until != Time::max() ? fault.until : fault.after;
        if (time > last_step + default_tail && !scenario.is_from_early_trace) {
            last = std::max(last, std::min(time, run_duration_max));
        }
    }
    return last + default_tail;
}

} // namespace

Step read_game_step(Loader& loader, const Node& node) {
    return StepReader(loader, node).read(std::nullopt);
}

void load_steps(Loader& loader, const yaml::Record& document) {
    Scenario& scenario = loader.scenario;
    std::optional<Duration> duration;
    document.read("duration", duration, read_run_duration);
    for (const Node& node : document.items("script")) {
        for (const yaml::Entry& entry : node.entries) {
            loader.verbs_used.insert(entry.key.text);
        }
    }
    Time last{};
    for (const Node& node : document.items("script")) {
        Span span;
        Time due{};
        if (is_network_step(node)) {
            span = span_of_network_step(loader, node);
            due = span.from;
            if (span.to > run_duration_max) {
                refuse_late_step(node);
            }
        } else {
            const Step& step = scenario.steps.emplace_back(StepReader(loader, node).read(duration));
            span = {step.at, duration ? step.at : last_repetition(step, node)};
            const FrameClock clock = scenario.clock_of(step.machine);
            due = step.at > run_duration_max ? step.at : clock.time_of(clock.frame_for(step.at));
        }
        last = std::max(last, span.to);
        if (duration && due > *duration) {
            scenario.late_steps.push_back(node.place.source_line());
            scenario.warn(node.place, fmt::format("this step never runs, because 'duration' is {}",
                                                  format_time(*duration)));
        }
    }
    if (!duration && !scenario.bots.empty() && scenario.steps.empty() && !scenario.is_kit) {
        scenario.warn(document.require("players").place,
                      "bots play until 'duration', which is only 2s unless you set it");
    }
    scenario.is_duration_stated = duration.has_value();
    scenario.duration = duration.value_or(default_duration(scenario, last));
}

} // namespace laglab::sim
