// The one verdict of a run, a search or a judgement, which every report and the exit status give.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>

namespace laglab::sim {

// Of several, the greatest counts.
enum class Outcome : std::uint8_t { pass, inconclusive, fail };

constexpr Outcome outcome_of(bool has_failed, bool has_gaps) {
    if (has_failed) {
        return Outcome::fail;
    }
    return has_gaps ? Outcome::inconclusive : Outcome::pass;
}

// For JSON.
constexpr const char* name_of(Outcome outcome) {
    return std::array{"pass", "inconclusive", "fail"}.at(static_cast<std::size_t>(outcome));
}

// For people.
constexpr const char* heading_of(Outcome outcome) {
    return std::array{"PASS", "INCONCLUSIVE", "FAIL"}.at(static_cast<std::size_t>(outcome));
}

// Something that the run was meant to check and did not. It makes the run inconclusive.
struct Gap {
    std::string place{}; // "shot.yaml:12", or empty.
    std::string missing{};
    std::string remedy{};

    [[nodiscard]] std::string sentence() const {
        return (place.empty() ? "" : place + ": ") + missing + "; " + remedy;
    }

    friend auto operator<=>(const Gap&, const Gap&) = default;
};

// For a run in which nothing happened and nothing was checked.
inline const Gap& idle_gap() {
    static const Gap gap{"", "nothing happened, and nothing was checked",
                         "add a step under 'script' that has an effect, a bot, or an expectation"};
    return gap;
}

} // namespace laglab::sim
