#pragma once

#include "sim/scenario/scenario.hpp"
#include "sim/state/buff_file.hpp"

#include <laglab/core/runtime.hpp>

namespace laglab::sim {

// The buffs in a state folder, between its file and a server's runtime.
// What the file holds of players or effects that this scenario does not save is kept as it is.
class SavedBuffs {
public:
    // Reads the folder's file, if it has one. Throws InputError, and changes nothing, if the file
    // is damaged or the folder cannot be made.
    SavedBuffs(const Scenario& scenario, const std::string& folder);

    // Before the first frame.
    void give_to(Runtime& server) const;
    void take_from(const Runtime& server);
    // Replaces the file in one step. Throws std::system_error.
    void write() const;

    // Whether the event may mean that there is something new to save.
    static bool are_changed_by(const Definitions& definitions, const Event& event);

private:
    [[nodiscard]] std::optional<SavedEffect> to_runtime(const StoredBuff& buff) const;

    const Definitions& definitions_;
    std::string path_;
    Duration epoch_; // The world's clock at frame 0.
    BuffsByPlayer buffs_;
};

} // namespace laglab::sim
