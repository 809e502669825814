#include "sim/search/explorer.hpp"

#include "core/base/random.hpp"

#include <mutex>

namespace laglab::sim {

void Exploration::add(const Exploration& other) {
    stages.resize(std::max(stages.size(), other.stages.size()));
    for (std::size_t index = 0; index < other.stages.size(); ++index) {
        stages[index].tried += other.stages[index].tried;
        stages[index].failed += other.stages[index].failed;
        stages[index].total += other.stages[index].total;
    }
    runs += other.runs;
    repeated += other.repeated;
    for (const auto& [symptom, sighting] : other.sightings) {
        Sighting& own = sightings.try_emplace(symptom, Sighting{sighting.first}).first->second;
        own.first = std::min(own.first, sighting.first);
        own.runs += sighting.runs;
    }
}

Explorer::Explorer(ExplorePlan chosen, Shelf files)
    : plan(std::move(chosen)),
      scenario(load_scenario(plan.base.file, plan.base.overrides, std::move(files))),
      schedules_(scenario, plan.delay_max), as_written_(Prober(scenario).run({scenario.seed})) {
    for (const auto& [symptom, sentence] : as_written_.symptoms) {
        if (symptom.sort == Symptom::Sort::script_error) {
            throw InputError(sentence);
        }
    }
    if (random_stage() > 1) {
        first_faults_ = schedules_.first_faults(as_written_);
    }
}

std::uint64_t Explorer::unit_count(std::uint32_t stage) const {
    if (stage == 0) {
        return 1;
    }
    return stage == random_stage() ? plan.tries : first_faults_.size();
}

void Explorer::walk(std::uint32_t stage, std::uint64_t unit, Prober& prober,
                    const Schedules::Visit& visit) const {
    if (stage == 0) {
        visit({scenario.seed}, as_written_, 0);
    } else if (stage < random_stage()) {
        schedules_.walk(prober, first_faults_[unit], stage, visit);
    } else {
        make_random_try(
            scenario, plan, as_written_, unit, prober,
            [&](const Trial& trial, const Probe& probe) { return visit(trial, probe, 0); });
    }
}

Exploration Explorer::run_unit(std::uint32_t stage, std::uint64_t unit, Prober& prober,
                               const std::function<bool()>& stops) const {
    const bool is_random = stage == random_stage();
    Exploration part{std::vector<StageProgress>(random_stage() + 1)};
    StageProgress& coverage = part.stages[stage];
    walk(
        stage, unit, prober, [&](const Trial& trial, const Probe& probe, std::uint64_t extensions) {
            const RunAddress address{stage, unit, part.runs++};
            if (stage == 0 || Random({stage, unit, address.run}).next() % repeat_every == 0) {
                confirm_repeat(probe.digest, prober.run(trial).digest, scenario.file(), trial.seed);
                ++part.repeated;
            }
            for (const auto& [symptom, sentence] : probe.symptoms) {
                ++part.sightings.try_emplace(symptom, Sighting{address}).first->second.runs;
            }
            ++coverage.tried;
            coverage.failed += probe.symptoms.empty() ? 0U : 1U;
            if (stage + 1 < random_stage()) {
                part.stages[stage + 1].total += extensions;
            }
            return is_random || !stops(); // A try is short, and counts only as a whole.
        });
    if (is_random) {
        coverage = {1, std::min<std::uint64_t>(coverage.failed, 1)};
    }
    return part;
}

Exploration Explorer::run(const Crew& crew) const {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    const auto time_used = [&] {
        return plan.time ? std::chrono::duration<double>(Clock::now() - start) / *plan.time : 0.0;
    };

    Exploration whole{std::vector<StageProgress>(random_stage() + 1)};
    whole.stages[0].total = crew.shard.share_of(1);
    whole.stages[1].total = crew.shard.share_of(unit_count(1));
    whole.stages.back().total = crew.shard.share_of(plan.tries);
    // The tries get half of the time and of the bar, so that a large enumeration cannot starve
    // them.
    const double enumeration_share = plan.tries > 0 ? 0.5 : 1;
    std::mutex mutex;
    for (std::uint32_t stage = 0; stage <= random_stage(); ++stage) {
        const bool is_random = stage == random_stage();
        const std::function<bool()> stops = [&] {
            return stage > 0 &&
                   (crew.is_interrupted() || time_used() >= (is_random ? 1 : enumeration_share));
        };
        const std::uint64_t units = crew.shard.share_of(unit_count(stage));
        const auto show_progress = [&] {
            const StageProgress& coverage = whole.stages[stage];
            const double share = static_cast<double>(coverage.tried) /
                                 static_cast<double>(std::max<std::uint64_t>(coverage.total, 1));
            const double before = is_random ? enumeration_share : 0;
            const double width = stage + 1 == random_stage() ? enumeration_share : before;
            crew.on_progress(std::max(time_used(), before + (share * width)));
        };
        share_out(units, crew.jobs, stops, [&] {
            return [&, prober = std::make_shared<Prober>(scenario)](std::uint64_t nth) {
                const Exploration part = run_unit(stage, crew.shard.unit(nth), *prober, stops);
                const std::scoped_lock lock(mutex);
                whole.add(part);
                show_progress();
            };
        });
    }
    whole.is_complete = !crew.is_interrupted();
    return whole;
}

Trial Explorer::trial_at(const RunAddress& address) const {
    std::optional<Trial> found;
    if (address.stage <= random_stage() && address.unit < unit_count(address.stage)) {
        Prober prober(scenario);
        std::uint64_t run = 0;
        walk(address.stage, address.unit, prober,
             [&](const Trial& trial, const Probe& /*probe*/, std::uint64_t /*extensions*/) {
                 if (run++ == address.run) {
                     found = trial;
                 }
                 return !found;
             });
    }
    if (!found) {
        throw InputError("a shard names a run that this search does not make");
    }
    return *found;
}

} // namespace laglab::sim
