#pragma once

#include "sim/checks/result.hpp"
#include "sim/scenario/scenario.hpp"

#include <map>

namespace laglab::sim {

inline constexpr int baseline_format_version = 1;

// The outcomes and figures of earlier runs, for later ones to be held to.
class Baseline {
public:
    // A figure may be worse by this share.
    static constexpr double tolerance = 0.05;

    // Throws InputError, also if the file is missing and must not be.
    Baseline(std::string path, bool may_be_missing);

    [[nodiscard]] bool has(const Scenario& scenario) const;
    // What is worse than it was, as sentences. Throws InputError if the seed is another.
    [[nodiscard]] std::vector<std::string> regressions(const Scenario& scenario,
                                                       const Result& result) const;

    // Other scenarios keep their entries.
    void update(const Scenario& scenario, const Result& result);
    void write() const;

    struct Entry {
        std::string seed{};
        bool passed = false;
        std::map<std::string, double> findings{}; // How often, by kind.
        std::map<std::string, double> figures{};  // By "player ability figure".
    };

private:
    // From the baseline's own folder, so that it does not matter where laglab is started.
    [[nodiscard]] std::string key_of(const Scenario& scenario) const;

    std::string path_;
    std::map<std::string, Entry> entries_;
};

} // namespace laglab::sim
