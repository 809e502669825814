#include "sim/load/sections/steps.hpp"

#include "sim/base/text/units.hpp"
#include "sim/load/records/types.hpp"
#include "sim/load/sections/sections.hpp"
#include "sim/model/ending.hpp"

#include <laglab/core/runtime.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace laglab::sim {
namespace {

using namespace std::chrono_literals;

constexpr Duration default_tail = 2s;
constexpr std::uint64_t repetitions_max = 10'000'000;

// The keys that only some verbs take.
constexpr auto detail_keys = std::to_array<Key>(
    {{"to", as::actor, "The actor that gets it."},
     {"from", as::actor, "The actor that loses it."},
     {"for", as::actor, "The actor that it is done for."},
     {"source", as::actor, "The actor that it comes from."},
     {"magnitude", as::number, "Of the event.", "EventMagnitude"},
     {"value", as::number, "Of the property, or the RPC's argument."},
     {"level", as::number, "Of the effect, or of the grant."},
     {"duration", as::lifetime, "In place of the effect's own."},
     {"set_by_caller", map_of(as::number, Shape::Names::dotted),
      "The effect's magnitudes, by tag."},
     {"replicated", as::flag, "Clients get the tag. Only the server's can be replicated."},
     {"weak_spot", as::flag, "Aims at the actor's weak spot."},
     {"victim", as::actor, "Of the cheat."}});

// What a verb's reader gets of the step that is being read.
struct StepContext {
    Loader& loader;
    const yaml::Record& record;
    const Node& verb;
    const Node& value;
    const Shape& shape;
    std::optional<ActorId> performer; // None is the server itself.
    Step& step;

    void allow_only(const Words& allowed) const {
        for (const Key& key : detail_keys) {
            if (record.find(key.name) != nullptr && !has_word(allowed, key.name)) {
                record.forbid({key.name}, fmt::format("does not go with '{}'{}{}", verb.text,
                                                      allowed.empty() ? "" : ", which takes ",
                                                      join(allowed, " and ")));
            }
        }
    }

    void require_client(std::string_view action) const {
        if (step.machine == MachineId::server) {
            verb.fail(fmt::format(
                "only a player with a client of its own can {}; put one under 'by'", action));
        }
    }

