#include "tests/properties/property.hpp"
#include "tests/support/match.hpp"

#include <algorithm>
#include <cmath>

namespace laglab::test {
namespace {

struct Applied {
    Operation operation;
    double magnitude;
    int stacks;
};

// The formula as it is written down, one term at a time, in doubles. Oldest first.
double naive_value(double base, const std::vector<Applied>& modifiers) {
    const auto sum_of = [&](Operation operation, double bias) {
        double sum = 0;
        for (const Applied& one : modifiers) {
            for (int stack = 0; one.operation == operation && stack < one.stacks; ++stack) {
                sum += one.magnitude - bias;
            }
        }
        return sum;
    };
    double compound = 1;
    for (const Applied& one : modifiers) {
        if (one.operation == Operation::override) {
            return one.magnitude;
        }
        compound *=
            one.operation == Operation::compound ? 1 + ((one.magnitude - 1) * one.stacks) : 1;
    }
    const double divisor = 1 + sum_of(Operation::divide, 1);
    return ((base + sum_of(Operation::add, 0)) * (1 + sum_of(Operation::multiply, 1)) /
            (divisor == 0 ? 1 : divisor) * compound) +
           sum_of(Operation::add_final, 0);
}

TEST(Property, EveryMachineAggregatesAsTheNaiveModelDoes) {
    expect_property([] {
        constexpr int effect_count = 8;
        Definitions definitions;
        const auto base = static_cast<float>(*whole_between(-100, 1000));
        const AttributeId value =
            definitions.attributes.add({"Value", definitions.attribute_sets.add({"Set"}), base});
        const ActorId hero = definitions.actors.add({"hero", first_client});
        definitions.actors.add({"other", second_client});
        for (int index = 0; index < effect_count; ++index) {
            // Quarters are exact, so a divisor is 0 in both or in neither.
            definitions.effects.add(
                {.name = std::to_string(index),
                 .duration = forever,
                 .stacking = Stacking{.limit = 3},
                 .modifiers = {{value, static_cast<Operation>(*whole_between(0, 5)),
                                static_cast<float>(*whole_between(-4, 12)) / 4}}});
        }
        const Behaviours none;
        Match match(definitions, none);

        std::vector<std::pair<EffectId, int>> held;
        for (const int move :
             *rc::gen::container<std::vector<int>>(whole_between(0, (3 * effect_count) - 1))) {
            const auto effect = static_cast<EffectId>(move % effect_count);
            const auto found = std::ranges::find(held, effect, &std::pair<EffectId, int>::first);
            if (move < effect_count) {
                match.on(server).remove(effect, hero);
                std::erase_if(held, [&](const auto& one) { return one.first == effect; });
            } else if (match.on(server).apply(effect, hero, hero); found == held.end()) {
                held.emplace_back(effect, 1);
            } else {
                found->second = std::min(found->second + 1, 3);
            }
            match.run_for(2 * Match::step_length);

            std::vector<Applied> modifiers;
            for (const auto& [id, stacks] : held) {
                const Modifier& modifier = definitions.effects[id].modifiers.front();
                modifiers.push_back({modifier.operation, modifier.magnitude, stacks});
            }
            const double expected = naive_value(base, modifiers);
            for (const MachineId machine : {server, first_client, second_client}) {
                RC_ASSERT(std::abs(match.on(machine).attribute(hero, value) - expected) <=
                          1e-5 * (std::abs(expected) + 100));
            }
        }
    });
}

} // namespace
} // namespace laglab::test
