#include "sim/script/api_parts.hpp"

namespace laglab::sim {
namespace tasks {
namespace {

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
    give_result(call, awaited->result);
    lua_pushinteger(call.thread, static_cast<lua_Integer>(awaited->position) + 1);
    return 2;
}

int delay(Call& call) {
    return give_task(call, call.act().delay(call.seconds(1)));
}

int montage(Call& call) {
    const MontageId id = call.montage(1);
    return give_task(call, call.act().montage(id, read_montage_options(call, 2, id)));
}

template <Task (Ability::*Method)(TagId)>
int of_tag(Call& call) {
    return give_task(call, (call.act().*Method)(call.tag(1)));
}

template <Task (Ability::*Method)()>
int plain(Call& call) {
    return give_task(call, (call.act().*Method)());
}

template <bool Present>
int tag_is(Call& call) {
    return give_task(call, call.act().tag_is(call.tag(1), Present));
}

template <AttributeTest Test>
int attribute_test(Call& call) {
    const AttributeId attribute = call.attribute(1);
    const float threshold =
        Test == AttributeTest::changes ? 0 : call.finite_float(2, "a threshold");
    return give_task(call, call.act().attribute_test(attribute, Test, threshold));
}

int net_sync(Call& call) {
    const std::size_t who = call.has(1) ? call.choice(1, "side", {"server", "client", "both"}) : 0;
    return give_task(call, call.act().net_sync(static_cast<WhoWaits>(who)));
}

int input_release(Call& call) {
    const auto auto_after = call.has(1) ? std::optional(call.seconds(1)) : std::nullopt;
    return give_task(call, call.act().input_release(auto_after));
}

// The sandbox wraps this, to call the script's function on the owner first.
int target_data(Call& call) {
    std::vector<Target> targets;
    if (call.ability().is_local()) {
        targets = read_targets(call, 1);
    }
    return give_task(call, call.act().target_data(std::move(targets)));
}

constexpr auto calls = std::to_array<ApiFunction>({
    {{"await", await}},
    {{"delay", delay, 1}},
    {{"montage", montage, 2}, NameKind::montage},
    {{"event", of_tag<&Ability::event>, 1}, NameKind::tag},
    {{"tag_added", tag_is<true>, 1}, NameKind::tag},
    {{"tag_removed", tag_is<false>, 1}, NameKind::tag},
    {{"attribute_change", attribute_test<AttributeTest::changes>, 1}, NameKind::attribute},
    {{"attribute_below", attribute_test<AttributeTest::is_below>, 2}, NameKind::attribute},
    {{"attribute_above", attribute_test<AttributeTest::is_above>, 2}, NameKind::attribute},
    {{"net_sync", net_sync, 1}},
    {{"input_press", plain<&Ability::input_press>, 0}},
    {{"input_release", input_release, 1}},
    {{"confirm_or_cancel", plain<&Ability::confirm_or_cancel>, 0}},
    {{"target_data", target_data, 1}},
    {{"owner_call", of_tag<&Ability::owner_call>, 1}, NameKind::tag},
});

} // namespace
} // namespace tasks

std::span<const ApiFunction> task_calls() {
    return tasks::calls;
}

} // namespace laglab::sim
