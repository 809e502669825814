#pragma once

#include "tools/playtest/recording/recording.hpp"

#include <fstream>

namespace laglab::sim {

// A scenario file that keeps up with a recording, so that it is there if the process is killed.
// Its script comes last and its duration has room to grow, so an update writes only what is new.
class GrowingScenario {
public:
    // Keeps the stage. Writes the file, with nothing played yet. Throws std::system_error.
    GrowingScenario(const EditableScenario& stage, std::string path);

    // Always with the same recording. Throws std::system_error, and then leaves the file whole but
    // may only be destroyed.
    void update(const Recording& recording);

private:
    void write(Time end, const std::string& steps);

    const Source& source_;
    std::string path_;
    std::ofstream file_;
    std::streamoff duration_at_ = 0;
    std::streamoff size_ = 0;
    std::size_t steps_seen_ = 0;
    std::multimap<Time, std::string> steps_ahead_; // Of machines that are ahead of the recording.
};

} // namespace laglab::sim
