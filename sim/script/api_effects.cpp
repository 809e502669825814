#include "sim/model/names.hpp"
#include "sim/script/api_builder.hpp"

namespace laglab::sim {
namespace {
namespace effects {

void apply(const Call& call, EffectId effect, ActorId target, const EffectOptions& options) {
    if (!call.state.scenario.is_from_early_trace) {
        if (lua_istable(call.thread, 2) && call.has(3)) {
            throw BadCall("the options come last, after the actor");
        }
        if (options.duration && !call.definitions.effects[effect].duration) {
            throw BadCall("'duration' does nothing to an instant effect");
        }
    }
    if (call.state.run->execution != nullptr) {
        call.execute().apply(effect, target, options);
    } else {
        call.actions().apply(effect, target, options);
    }
}

void add_apply(ApiBuilder& api, const Parameters& arg) {
    const Parameter<std::vector<CallerValue>> by_caller{
        {.name = "set_by_caller",
         .type = "table<string, number>",
         .help = R"(Magnitudes, as in `{["Data.X"] = 5}`.)"},
        read_caller_values};
    auto options = options_parameter<EffectOptions>(
        "EffectOptions", {{float_parameter("level", "a level")
                               .named("level", "By default, that of the effect's source."),
                           &EffectOptions::level},
                          {arg.seconds.named("duration", "In place of a lasting effect's own."),
                           &EffectOptions::duration},
                          {by_caller, &EffectOptions::set_by_caller}});
    // The actor may be left out before the options.
    Parameter<ActorId> actor = arg.actor;
    actor.read = [](const Call& call, int at) {
        return lua_istable(call.thread, at) ? call.world().actor() : call.actor(at);
    };
    options.read = [read = options.read](const Call& call, int at) {
        return read(call, lua_istable(call.thread, at - 1) ? at - 1 : at);
    };
    api.add("apply", apply, "Applies an effect. A nil actor is an error.", arg.effect, actor,
            options)
        .overload = "fun(effect: string, options: EffectOptions)";
}

void modify(Execution& execution, AttributeId attribute, float magnitude, Operation operation) {
    execution.modify(attribute, operation, magnitude);
}

} // namespace effects
} // namespace

void add_effects(ApiBuilder& api, const Parameters& arg) {
    using namespace effects;
    const auto magnitude = float_parameter("magnitude", "a magnitude");

    api.section = ApiSection::action;
    add_apply(api, arg);
    api.add("cue", &Actions::cue_on, "Plays a one-shot cue.", arg.tag, arg.actor);

    api.section = ApiSection::server_action;
    api.add("remove", &Actions::remove, "Removes every instance.", arg.effect, arg.actor);

    api.section = ApiSection::in_effect;
    api.add("source", &EffectContext::source, "Who applied the effect.");
    api.add("set_by_caller", &EffectContext::set_by_caller,
            "The magnitude that the effect's caller gave, or nil.", arg.tag);
    api.add("modify", modify,
            "Changes the target's base value at once. The default operation is `\"add\"`. In an "
            "`execution`, the magnitude scales with the effect's stacks.",
            arg.attribute, magnitude,
            word_parameter<Operation>("operation", "Operation", operation_names())
                .or_else(Operation::add));
}

} // namespace laglab::sim
