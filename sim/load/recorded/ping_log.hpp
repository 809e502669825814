// The saved output of `ping`, from Linux, macOS or Windows.
#pragma once

#include "sim/base/text/lines.hpp"

namespace laglab::sim {

struct PingLog {
    // For each ping that was sent, over all the runs in the file. Nothing if it was lost.
    std::vector<std::optional<Duration>> round_trips;
    Duration interval = std::chrono::seconds(1);
    std::size_t run_count = 0;
    std::size_t duplicate_count = 0;

    [[nodiscard]] std::vector<Duration> replies() const;
};

bool looks_like_ping_log(const Source& source, std::string_view text);

// Throws InputError.
PingLog read_ping_log(const Source& source, std::string_view text, ImportWarnings& warnings);

// As a scenario holds it, in milliseconds: "28.4 31 lost 30".
std::string pings_text(const PingLog& log);

struct RoundTripFigures {
    Duration min;
    Duration mean;
    Duration median;
    Duration max;
};

// Nothing if no ping was answered.
std::optional<RoundTripFigures> round_trip_figures(const PingLog& log);

} // namespace laglab::sim
