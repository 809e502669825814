#include "sim/load/sections/faults.hpp"

#include "sim/load/links/link_settings.hpp"
#include "sim/load/sections/network_steps.hpp"

namespace laglab::sim {
namespace {

constexpr std::uint64_t packet_count_max = 1'000'000'000;

net::MessageKinds read_message_kinds(const yaml::Node& node) {
    Words names(net::message_kind_names.begin(), net::message_kind_names.end());
    names.insert(names.end(), {"state", "any"});
    const std::size_t position = yaml::read_position(node, "kind of message", names);
    net::MessageKinds kinds;
    if (position < kinds.size()) {
        return kinds.set(position);
    }
    return kinds.set() << (node.text == "state" ? index_of(net::first_state_kind) : 0U);
}

std::uint64_t read_packet_count(const yaml::Node& node) {
    return yaml::read_whole_number(node, 1, packet_count_max);
}

void read_fault_details(const yaml::Record& record, FaultRule& rule) {
    if (rule.action == FaultRule::Action::delay) {
        rule.by = read_latency(record.require("by"));
    } else {
        record.forbid({"by"}, "goes with 'delay'; name the player under 'from' or 'to'");
    }
    if (rule.action != FaultRule::Action::hold) {
        record.forbid({"until"}, "goes with 'hold'");
        return;
    }
    rule.until = yaml::read_duration(record.require("until"));
    if (rule.until <= rule.after) {
        yaml::fail_expecting(record.require("until"), "a time later than 'after'");
    }
    rule.times = UINT64_MAX; // Or the message would get through when it is sent again.
}

} // namespace

FaultRule read_fault(const Loader& loader, const yaml::Node& node) {
    const Words actions(fault_action_names.begin(), fault_action_names.end());
    Words keys{"from", "to", "nth", "times", "after", "by", "until", "ability", "actor"};
    std::ranges::copy(actions, std::back_inserter(keys));
    const yaml::Record record(node, "a fault", keys);

    const yaml::Entry& action = record.one_of(actions);
    FaultRule rule{.action = yaml::read_choice<FaultRule::Action>(action.key, "fault", actions),
                   .kinds = read_message_kinds(action.value),
                   .kinds_name = action.value.text,
                   .place = node.place};
    const yaml::Entry& end = record.one_of({"from", "to"});
    (end.key.text == "from" ? rule.from : rule.to) = read_client(loader.scenario, end.value);
    record.read("actor", rule.actor, [&](const yaml::Node& name) { return loader.actor(name); });
    record.read("ability", rule.ability,
                [&](const yaml::Node& name) { return loader.ability(name); });
    record.read("after", rule.after, yaml::read_duration);
    record.read("nth", rule.nth, read_packet_count);
    read_fault_details(record, rule);
    record.read("times", rule.times, [](const yaml::Node& times) {
        return times.text == "all" ? UINT64_MAX : read_packet_count(times);
    });
    return rule;
}

} // namespace laglab::sim
