#pragma once

#include "tools/playtest/recording/growing_scenario.hpp"

namespace laglab::playtest {

// Keeps what has been played on disk, until the recording has been saved in full.
class SafetyCopy {
public:
    // Keeps the stage, and takes over an empty folder. Throws std::system_error.
    SafetyCopy(const sim::EditableScenario& stage, std::string folder);

    [[nodiscard]] std::string path() const { return folder_ + "/scenario.yaml"; }
    // Call at every step. If the file cannot be written it warns once, and the playtest goes on.
    void keep_up_with(const sim::Recording& recording);
    // Removes the file, and its folder unless somebody has put more there.
    void discard();

private:
    std::string folder_;
    std::optional<sim::GrowingScenario> file_;
    Time written_until_{};
};

} // namespace laglab::playtest
