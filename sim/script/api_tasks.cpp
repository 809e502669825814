#include "sim/script/api_builder.hpp"

namespace laglab::sim {
namespace {
namespace tasks {

int await(Call& call) {
    std::vector<Task> awaited_tasks;
    for (int argument = 1; argument <= std::max(lua_gettop(call.thread), 1); ++argument) {
        awaited_tasks.push_back(read_task(call, argument));
    }
    if (lua_isyieldable(call.thread) == 0) {
        throw BadCall("a script cannot wait inside a function that Lua's own library is calling");
    }
    const std::optional<Awaited> awaited = call.act().try_await(awaited_tasks);
    if (!awaited) {
        return Call::suspend;
    }
    std::visit([&](const auto& result) { push_value(call, result); }, awaited->result);
    lua_pushinteger(call.thread, static_cast<lua_Integer>(awaited->position) + 1);
    return 2;
}

Parameter<MoveOptions> move_options() {
    const auto curve = name_parameter("curve", NameKind::none, &Definitions::curves);
    const auto length = float_parameter("length", "centimetres, from 0", 0);
    return options_parameter<MoveOptions>(
        "MoveOptions",
        {{curve.named("curve", "Relative speed, over the time from 0 to 1."),
          &MoveOptions::speed_curve},
         {length.named("stop_short", "Of the place."), &MoveOptions::stop_short},
         {length.named("limit", "The longest distance."), &MoveOptions::distance_max}});
}

Task move_to(Ability& self, const Target& place, Duration duration, MoveOptions options) {
    options.duration = duration;
    return self.move_to(place, options);
}

auto tag_is(bool present) {
    return [present](Ability& self, TagId tag) { return self.tag_is(tag, present); };
}

auto attribute_test(AttributeTest test) {
    return [test](Ability& self, AttributeId attribute, float limit = 0) {
        return self.attribute_test(attribute, test, limit);
    };
}

// The sandbox wraps the call, to run the script's function on the owner and pass on its result.
std::vector<Target> read_picked(const Call& call, int argument) {
    return call.ability().is_local() ? read_targets(call, argument) : std::vector<Target>();
}

} // namespace tasks
} // namespace

void add_tasks(ApiBuilder& api, const Parameters& arg) {
    using namespace tasks;
    const auto limit = float_parameter("limit", "a threshold");

    // It alone suspends, and takes any number of arguments.
    api.calls.push_back({{"await", await},
                         ApiSection::action,
                         "Waits for the first of the [tasks](#tasks), and gives its result and its "
                         "position, from 1.",
                         {{"task", "Task"}, {"...", "Task"}},
                         {"any", "integer"}});

    api.section = ApiSection::local_task;
    api.add("delay", &Ability::delay,
            "Gives true. 0 waits for the [next pass of timers](abilities.md#a-frame).",
            arg.seconds);
    api.add("move_to", move_to, "Gives true when the [root motion](arena.md#movement) is over.",
            arg.place, arg.seconds, move_options());
    api.add("event", &Ability::event,
            "Gives `{tag, instigator, magnitude}`, for that tag or one under it. A swing's hit "
            "also has a `target`.",
            arg.tag);
    api.add("tag_added", tag_is(true), "Gives true, at once if the actor has it already.", arg.tag);
    api.add("tag_removed", tag_is(false), "Gives true, at once if the actor lacks it.", arg.tag);
    api.add("attribute_change", attribute_test(AttributeTest::changes), "Gives the new value.",
            arg.attribute);
    api.add("attribute_below", attribute_test(AttributeTest::is_below),
            "Gives the value, at once if it is below already.", arg.attribute, limit);
    api.add("attribute_above", attribute_test(AttributeTest::is_above),
            "Gives the value, at once if it is above already.", arg.attribute, limit);

    api.section = ApiSection::networked_task;
    api.add("net_sync", &Ability::net_sync,
            "Gives true. `side` waits for the other machine: `\"server\"` (the default), "
            "`\"client\"` or `\"both\"`. An owner that has waited is in no window.",
            word_parameter<WhoWaits>("side", "Side", {"server", "client", "both"})
                .or_else(WhoWaits::server));
    api.add("input_press", &Ability::input_press,
            "Gives the seconds until the next press, as this machine measured them.");
    api.add("input_release", &Ability::input_release,
            "Gives the seconds waited. It finishes at once if the button is up, and after "
            "`auto_after` at the latest. Only then is the result that large, on both machines.",
            arg.seconds.named("auto_after").or_else());
    api.add("confirm_or_cancel", &Ability::confirm_or_cancel,
            "Gives true for a `confirm` step, and false for `decline`.");
    api.add("target_data", &Ability::target_data,
            "Gives the list that `pick` returns on the owner: at most 1,024 tables, each with an "
            "`actor`, a `position` (`{x = 1, y = 2, z = 0}` or `{1, 2, 0}`) or both.",
            Parameter<std::vector<Target>>{{"pick", "fun(): Target[]"}, read_picked});
    api.add("owner_call", &Ability::owner_call,
            "On the server, gives the number of the owner's next `call_server` of that name. Up to "
            "64 calls wait their turn.",
            arg.tag.named("name"));
}

} // namespace laglab::sim