    [[nodiscard]] ActorId source() const {
        const Node* node = record.find("source");
        return node != nullptr ? loader.actor(*node) : performer.value_or(step.actor);
    }
};

template <UseAbility::Verb verb>
Step::Action read_ability_use(const StepContext& use) {
    const AbilityId ability = use.loader.ability(use.value);
    if (use.performer) {
        use.allow_only({});
    }
    const ActorDefinition& actor = use.loader.definitions.actors[use.step.actor];
    const auto granted =
        use.loader.abilities_of
            .try_emplace(use.step.actor, actor.abilities.begin(), actor.abilities.end())
            .first;
    if (!granted->second.contains(ability) && !use.loader.verbs_used.contains("grant")) {
        use.loader.scenario.warn(use.value.place,
                                 fmt::format("{} is not among the abilities of {}",
                                             quote(use.value.text), quote(actor.name)));
    }
    return UseAbility{verb, ability};
}

Step::Action read_event_step(const StepContext& use) {
    GameplayEvent event{use.loader.tag(use.value), use.source()};
    use.record.read("magnitude", event.magnitude, yaml::read_number);
    return [event](Runtime& runtime, const Step& step) {
        runtime.send_event(step.actor, event, step.line);
    };
}

template <int count>
Step::Action read_tag_change(const StepContext& use) {
    bool is_replicated = false;
    use.record.read("replicated", is_replicated, yaml::read_bool);
    if (is_replicated && use.step.machine != MachineId::server) {
        use.record.require("replicated")
            .fail("only the server's tags can be replicated; write 'by: server'");
    }
    const TagScope scope = is_replicated ? TagScope::replicated : TagScope::local;
    return [tag = use.loader.tag(use.value), scope](Runtime& runtime, const Step& step) {
        runtime.change_tag(step.actor, tag, count, scope, step.line);
    };
}

Step::Action read_property_step(const StepContext& use) {
    const float value = yaml::read_number(use.record.require("value"));
    return [property = use.loader.property(use.value), value](Runtime& runtime, const Step& step) {
        runtime.set_property(step.actor, property, value, step.line);
    };
}

Step::Action read_rpc_step(const StepContext& use) {
    float value = 0;
    use.record.read("value", value, yaml::read_number);
    return [rpc = use.loader.rpc(use.value), value](Runtime& runtime, const Step& step) {
        runtime.rpc(step.actor, rpc, value, step.line);
    };
}

template <NotifyFault fault>
Step::Action read_notify_fault(const StepContext& use) {
    const TagId event = use.loader.mentioned_tag(use.value);
    const auto sends = [&](const MontageDefinition& montage) { return montage.sends(event); };
    yaml::expect(std::ranges::any_of(use.loader.definitions.montages, sends), use.value,
                 "the event of a montage's notify");
    return [event](Runtime& runtime, const Step& step) {
        runtime.spoil_notify(step.actor, event, fault);
    };
}

Step::Action read_flush(const StepContext& use) {
    use.step.actor = use.loader.actor(use.value);
    yaml::expect(use.loader.definitions.actors[use.step.actor].is_dormant, use.value,
                 "an NPC that has 'dormant: true'");
    return [](Runtime& runtime, const Step& step) { runtime.flush_dormancy(step.actor); };
}

Step::Action read_login(const StepContext& use) {
    use.require_client("log in or out");
    return [is_online = use.shape.read_word<bool>(use.value)](Runtime& runtime, const Step& step) {
        runtime.set_online(is_online, step.line);
    };
}

Step::Action read_walk(const StepContext& use) {
    yaml::expect(use.value.text == "stop" || use.value.items.size() == 2, use.value,
                 "a direction such as [1, 0], or stop");
    return Walk{use.value.text == "stop" ? Position{} : read_point(use.value)};
}

Step::Action read_walk_to(const StepContext& use) {
    return [goal = read_point(use.value)](Runtime& runtime, const Step& step) {
        runtime.walk_to(step.actor, goal);
    };
}

Step::Action read_aim(const StepContext& use) {
    Target target;
    if (use.value.is(Node::Kind::scalar)) {
        target = {use.loader.actor(use.value)};
        use.record.read("weak_spot", target.is_weak_spot, yaml::read_bool);
    } else {
        use.allow_only({});
        const Definitions& definitions = use.loader.definitions;
        const Body& body = definitions.actors[use.step.actor].body;
        const float feet = definitions.spawn_of(use.step.actor, 0).z;
        target.position = read_point(use.value, feet + body.height - body.weak_spot_radius);
    }
    return [target](Runtime& runtime, const Step& step) { runtime.aim(step.actor, target); };
}

Step::Action read_bot_switch(const StepContext& use) {
    if (std::ranges::count(use.loader.scenario.bots, use.performer, &BotPlan::actor) == 0) {
        use.verb.fail("this needs an actor that has a 'bot' under 'by'");
    }
    return SetBot{use.shape.read_word<bool>(use.value)};
}

Step::Action read_cheat(const StepContext& use) {
    use.require_client("cheat");
    using Kind = StartCheat::Kind;
    const auto kind = use.shape.read_word<Kind>(use.value, "cheat");
    if (kind == Kind::act_for || kind == Kind::forge_hits) {
        return StartCheat{kind, use.loader.actor(use.record.require("victim"))};
    }
    use.allow_only({});
    return StartCheat{kind};
}

Step::Action read_application(const StepContext& use) {
    const EffectId effect = use.loader.effect(use.value);
    EffectOptions options;
    use.record.read("level", options.level, yaml::read_number);
    use.record.forbid_if(!use.loader.definitions.effects[effect].duration, {"duration"},
                         "does nothing to an instant effect");
    use.record.read("duration", options.duration, as::lifetime.read);
    for (const yaml::Entry& entry : use.record.entries("set_by_caller")) {
        options.set_by_caller.push_back(
            {use.loader.mentioned_tag(entry.key), yaml::read_number(entry.value)});
    }
    return [effect, options, source = use.source()](Runtime& runtime, const Step& step) {
        runtime.apply(effect, source, step.actor, options, step.line);
    };
}

Step::Action read_removal(const StepContext& use) {
    return [effect = use.loader.effect(use.value)](Runtime& runtime, const Step& step) {
        runtime.remove(effect, step.actor, step.line);
    };
}

template <bool grants>
Step::Action read_grant_step(const StepContext& use) {
    SetGranted grant{use.loader.ability(use.value), grants};
    use.record.read("level", grant.level, yaml::read_number);
    return grant;
}

template <bool adds>
Step::Action read_set_change(const StepContext& use) {
    return [set = use.loader.attribute_set(use.value)](Runtime& runtime, const Step& step) {
        runtime.set_has_set(step.actor, set, adds, step.line);
    };
}

Step::Action read_teleport(const StepContext& use) {
    const Position feet = read_standing_place(use.loader.definitions.arena, use.value);
    return [feet](Runtime& runtime, const Step& step) { runtime.teleport(step.actor, feet); };
}

Step::Action read_rejection(const StepContext& use) {
    std::ignore = use.shape.read_word<bool>(use.value);
    if (use.loader.definitions.actors[use.step.actor].owner == MachineId::server) {
        use.verb.fail("only a player with a client of its own predicts; put one under 'for'");
    }
    return RejectNext{};
}

struct StepVerb {
    enum class By : std::uint8_t { anyone, actor, server };

