#pragma once

#include "tests/support/match.hpp"

#include <laglab/core/coroutine.hpp>

#include <gmock/gmock.h>

namespace laglab::test {

using testing::ElementsAre;
using testing::IsEmpty;

// A small game defined in C++, with a hero on the first client and a bystander on the second.
// A test adds the abilities that it needs, and then uses `match()`.
class Game : public testing::Test {
public:
    Definitions definitions;
    Behaviours behaviours;

    const AttributeSetId vitals = definitions.attribute_sets.add({"Vitals"});
    const AttributeId mana = definitions.attributes.add({"Mana", vitals, 100});
    const TagId stunned = definitions.add_tag("Status.Stunned");
    const TagId glowing = definitions.add_tag("Status.Glowing");
    const TagId flash = definitions.add_tag("Cue.Flash");
    const TagId halo = definitions.add_tag("Cue.Halo");
    const EffectId cost =
        definitions.effects.add({.name = "Cost", .modifiers = {{mana, Operation::add, -10}}});
    const EffectId stun =
        definitions.effects.add({.name = "Stun", .duration = forever, .granted_tags = {stunned}});
    const EffectId glow = definitions.effects.add(
        {.name = "Glow", .duration = forever, .granted_tags = {glowing}, .cues = {halo}});
    const MontageId swing = definitions.montages.add({"Swing", 500ms});
    const ActorId hero = definitions.actors.add({"hero", first_client});
    const ActorId bystander = definitions.actors.add({"bystander", second_client});

    // Grants the hero an ability. Its name is filled in.
    AbilityId add_ability(AbilityDefinition definition,
                          std::function<Coroutine(Ability&)> body = nullptr) {
        definition.name = "Ability" + std::to_string(definitions.abilities.size());
        const AbilityId id = definitions.abilities.add(std::move(definition));
        definitions.actors[hero].abilities.push_back(id);
        if (body) {
            behaviours.abilities[id] = coroutine_body(std::move(body));
        }
        return id;
    }

    Match& match() {
        if (!match_) {
            match_ = std::make_unique<Match>(definitions, behaviours);
        }
        return *match_;
    }
    Runtime& owner() { return match().on(first_client); }
    Runtime& authority() { return match().on(server); }

    // The server will refuse whatever is blocked by the stun, of which no client has heard yet.
    void stun_in_secret() { authority().apply(stun, hero, hero); }

    template <class Type>
    void hold_fields() {
        match().lets_field_pass = [](MachineId /*to*/, const Field& field) {
            return !std::holds_alternative<Type>(field.value);
        };
    }

    template <class Type>
    void hold_messages() {
        match().lets_message_pass = [](MachineId /*to*/, const Message& message) {
            return !std::holds_alternative<Type>(message);
        };
    }

    void release_all() {
        match().lets_field_pass = nullptr;
        match().lets_message_pass = nullptr;
    }

private:
    std::unique_ptr<Match> match_;
};

} // namespace laglab::test
