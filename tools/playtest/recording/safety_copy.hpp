#pragma once

#include "tools/playtest/recording/recording.hpp"

#include <fstream>

namespace laglab::sim {

// A scenario file that keeps up with a recording, so that it is there if the process is killed.
// Its script comes last and its duration has room to grow, so an update writes only what is new.
class SafetyCopy {
public:
    // Keeps the stage, and takes over an empty folder. Throws std::system_error.
    SafetyCopy(const EditableScenario& stage, std::string folder);

    [[nodiscard]] std::string path() const { return folder_ + "/scenario.yaml"; }
    // Call at every step, with the same recording. If the file cannot be written, it warns once
    // and leaves the file as it was.
    void update(const Recording& recording);
    // Removes the file, and its folder unless somebody has put more there.
    void discard();

private:
    const Source& source_;
    std::string folder_;
    std::ofstream file_;
    std::streamoff duration_at_ = 0;
    std::streamoff size_ = 0;
    Time written_until_{};
    std::size_t steps_seen_ = 0;
    std::multimap<Time, std::string> steps_ahead_; // Of machines that are ahead of the recording.
};

} // namespace laglab::sim
