#pragma once

#include "tools/playtest/playtest.hpp"
#include "tools/playtest/recording/recording.hpp"
#include "tools/playtest/setup.hpp"

#include <mutex>

namespace laglab::playtest {

// Saves recordings, each in a new folder, for any thread.
class Archive {
public:
    // Keeps both. Throws InputError now if nothing could be saved later.
    Archive(const sim::EditableScenario& stage, const Settings& settings);

    // Returns a message for the page. Throws std::system_error.
    Json save(sim::Recording recording);
    // The path of the report of that save, counted from 1. Empty if there is none.
    [[nodiscard]] std::string report(std::size_t number) const;
    // A new one, whose name ends in the suffix. Throws std::system_error.
    [[nodiscard]] std::string make_folder(std::string_view suffix = "") const;

private:
    const sim::EditableScenario& stage_;
    const Settings& settings_;
    mutable std::mutex mutex_;
    std::vector<std::string> reports_;
};

} // namespace laglab::playtest
