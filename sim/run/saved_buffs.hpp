#pragma once

#include "sim/base/os/file_lock.hpp"
#include "sim/model/scenario.hpp"

#include <laglab/core/runtime.hpp>

#include <map>

namespace laglab::sim {

// An entry of the file, whose format docs/effects.md describes. Its times are on the world's clock.
struct StoredBuff {
    std::string effect{};
    Duration start{};
    std::optional<Duration> duration{};
    std::uint16_t stacks = 1;
    Duration saved_at{};
    float level = 1;
    std::map<std::string, float> set_by_caller{};
    std::optional<std::string> source{};   // From version 2 on.
    std::vector<std::string> added_tags{}; // From version 3 on.
};

using BuffsByPlayer = std::map<std::string, std::vector<StoredBuff>>;

// Throws InputError, which names the path.
BuffsByPlayer parse_buffs(const std::string& path, const std::string& text);
std::string format_buffs(const BuffsByPlayer& buffs);

// The buffs in a state folder, between its file and a server's runtime.
// What the file holds of players or effects that this scenario does not save is kept as it is.
class SavedBuffs {
public:
    enum class Lock : std::uint8_t { take, held_by_runner };

    // Locks the folder for as long as this or a copy lives, and reads its file, if it has one.
    // Throws InputError, and changes nothing, if the file is damaged, or the folder is in use or
    // cannot be made.
    SavedBuffs(const Scenario& scenario, const std::string& folder, Lock lock = Lock::take);

    // Before the first frame.
    void give_to(Runtime& server) const;
    // For a server that has run on past the end, time stops at `end`.
    void take_from(const Runtime& server, Time end = Time::max());
    // Replaces the file in one step, unless nothing has changed. Throws std::system_error.
    void write();

    // Whether the event may mean that there is something new to save.
    static bool are_changed_by(const Definitions& definitions, const Event& event);

private:
    [[nodiscard]] std::optional<SavedEffect> to_runtime(const StoredBuff& buff) const;

    const Definitions& definitions_;
    std::string path_;
    Duration epoch_; // The world's clock at frame 0.
    std::shared_ptr<os::FileLock> lock_;
    BuffsByPlayer buffs_;
    std::string written_;
};

} // namespace laglab::sim
