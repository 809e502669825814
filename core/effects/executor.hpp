#pragma once

#include "core/effects/magnitudes.hpp"
#include "core/views/views.hpp"

namespace laglab::core {

// Changes base values for good: an instant effect, or one tick of a periodic one.
class Executor {
public:
    // Hooks and executions that lead back to themselves are an error beyond this depth.
    static constexpr int nesting_max = 32;

    Executor(Machine& machine, Actors& actors, Views& views, Cues& cues, Effects& effects)
        : machine_(machine), actors_(actors), views_(views), cues_(cues), effects_(effects) {}

    void execute(const EffectSpec& spec, const std::vector<float>& magnitudes, int stacks,
                 Actor& target, const Origin& origin);
    // Runs the modifiers of the actor's initial effects, on any machine, and tells nobody.
    void initialize(Actor& actor);

private:
    class Run;

    void set_base(Actor& target, AttributeId attribute, Operation operation, float magnitude) const;

    Machine& machine_;
    Actors& actors_;
    Views& views_;
    Cues& cues_;
    Effects& effects_;
    int nesting_ = 0;
};

} // namespace laglab::core
