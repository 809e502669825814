#include "core/replication/final_state.hpp"

#include <algorithm>

namespace laglab::core {
namespace {

template <class Id>
bool contains(const std::vector<Id>& ids, Id id) {
    return std::ranges::find(ids, id) != ids.end();
}

// Whether the effect moves the attribute, directly or through one of its bounds.
bool moves(const Definitions& definitions, const EffectDefinition& effect, AttributeId attribute) {
    const AttributeDefinition& definition = definitions.attributes[attribute];
    return std::ranges::any_of(effect.modifiers, [&](const Modifier& modifier) {
        const Bound bound = modifier.attribute;
        return modifier.attribute == attribute || definition.min == bound ||
               definition.max == bound;
    });
}

class Reporter {
public:
    Reporter(const Machine& machine, const Actor& actor) : machine_(machine), actor_(actor) {}

    // `touches` says whether an effect, if it were still predicted, would be part of the value.
    template <class Id, class Touches>
    void value(EventKind kind, Id subject, float value, Touches touches) const {
        const bool predicted = std::ranges::any_of(actor_.overlay, [&](const auto& entry) {
            return touches(machine_.definitions.effects[entry.state.effect], subject);
        });
        machine_.emit({.cause = predicted ? Cause::predicted : Cause::local}, kind, actor_.id,
                      subject, value);
    }

    template <class Id, class Touches>
    void counts(EventKind kind, const std::vector<int>& counts, Touches touches) const {
        for (std::size_t index = 0; index < counts.size(); ++index) {
            if (counts[index] != 0) {
                value(kind, static_cast<Id>(index), static_cast<float>(counts[index]), touches);
            }
        }
    }

private:
    const Machine& machine_;
    const Actor& actor_;
};

} // namespace

void report_final_state(const Machine& machine, const Actor& actor) {
    const Definitions& definitions = machine.definitions;
    const Reporter report(machine, actor);

    for (std::size_t index = 0; index < actor.attributes.size(); ++index) {
        if (actor.has_attribute[index]) {
            const auto attribute = static_cast<AttributeId>(index);
            machine.emit({}, EventKind::final_base, actor.id, attribute,
                         actor.attributes[index].base);
            report.value(EventKind::final_attribute, attribute, actor.attribute(attribute),
                         [&](const EffectDefinition& effect, AttributeId id) {
                             return moves(definitions, effect, id);
                         });
        }
    }
    report.counts<TagId>(
        EventKind::final_tag, actor.view.granted_tags,
        [](const EffectDefinition& effect, TagId id) { return contains(effect.granted_tags, id); });
    report.counts<EffectId>(EventKind::final_effect, actor.view.stacks,
                            [&](const EffectDefinition& effect, EffectId id) {
                                return &effect == &definitions.effects[id];
                            });

    std::vector<int> cues(definitions.tags.size());
    for (const PlayingCues& playing : actor.view.playing) {
        for (const TagId cue : definitions.effects[playing.effect.effect].cues) {
            ++cues[index_of(cue)];
        }
    }
    report.counts<TagId>(EventKind::final_cue, cues, [](const EffectDefinition& effect, TagId id) {
        return contains(effect.cues, id);
    });

    if (actor.montage.status == MontageState::Status::playing) {
        machine.emit({}, EventKind::final_montage, actor.id, actor.montage.montage, 1);
    }
    for (const PredictedEffect& entry : actor.overlay) {
        machine.emit({Cause::predicted, entry.state.key, entry.state.activation, entry.line},
                     EventKind::final_prediction, actor.id, entry.state.effect);
    }
}

} // namespace laglab::core
