#include "core/effects/executor.hpp"

#include "core/base/nesting.hpp"

namespace laglab::core {

class Executor::Run final : public SpecView<Execution> {
public:
    Run(Executor& executor, const EffectSpec& spec, Actor& target, const Origin& origin)
        : SpecView(executor.machine_, executor.actors_, spec, target.id), executor_(executor),
          target_(target), origin_(origin) {}

    // Runs the effect's own code, whose modifiers scale with its stacks as the others do.
    void run_execution(const std::function<void(Execution&)>& execution, int stacks) {
        stacks_ = stacks;
        execution(*this);
    }

    void modify(AttributeId attribute, Operation operation, float magnitude) override {
        // What a hook adds follows from a magnitude that has been scaled already.
        const int stacks = std::exchange(stacks_, 1);
        execute(attribute, operation, stacked_magnitude(operation, magnitude, stacks));
        stacks_ = stacks;
    }

    void execute(AttributeId attribute, Operation operation, float magnitude) {
        const Machine& machine = executor_.machine_;
        const Nesting nesting(executor_.nesting_);
        if (nesting.exceeds(nesting_max)) {
            throw RuleError("the hooks of '" + machine.definitions.attributes[attribute].name +
                            "' modify it without end");
        }
        if (!target_.state().attributes[index_of(attribute)].is_present) {
            return;
        }
        const AttributeHooks* hooks = find_code(machine.behaviours.attributes, attribute);
        if (hooks != nullptr && hooks->before_execute) {
            const std::optional<float> instead = hooks->before_execute(*this, magnitude);
            if (!instead) {
                return;
            }
            magnitude = *instead;
        }
        executor_.set_base(target_, attribute, operation, magnitude);
        executor_.views_.refresh(target_, origin_);
        if (hooks != nullptr && hooks->after_execute) {
            hooks->after_execute(*this, magnitude);
        }
        if (const std::optional<MetaAttribute>& meta =
                machine.definitions.attributes[attribute].meta) {
            drain(attribute, *meta);
        }
    }

    void apply(EffectId effect, ActorId to, const EffectOptions& options) override {
        EffectSpec spec{effect, source(), options};
        spec.options.level = options.level.value_or(level());
        // No client ran this code, so none may take its results for its own.
        executor_.effects_.apply(spec, executor_.actors_[to], origin_.without_key());
    }

    void send_event(const GameplayEvent& event, ActorId to) override {
        executor_.machine_.send_event(to, event, origin_);
    }

private:
    void drain(AttributeId attribute, const MetaAttribute& meta) {
        float amount = target_.attribute(attribute);
        target_.state(Authority()).attributes.edit(index_of(attribute)).base = 0;
        executor_.views_.refresh(target_, origin_);
        if (!meta.target || amount <= 0) {
            return;
        }
        // An actor that lacks the attribute neither strengthens nor weakens it.
        const Actor& attacker = executor_.actors_[source()];
        if (meta.attack && attacker.state().attributes[index_of(*meta.attack)].is_present) {
            amount *= attacker.attribute(*meta.attack);
        }
        if (meta.defense && target_.attribute(*meta.defense) != 0) {
            amount /= target_.attribute(*meta.defense);
        }
        if (meta.is_damage) {
            amount *= -executor_.machine_.definitions.rules.damage_multiplier;
        }
        execute(*meta.target, Operation::add, finite(amount));
    }

    Executor& executor_;
    Actor& target_;
    const Origin& origin_;
    int stacks_ = 1;
};

void Executor::execute(const EffectSpec& spec, const std::vector<float>& magnitudes, int stacks,
                       Actor& target, const Origin& origin) {
    const EffectDefinition& effect = machine_.definitions.effects[spec.effect];
    Run run(*this, spec, target, origin);
    const std::optional<ActorId> outer = std::exchange(target.touched_by, spec.source);
    for (std::size_t index = 0; index < effect.modifiers.size(); ++index) {
        const Modifier& modifier = effect.modifiers[index];
        if (is_left_out(spec.unmet, index)) {
            continue;
        }
        run.execute(modifier.attribute, modifier.operation,
                    stacked_magnitude(modifier.operation,
                                      Magnitudes::pick(effect, magnitudes, index), stacks));
    }
    if (const auto* execution = find_code(machine_.behaviours.executions, spec.effect)) {
        run.run_execution(*execution, stacks);
    }
    target.touched_by = outer;
    for (const TagId cue : effect.cues) {
        cues_.execute(target, cue, origin);
    }
}

void Executor::initialize(Actor& actor) {
    views_.prepare(Authority(), actor);
    for (const EffectId id : actor.definition.initial_effects) {
        const EffectDefinition& effect = machine_.definitions.effects[id];
        const Magnitudes sizes(machine_, actors_);
        const EffectSpec spec = sizes.settle({id, actor.id}, actor.id);
        const std::vector<float> magnitudes = sizes.of(spec, actor.id);
        for (std::size_t index = 0; index < effect.modifiers.size(); ++index) {
            const Modifier& modifier = effect.modifiers[index];
            if (actor.state().attributes[index_of(modifier.attribute)].is_present &&
                !is_left_out(spec.unmet, index)) {
                set_base(actor, modifier.attribute, modifier.operation,
                         Magnitudes::pick(effect, magnitudes, index));
                views_.prepare(Authority(), actor);
            }
        }
    }
}

void Executor::set_base(Actor& target, AttributeId attribute, Operation operation,
                        float magnitude) const {
    float value = execute_modifier(target.base(attribute), operation, magnitude);
    const AttributeHooks* hooks = find_code(machine_.behaviours.attributes, attribute);
    if (hooks != nullptr && hooks->before_base_change) {
        value = finite(hooks->before_base_change(WorldView(machine_, actors_, target.id), value));
    }
    target.state(Authority()).attributes.edit(index_of(attribute)).base = value;
}

} // namespace laglab::core
