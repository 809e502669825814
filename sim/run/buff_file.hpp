// The file of saved buffs. docs/effects.md describes its format.
#pragma once

#include <laglab/core/types.hpp>

#include <map>
#include <string>

namespace laglab::sim {

inline constexpr std::int64_t buff_file_version = 2;

// Its times are on the world's clock.
struct StoredBuff {
    std::string effect{};
    Duration start{};
    std::optional<Duration> duration{};
    std::uint16_t stacks = 1;
    Duration saved_at{};
    float level = 1;
    std::map<std::string, float> set_by_caller{};
    std::optional<std::string> source{}; // From version 2 on.
};

using BuffsByPlayer = std::map<std::string, std::vector<StoredBuff>>;

// Throws InputError, which names the path.
BuffsByPlayer parse_buffs(const std::string& path, const std::string& text);
std::string format_buffs(const BuffsByPlayer& buffs);

} // namespace laglab::sim
