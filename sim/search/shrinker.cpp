#include "sim/base/text/units.hpp"
#include "sim/base/yaml/read.hpp"
#include "sim/load/links/link_steps.hpp"
#include "sim/search/edits.hpp"
#include "sim/search/repro.hpp"
#include "sim/search/schedules.hpp"

namespace laglab::sim {
namespace {

// In packets simulated, and not in time, so that every machine stops at the same place.
constexpr std::uint64_t effort_max = 8'000'000;
constexpr std::uint64_t one_fault_effort_max = 2'000'000;
// `nth: 2` reads better than a time, and survives more edits. `nth: 40` does neither.
constexpr std::uint64_t readable_nth_max = 4;

// The least value from `low` to `high` that is accepted, given that `high` is, and so is every
// value above an accepted one.
template <class Accept>
std::int64_t least_accepted(std::int64_t low, std::int64_t high, Accept accept) {
    while (low < high) {
        const std::int64_t middle = low + ((high - low) / 2);
        if (accept(middle)) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return high;
}

// A match without them is far shorter to run, and to read.
void remove_bots(EditableScenario& editable) {
    for (const char* section : {"players", "npcs"}) {
        if (yaml::Node* actors = editable.root.find(section)) {
            for (yaml::Entry& actor : actors->entries) {
                actor.value.erase("bot");
            }
        }
    }
}

void align_clocks(EditableScenario& editable) {
    if (yaml::Node* rules = editable.root.find("rules")) {
        rules->erase("clocks");
        if (rules->entries.empty()) {
            editable.root.erase("rules");
        }
    }
}

// Most expectations fail once the steps are gone. That must not count as the same failure, so a cut
// stands only if a control still passes: the same script, without what made it fail.
enum class Control : std::uint8_t { none, steady_links, perfect_links, without_mashing };

class Shrinker {
public:
    Shrinker(EditableScenario editable, Symptom symptom, Duration delay_max)
        : editable_(std::move(editable)), scenario_(editable_.load()), symptom_(std::move(symptom)),
          delay_max_(delay_max) {}

    Shrunk shrink(Trial trial) {
        const bool had_duration = editable_.root.find("duration") != nullptr;
        const std::size_t steps_written = editable_.items("script").size();
        undo_shifts(trial);
        write_trial(editable_, scenario_, trial);
        has_freed_clocks_ = trial.frees_clocks;
        if (has_freed_clocks_) {
            editable_.set({"rules", "clocks"}, editable_.scalar(name_of(Clocks::free)));
        }

        attempt([&](EditableScenario& editable) { steady_links(editable, scenario_); });
        remove_items("faults");
        choose_control(!trial.added_steps.empty());
        if (!scenario_.bots.empty()) {
            attempt(remove_bots, true);
        }
        for (bool continues = true; continues;) {
            continues = remove_items("script");
            continues = cut_repetitions() || continues;
            continues = remove_items("faults") || continues;
            continues = try_aligned_clocks() || continues;
            continues = find_one_fault() || continues;
        }
        const bool is_minimal = effort_ < effort_max;
        effort_ = 0;
        for (std::size_t index = 0; index < editable_.items("faults").size(); ++index) {
            tidy_fault(index);
        }
        if (has_cut_script_ || editable_.items("script").size() != steps_written) {
            remove_outdated_expectations();
        }
        if (!had_duration) {
            restore_default_duration();
        }
        return {std::move(editable_), is_minimal};
    }

private:
    // Nothing if a cut has made it invalid, as when a player leaves who never joined.
    std::optional<TrialResult> run(const EditableScenario& editable) {
        try {
            const Scenario scenario = editable.load();
            TrialResult tried = TrialRunner(scenario).run({scenario.seed});
            effort_ += tried.packet_count + load_effort;
            return tried;
        } catch (const InputError&) {
            return std::nullopt;
        }
    }

    bool shows_symptom(const EditableScenario& editable) {
        const std::optional<TrialResult> tried = run(editable);
        return tried && tried->symptoms.contains(symptom_);
    }

    // The same script on a network that does nothing wrong.
    [[nodiscard]] EditableScenario control_of(EditableScenario editable) const {
        editable.items("faults").clear();
        steady_links(editable, scenario_);
        return editable;
    }

    bool fails_control(EditableScenario editable) {
        if (control_ == Control::none) {
            return false;
        }
        editable = control_of(std::move(editable));
        if (has_freed_clocks_) {
            align_clocks(editable);
        }
        if (control_ == Control::perfect_links) {
            write_links(editable, scenario_,
                        std::vector<net::LinkSettings>(scenario_.clients.size()));
            std::erase_if(editable.items("script"), is_link_step);
        } else if (control_ == Control::without_mashing) {
            std::erase_if(editable.items("script"), [&](const yaml::Node& step) {
                return step.place == editable.scalar("").place;
            });
        }
        return shows_symptom(editable);
    }

    // Random button presses may break an expectation with no fault, or even with no lag.
    void choose_control(bool was_mashed) {
        if (symptom_.sort != Symptom::Sort::expectation) {
            return;
        }
        for (const Control control :
             {Control::steady_links, Control::perfect_links, Control::without_mashing}) {
            control_ = control;
            if (!was_mashed || !fails_control(editable_)) {
                return;
            }
        }
    }

    // Unless the file would then be inconclusive once the bug is cured.
    void restore_default_duration() {
        EditableScenario edited = editable_;
        edited.root.erase("duration");
        const std::optional<TrialResult> tried = run(edited);
        if (tried && tried->symptoms.contains(symptom_) && tried->gaps.empty()) {
            editable_ = std::move(edited);
        }
    }

    bool attempt(const std::function<void(EditableScenario&)>& edit, bool changes_script = false) {
        if (effort_ >= effort_max) {
            return false;
        }
        EditableScenario edited = editable_;
        edit(edited);
        if (!shows_symptom(edited) || (changes_script && fails_control(edited))) {
            return false;
        }
        editable_ = std::move(edited);
        has_cut_script_ = has_cut_script_ || changes_script;
        return true;
    }

    void undo_shifts(Trial& trial) const {
        TrialRunner trial_runner(scenario_);
        const auto put_back = [&](auto& value, auto original) {
            const auto shifted = std::exchange(value, original);
            if (shifted != original && !trial_runner.run(trial).symptoms.contains(symptom_)) {
                value = shifted;
            }
        };
        put_back(trial.frees_clocks, false);
        for (std::size_t index = 0; index < trial.step_times.size(); ++index) {
            put_back(trial.step_times[index], scenario_.steps[index].at);
        }
        for (std::size_t index = 0; index < trial.phases.size(); ++index) {
            put_back(trial.phases[index], scenario_.clients[index].phase);
        }
        put_back(trial.seed, scenario_.seed);
    }

    // Times on the grid can be worked out by hand. A scenario that states its clocks keeps them.
    bool try_aligned_clocks() {
        if (!has_freed_clocks_) {
            return false;
        }
        if (!attempt(align_clocks) && !find_one_fault_on_grid()) {
            return false;
        }
        has_freed_clocks_ = false;
        attempt([&](EditableScenario& editable) { restore_seed(editable); });
        return true;
    }

    // The grid sends other packets at other times, so it may need a fault of its own. One search
    // is all that the effort allows.
    bool find_one_fault_on_grid() {
        if (std::exchange(has_searched_grid_, true) ||
            (editable_.items("faults").empty() && !has_random_links(editable_.load()))) {
            return false;
        }
        EditableScenario aligned = editable_;
        align_clocks(aligned);
        return find_one_fault_in(aligned);
    }

    void restore_seed(EditableScenario& editable) const {
        editable.root.erase("seed");
        if (scenario_.seed != Scenario{}.seed) {
            editable.set({"seed"}, editable.scalar(std::to_string(scenario_.seed)));
        }
    }

    // Delta debugging: all of them, then halves, quarters and so on.
    bool remove_items(std::string_view section) {
        const auto count = [&] { return std::ssize(editable_.items(section)); };
        const std::ptrdiff_t before = count();
        for (std::ptrdiff_t size = before; size > 0; size /= 2) {
            for (std::ptrdiff_t at = 0; at < count();) {
                const auto cut = [&](EditableScenario& editable) {
                    std::vector<yaml::Node>& items = editable.items(section);
                    items.erase(items.begin() + at, items.begin() + std::min(at + size, count()));
                };
                at += attempt(cut, section == "script") ? 0 : size;
            }
        }
        return count() < before;
    }

    bool cut_repetitions() {
        bool has_cut = false;
        for (std::size_t index = 0; index < editable_.items("script").size(); ++index) {
            if (editable_.items("script")[index].find("every") != nullptr) {
                has_cut = cut_repetitions_of(index) || has_cut;
            }
        }
        return has_cut;
    }

    bool cut_repetitions_of(std::size_t index) {
        const yaml::Node step = editable_.items("script")[index];
        const Time start = yaml::read_duration(*step.find("at"));
        const Duration every = yaml::read_duration(*step.find("every"));
        std::int64_t all = ((scenario_.duration - start) / every) + 1;
        if (const yaml::Node* times = step.find("times")) {
            all = std::min(
                all, static_cast<std::int64_t>(yaml::read_whole_number(*times, 1, INT32_MAX)));
        }
        const auto keep = [&](std::int64_t first, std::int64_t count) {
            const auto cut = [&](EditableScenario& editable) {
                yaml::Node& edited = editable.items("script")[index] = step;
                edited.put(editable.scalar("at"),
                           editable.scalar(format_exactly(start + (first * every))));
                edited.put(editable.scalar("times"), editable.scalar(std::to_string(count)));
                if (count == 1) {
                    edited.erase("every");
                    edited.erase("times");
                }
            };
            return attempt(cut, true);
        };
        const std::int64_t end = least_accepted(1, all, [&](auto count) { return keep(0, count); });
        return least_accepted(1, end, [&](auto count) { return keep(end - count, count); }) < all;
    }

    // Several faults, or a link's random losses, may only do together what another one does alone.
    bool find_one_fault() {
        return (editable_.items("faults").size() > 1 || has_random_links(editable_.load())) &&
               find_one_fault_in(editable_);
    }

    bool find_one_fault_in(const EditableScenario& base) {
        const EditableScenario control = control_of(base);
        const Scenario scenario = control.load();
        TrialRunner trial_runner(scenario);
        const TrialResult fault_free = trial_runner.run({scenario.seed});
        if (has_random_links(scenario)) {
            return false;
        }
        const std::uint64_t limit = std::min(effort_ + one_fault_effort_max, effort_max);
        for (const Schedules::Choice& choice :
             Schedules(scenario, delay_max_).first_faults(fault_free)) {
            effort_ += fault_free.packet_count;
            if (effort_ >= limit) {
                break;
            }
            if (trial_runner.run({scenario.seed, {choice.fault}}).symptoms.contains(symptom_)) {
                return attempt([&](EditableScenario& editable) {
                    editable = control;
                    write_fault(editable, scenario, choice.fault);
                });
            }
        }
        return false;
    }

    void tidy_fault(std::size_t index) {
        using std::chrono::milliseconds;
        const auto put = [&](const char* key, const std::string& value, bool drops_time) {
            return attempt([&](EditableScenario& editable) {
                yaml::Node& fault = editable.items("faults")[index];
                fault.put(editable.scalar(key), editable.scalar(value));
                if (drops_time) {
                    fault.erase("after");
                    fault.erase(value == "1" ? "nth" : "");
                }
            });
        };
        const yaml::Node fault = editable_.items("faults")[index];
        if (const yaml::Node* by = fault.find("by")) {
            least_accepted(
                1, std::chrono::ceil<milliseconds>(yaml::read_duration(*by)).count() + 1,
                [&](auto count) { return put("by", format_exactly(milliseconds(count)), false); });
        }
        for (std::uint64_t nth = 1; fault.find("after") != nullptr && nth <= readable_nth_max;
             ++nth) {
            if (put("nth", std::to_string(nth), true)) {
                break;
            }
        }
    }

    // With other steps they fail on any network, so the file would fail even once the bug is cured.
    void remove_outdated_expectations() {
        const TrialResult control = run(control_of(editable_)).value_or(TrialResult{});
        std::erase_if(editable_.items("expect"), [&](const yaml::Node& expectation) {
            const Symptom failure{Symptom::Sort::expectation, "", expectation.place.text()};
            return failure != symptom_ && control.symptoms.contains(failure);
        });
    }

    static constexpr std::uint64_t load_effort = 1000;

    EditableScenario editable_;
    Scenario scenario_; // As it was at first.
    Symptom symptom_;
    Duration delay_max_;
    Control control_ = Control::none;
    bool has_cut_script_ = false;
    bool has_freed_clocks_ = false;
    bool has_searched_grid_ = false;
    std::uint64_t effort_ = 0;
};

} // namespace

Shrunk shrink(EditableScenario editable, Trial trial, const Symptom& symptom, Duration delay_max) {
    return Shrinker(std::move(editable), symptom, delay_max).shrink(std::move(trial));
}

} // namespace laglab::sim
