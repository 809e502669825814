// One line of what `ping` prints. Its words depend on the language, so this goes by its shape.
#pragma once

#include <laglab/core/types.hpp>

#include <string_view>

namespace laglab::sim {

struct PingLine {
    std::optional<Duration> round_trip{};   // Of a reply. "time<1ms" counts as 1ms.
    std::optional<std::int64_t> sequence{}; // Windows has none.
    std::optional<std::int64_t> sent{};     // Of Windows' summary: "Sent = 4, Received = 4, ...".
    std::optional<double> seconds{};        // The timestamp of `ping -D`.
    std::string sequence_key{};             // Such as "icmp_seq".
    bool has_ttl = false;
    bool has_fields = false; // Such as "bytes=32".
};

// `sequence_key` is that of an earlier line, by which one that is no reply is known to be numbered.
PingLine read_ping_line(std::string_view line, std::string_view sequence_key = {});

bool is_ascii(std::string_view text);

// Every whole number in the text, in order.
std::vector<std::int64_t> whole_numbers_in(std::string_view text);

} // namespace laglab::sim
