#include "sim/run/step_player.hpp"

#include "core/base/overloaded.hpp"

namespace laglab::sim {

StepPlayer::StepPlayer(const Scenario& scenario, MachineId machine, std::uint64_t seed)
    : steps_(scenario.steps), machine_(machine) {
    for (const BotPlan& plan : scenario.bots) {
        if (scenario.definitions.actors[plan.actor].owner == machine) {
            bots_.emplace_back(scenario.definitions, plan, seed);
        }
    }
    take_new_steps();
}

void StepPlayer::take_new_steps() {
    for (; steps_taken_ < steps_.size(); ++steps_taken_) {
        if (steps_[steps_taken_].machine == machine_) {
            pending_.insert({steps_[steps_taken_].at, steps_taken_});
        }
    }
}

void StepPlayer::play_due(Time now, Runtime& runtime) {
    for (const std::size_t position : taps_held_) {
        const Step& tap = steps_[position];
        runtime.release(tap.actor, std::get<UseAbility>(tap.action).ability, tap.line);
    }
    taps_held_.clear();
    while (!pending_.empty() && pending_.begin()->due <= now) {
        auto entry = pending_.extract(pending_.begin());
        PendingStep& pending = entry.value();
        const std::size_t position = pending.step;
        const Step& step = steps_[position];
        if (++pending.done < step.times) {
            pending.due += step.every;
            pending_.insert(std::move(entry));
        }
        play(position, now, runtime);
    }
    for (Bot& bot : bots_) {
        bot.play_due(now, runtime);
    }
}

Time StepPlayer::next_due() const {
    if (!taps_held_.empty()) {
        return Time{0};
    }
    Time due = pending_.empty() ? Time::max() : pending_.begin()->due;
    for (const Bot& bot : bots_) {
        due = std::min(due, bot.next_due());
    }
    return due;
}

void StepPlayer::play(std::size_t position, Time now, Runtime& runtime) {
    const Step& step = steps_[position];
    const auto use_ability = [&](const UseAbility& use) {
        using enum UseAbility::Verb;
        switch (use.verb) {
        case tap: taps_held_.push_back(position); [[fallthrough]];
        case press: runtime.press(step.actor, use.ability, step.line); break;
        case release: runtime.release(step.actor, use.ability, step.line); break;
        case confirm:
        case decline:
            runtime.confirm(step.actor, use.ability, use.verb == confirm, step.line);
            break;
        case activate: runtime.activate(step.actor, use.ability, step.line); break;
        case cancel: runtime.cancel(step.actor, use.ability, step.line); break;
        }
    };
    std::visit(Overloaded{
                   use_ability,
                   [&](const Step::RuntimeCall& call) { call(runtime, step); },
                   [&](const SetGranted& set) {
                       runtime.set_granted(step.actor, set.ability, set.is_granted, step.line,
                                           set.level);
                   },
                   [&](const Walk& walk) { runtime.walk(step.actor, walk.direction); },
                   [&](const StartCheat& cheat) { runtime.cheat(make_cheat(cheat, runtime)); },
                   [&](const RejectNext& /*reject*/) { runtime.reject_next(step.actor); },
                   [&](const SetBot& set) {
                       std::ranges::find(bots_, step.actor, &Bot::actor)
                           ->set_playing(set.is_playing, now, runtime);
                   },
               },
               step.action);
}

} // namespace laglab::sim