    // `takes` starts with the key that names the step's actor, if there is one.
    constexpr StepVerb(const Key& about, std::string_view takes, By who,
                       Step::Action (*reader)(const StepContext&), std::string_view argument = {})
        : key(about), by(who), read(reader), live_argument(argument) {
        key.takes = takes;
    }

    Key key;
    By by;
    Step::Action (*read)(const StepContext&);
    // As a person types it. A verb that has one may be added during a run, so it must define no
    // tag, which the other machines would not know.
    std::string_view live_argument;
};

constexpr auto step_verbs = [] {
    using enum StepVerb::By;
    using enum UseAbility::Verb;
    // clang-format off
    return std::to_array<StepVerb>({
        {{"tap", as::ability, "A press of its button, and a release one frame later."},
         "", actor, read_ability_use<tap>, "ABILITY"},
        {{"press", as::ability, "Presses its button. That goes to an open combo, or else to a "
          "waiting `input_press`, or else activates the ability.", "AbilityLocalInputPressed"},
         "", actor, read_ability_use<press>, "ABILITY"},
        {{"release", as::ability, "Releases its button.", "AbilityLocalInputReleased"},
         "", actor, read_ability_use<release>, "ABILITY"},
        {{"confirm", as::ability, "Says yes to its `confirm_or_cancel`.", "LocalInputConfirm"},
         "", actor, read_ability_use<confirm>, "ABILITY"},
        {{"decline", as::ability, "Says no to it.", "LocalInputCancel"},
         "", actor, read_ability_use<decline>, "ABILITY"},
        {{"activate", as::ability, "Starts it, with no button.", "TryActivateAbility"},
         "for", anyone, read_ability_use<activate>, "ABILITY"},
        {{"cancel", as::ability, "Cancels it.", "CancelAbility"},
         "for", anyone, read_ability_use<cancel>, "ABILITY"},
        {{"event", as::tag, "Sends a gameplay event, on that machine only.", "HandleGameplayEvent"},
         "to source magnitude", anyone, read_event_step},
        {{"add_tag", as::tag, "Counts a loose tag up.", "AddLooseGameplayTag"},
         "to replicated", anyone, read_tag_change<1>},
        {{"remove_tag", as::tag, "Counts it down.", "RemoveLooseGameplayTag"},
         "from replicated", anyone, read_tag_change<-1>},
        {{"set_property", as::name, "Writes a property, on that machine."},
         "for value", anyone, read_property_step},
        {{"rpc", as::name, "Calls an RPC, from that machine."}, "for value", anyone, read_rpc_step},
        {{"drop_notify", as::tag, "That machine [misses](montages.md#faults) the actor's next "
          "notify with this event."}, "for", anyone, read_notify_fault<NotifyFault::dropped>},
        {{"double_notify", as::tag, "It fires that notify twice."},
         "for", anyone, read_notify_fault<NotifyFault::doubled>},
        {{"go", {.words = "offline online"}, "Logs a player out or in. The connection stays open."},
         "", anyone, read_login, "offline|online"},
        {{"move", {.name = "`[x, y]`", .schema = as::interval.schema, .words = "stop"},
          "Walks in a direction, until `stop`. One shorter than 1 is slower."},
         "", actor, read_walk, "X Y|stop"},
        {{"walk_to", as::point, "Walks straight to a point, in centimetres or as 5m."},
         "", actor, read_walk_to, "X Y"},
        {{"aim", {.name = "actor", .schema = as::name.schema, .other = &as::point},
          "Keeps aiming at an actor, as this machine sees it, or at a point. Without z, the point "
          "is at eye height."}, "weak_spot", actor, read_aim, "ACTOR|X Y"},
        {{"bot", {.words = "stop start"},
          "Makes the actor's bot let go of everything, or sets it playing again."},
         "", anyone, read_bot_switch, "stop|start"},
        {{"cheat", {.name = "cheat", .words = "none skip-checks act-for replay-keys invent-keys "
                                              "forge-hits flood withhold-targets absurd-numbers"},
          "Makes the player's client [cheat](scenarios.md#cheats) from now on."},
         "victim", anyone, read_cheat},
        {{"apply", as::effect, "The server applies it.", "ApplyGameplayEffectSpecToTarget"},
         "to source level duration set_by_caller", server, read_application},
        {{"remove", as::effect, "The server removes every instance of it."},
         "from", server, read_removal},
        {{"grant", as::ability, "The server grants it.", "GiveAbility"},
         "to level", server, read_grant_step<true>},
        {{"revoke", as::ability, "The server cancels it and takes it away.", "ClearAbility"},
         "from", server, read_grant_step<false>},
        {{"add_set", as::attribute_set, "The server adds it, with its defaults."},
         "to", server, read_set_change<true>},
        {{"remove_set", as::attribute_set, "The server removes it. It reads 0 while absent."},
         "from", server, read_set_change<false>},
        {{"teleport", as::point, "The server puts an actor there."}, "for", server, read_teleport},
        {{"flush", as::actor, "The server lets a dormant actor have one update.", "FlushNetDormancy"},
         "", server, read_flush},
        {{"reject", {.words = "next"}, "The server rejects the next activation that this player "
          "predicts, with the reason `forced`."}, "for", server, read_rejection, "next"},
    });
    // clang-format on
}();

constexpr auto verb_keys = keys_in(step_verbs);
constexpr auto step_keys =
    std::to_array<Key>(
        {required({"at", as::duration, "When."}),
         required({"by", as::actor, "`server`, a player, whose own machine then acts, or an NPC."}),
         {"every", as::duration, "Repeats it."},
         {"times",
          {.min = 1, .max = repetitions_max},
          "How often. The default is until `duration`."}}) +
    verb_keys + detail_keys;
constexpr Form step_form{"a step", step_keys};

// None is the server itself.
std::optional<ActorId> read_performer(const Definitions& definitions, const Node& by) {
    const std::optional<ActorId> actor = definitions.actors.find(yaml::read_name(by));
    if (!actor && by.text != "server") {
        Words known = names_in(definitions.actors);
        known.insert(known.begin(), "server");
        by.fail(unknown_name("actor", by.text, known));
    }
    return actor;
}

void read_repetitions(const yaml::Record& record, bool has_end, Step& step) {
    const Node* every = record.find("every");
    if (every == nullptr) {
        record.forbid({"times"}, "needs 'every', the time between repetitions");
        return;
    }
    step.every = yaml::read_duration(*every);
    yaml::expect(step.every >= 1ms, *every, "an interval of at least 1ms");
    if (const Node* times = record.find("times")) {
        step.times = yaml::read_whole_number(*times, 1, repetitions_max);
    } else if (has_end) {
        step.times = UINT64_MAX;
    } else {
        every->fail("this would repeat for ever; add 'times', or give the scenario a 'duration'");
    }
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

constexpr Shape step_shape{.record = &step_form, .other = &network_step_shape};

Step read_game_step(Loader& loader, const Node& node, bool has_end) {
    static const Words keys = [] {
        Words all = step_form.names();
        std::ranges::copy(network_verbs(), std::back_inserter(all)); // For spelling advice.
        return all;
    }();
    const yaml::Record record(node, step_form.what, keys);
    const std::optional<ActorId> performer =
        read_performer(loader.definitions, record.require("by"));
    Step step{.at = yaml::read_duration(record.require("at")),
              .machine =
                  performer ? loader.definitions.actors[*performer].owner : MachineId::server,
              .actor = performer.value_or(ActorId{}),
              .line = node.place.source_line()};
    read_repetitions(record, has_end, step);

    static const Words names = names_in(verb_keys);
    const auto& [name, value] = record.one_of(names);
    const StepVerb& verb = step_verbs.at(yaml::read_position(name, "step", names));
    if (verb.by == StepVerb::By::server && step.machine != MachineId::server) {
        name.fail(fmt::format("only the server may {} outside an ability; write 'by: server'",
                              name.text));
    }
    if (verb.by == StepVerb::By::actor && !performer) {
        name.fail(fmt::format(
            "the server has no input; put a player or an NPC under 'by'{}",
            verb.key.shape.name == as::ability.name ? ", or write 'activate' with 'for'" : ""));
    }
    const StepContext use{loader, record, name, value, verb.key.shape, performer, step};
    const Words takes = verb.key.keys_taken();
    use.allow_only(takes);
    // By default an actor acts on itself.
    const std::string_view whom = takes.empty() ? "" : takes.front();
    if ((whom == "to" || whom == "from" || whom == "for") &&
        (!performer || record.find(whom) != nullptr)) {
        step.actor = loader.actor(record.require(whom));
    }
    step.action = verb.read(use);
    return step;
}

std::vector<LiveVerb> live_verbs() {
    std::vector<LiveVerb> live;
    for (const StepVerb& verb : step_verbs) {
        if (!verb.live_argument.empty()) {
            live.push_back({verb.key, verb.by == StepVerb::By::server ? "" : verb.live_argument});
        }
    }
    return live;
}

void load_steps(Loader& loader, const yaml::Record& document) {
    Scenario& scenario = loader.scenario;
    std::optional<Duration> duration;
    document.read("duration", duration, yaml::read_duration);
    document.expect(duration <= run_duration_max, "duration", "a duration of at most 24h");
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
            const Step& step =
                scenario.steps.emplace_back(read_game_step(loader, node, duration.has_value()));
            span = {step.at, duration ? step.at : last_repetition(step, node)};
            const FrameClock clock = scenario.clock_of(step.machine);
            due = step.at > run_duration_max || clock.seed
                      ? step.at
                      : clock.time_of(clock.frame_for(step.at));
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
