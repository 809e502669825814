// Runs a scenario file from a program of your own, with abilities in C++:
//
//     Simulation simulation("charge.yaml");
//     simulation.behaviours().abilities[simulation.ability("Charge")] = coroutine_body(charge);
//     const Verdict verdict = simulation.run();
//     EXPECT_TRUE(verdict.passed) << verdict.report;
#pragma once

#include <laglab/core/behaviours.hpp>
#include <laglab/core/definitions.hpp>
#include <laglab/core/events.hpp>

#include <string>

namespace laglab::sim {

// What to change of a scenario as it is loaded. Each is written as for the option of that name.
struct Changes {
    std::optional<std::string> net{};   // "bad", "rtt=200ms,loss=5%"
    std::optional<std::string> fixes{}; // "all"
    std::vector<std::string> set{};     // "effects.Stun.duration=2s"
};

struct Verdict {
    // An expectation that did not hold.
    struct Failure {
        std::string place{}; // "charge.yaml:31"
        std::string subject{};
        std::string expected{};
        std::string observed{};
    };

    // What an always-on check saw. Repeats of one cause share one, which tells of the first.
    struct Finding {
        std::string kind{}; // "double-commit"
        std::string view{}; // "server", or a player.
        Time time{};
        std::string message{};
        std::uint64_t count = 1;
        bool fails_run = false; // It is an error that the scenario neither expects nor allows.
    };

    bool passed = false; // Nothing failed, and there is no gap.
    std::uint64_t seed = 0;
    std::uint64_t digest = 0; // Of every event on every machine.
    std::vector<Failure> failures{};
    std::vector<Finding> findings{};
    std::string report{}; // All of that, and what led there, as `laglab run` prints it.
    // What the run did not establish, and how to get it. Without a failure, it is inconclusive.
    std::vector<std::string> gaps{};
};

// One scenario, to be run in virtual time any number of times. It belongs to one thread at a time.
// A mistake in a file, a name or a script throws std::runtime_error, which says where and why.
class Simulation {
public:
    explicit Simulation(const std::string& path, const Changes& changes = {});
    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(Simulation&& other) noexcept;
    ~Simulation();

    [[nodiscard]] const Definitions& definitions() const;
    // The ids that most abilities need. Other kinds are found in `definitions`.
    [[nodiscard]] AbilityId ability(std::string_view name) const;
    [[nodiscard]] ActorId actor(std::string_view name) const;
    [[nodiscard]] AttributeId attribute(std::string_view name) const;
    [[nodiscard]] EffectId effect(std::string_view name) const;
    [[nodiscard]] MontageId montage(std::string_view name) const;
    [[nodiscard]] TagId tag(std::string_view name) const;
    // What is allowed in the file, but is probably not what was meant.
    [[nodiscard]] const std::vector<std::string>& warnings() const;

    // It starts with the file's scripts. Add to them, or replace them. Every machine and run shares
    // this code, and a failed run is played again to explain it, so keep no state outside a body.
    [[nodiscard]] Behaviours& behaviours();

    // The default seed is the file's. `watcher` gets every event of every machine, once.
    // Clocks are aligned unless the file, or "rules.clocks=free" in `set`, says otherwise.
    // An exception from your own code passes through.
    [[nodiscard]] Verdict run(std::optional<std::uint64_t> seed = {}, EventSink* watcher = nullptr);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace laglab::sim
