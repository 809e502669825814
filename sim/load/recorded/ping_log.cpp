#include "sim/load/recorded/ping_log.hpp"

#include "sim/base/text/units.hpp"
#include "sim/load/recorded/ping_line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

namespace laglab::sim {
namespace {

using namespace std::chrono_literals;

void check_ping_count(std::int64_t count, const Place& place) {
    constexpr std::int64_t pings_max = 1'000'000;
    if (count > pings_max) {
        throw InputError(place,
                         fmt::format("a log may have at most {} pings", with_commas(pings_max)));
    }
}

std::optional<Duration> checked_round_trip(const PingLine& line, const Place& place) {
    if (line.round_trip > Duration{10min}) {
        throw InputError(place, "a round trip may take at most 10min");
    }
    return line.round_trip;
}

std::string disagreement(std::int64_t stated, std::string_view what, std::int64_t shown) {
    return fmt::format(
        "the summary counts {} {}, and the lines above it show {}; only those lines are used",
        stated, what, shown);
}

// Linux and macOS number their pings. A loss may print nothing, and a reply may come late or twice.
class NumberedPings {
public:
    NumberedPings(PingLog& log, ImportWarnings& warnings) : log_(log), warnings_(warnings) {}

    void take(std::string_view text, const Place& place) {
        const PingLine line = read_ping_line(text, sequence_key_);
        if (sequence_key_.empty()) {
            sequence_key_ = line.sequence_key;
        }
        const bool follows_dashes = std::exchange(is_after_dashes_, has_part(text, "-- "));
        if (line.sequence) {
            take_numbered(line, *line.sequence, has_part(text, "!)"), place);
        } else if ((has_part(text, "PING") || has_part(text, "ПІНГ")) && !is_after_dashes_) {
            end_run(place);
            // As BSD has it, and not "56(84) bytes of data." or, for IPv6, ") 56 data bytes".
            run_.start = has_part(text, "): ") || has_part(text, "PING6") ? 0 : 1;
        } else if (has_part(text, "%") && (follows_dashes || has_part(text, "transmitted"))) {
            take_summary(text, place);
        }
    }

    void end_run(const Place& place, std::optional<std::int64_t> sent = std::nullopt) {
        const Run run = std::exchange(run_, {});
        if (run.pings.empty() && sent.value_or(0) == 0) {
            return;
        }
        // A log that starts far from its first number is an excerpt, and did not lose all before.
        constexpr std::int64_t unseen_max = 10;
        const std::int64_t start = run.start.value_or(1);
        const std::int64_t least = run.pings.empty() ? start : run.pings.begin()->first;
        const bool is_whole = sent || (run.start && least <= start + unseen_max);
        const std::int64_t first = is_whole ? std::min(start, least) : least;
        const std::int64_t last = std::max(first + sent.value_or(0) - 1,
                                           run.pings.empty() ? 0 : run.pings.rbegin()->first);
        check_ping_count(std::ssize(log_.round_trips) + last - first + 1, place);
        for (std::int64_t number = first; number <= last; ++number) {
            const auto found = run.pings.find(number);
            log_.round_trips.push_back(found != run.pings.end() ? found->second : std::nullopt);
        }
        ++log_.run_count;
        if (!sent && run.stamps.size() > 1) {
            estimate_interval(run.stamps.rbegin()->second - run.stamps.begin()->second,
                              run.stamps.rbegin()->first - run.stamps.begin()->first);
        }
    }

private:
    struct Run {
        std::optional<std::int64_t> start{};
        std::map<std::int64_t, std::optional<Duration>> pings{};
        std::map<std::int64_t, double> stamps{}; // When each was sent, in seconds.
        std::int64_t reply_count = 0;
    };

    // A remark is the like of "(DUP!)".
    void take_numbered(const PingLine& line, std::int64_t number, bool has_remark,
                       const Place& place) {
        // The numbers have 16 bits, so take the one that is nearest to the latest.
        constexpr std::int64_t wrap = 65536;
        const std::int64_t latest = run_.pings.empty() ? number : run_.pings.rbegin()->first;
        std::int64_t unwrapped =
            number + (std::max<std::int64_t>(latest - number + (wrap / 2), 0) / wrap * wrap);
        if (const auto earlier = run_.pings.find(unwrapped);
            earlier != run_.pings.end() && earlier->second) {
            if (!line.round_trip || has_remark) {
                log_.duplicate_count += line.round_trip ? 1U : 0U;
                return;
            }
            end_run(place); // Another run, whose heading was cut.
            unwrapped = number;
        }
        run_.pings[unwrapped] = checked_round_trip(line, place);
        if (line.round_trip) {
            ++run_.reply_count;
            if (line.seconds) {
                run_.stamps[unwrapped] = *line.seconds - to_seconds(*line.round_trip);
            }
        }
    }

    // "20 packets transmitted, 15 received, 25% packet loss, time 19161ms", in any language.
    void take_summary(std::string_view text, const Place& place) {
        if (const std::size_t at = text.find(" packets transmitted");
            at != std::string_view::npos && at > 0) {
            text.remove_prefix(text.find_last_not_of("0123456789", at - 1) + 1);
        }
        const std::vector<std::int64_t> counts = whole_numbers_in(text.substr(0, text.find('%')));
        if (counts.size() < 2) {
            return;
        }
        if (counts[1] != run_.reply_count) {
            warnings_.push_back({place, disagreement(counts[1], "received", run_.reply_count)});
            run_.start.reset();
            end_run(place);
            return;
        }
        // The time is a clause of its own, after that of the loss.
        const std::size_t time_at = std::min(text.find(", ", text.find('%')), text.size());
        if (const auto times = whole_numbers_in(text.substr(time_at)); !times.empty()) {
            estimate_interval(static_cast<double>(times.front()) / 1000, counts[0] - 1);
        }
        end_run(place, counts[0]);
    }

    // The longest run decides. Timers run a little late, so nearly a second is the default of 1s.
    void estimate_interval(double seconds, std::int64_t gaps) {
        if (gaps <= most_gaps_) {
            return;
        }
        most_gaps_ = gaps;
        const double each = std::clamp(seconds / static_cast<double>(gaps), 0.001, 600.0);
        log_.interval =
            std::chrono::milliseconds(std::abs(each - 1) < 0.05 ? 1000 : std::llround(each * 1000));
    }

    PingLog& log_;
    ImportWarnings& warnings_;
    Run run_;
    std::string sequence_key_;
    bool is_after_dashes_ = false;
    std::int64_t most_gaps_ = 0;
};

// Windows prints one line for each ping, between a heading and a summary. Any that is not a reply
// is a loss, "Destination host unreachable" too, although the summary counts that as received.
class UnnumberedPings {
public:
    UnnumberedPings(PingLog& log, ImportWarnings& warnings) : log_(log), warnings_(warnings) {}

    void take(std::string_view text, const Place& place) {
        const PingLine line = read_ping_line(text);
        if (line.round_trip || has_part(lower_case(text), "timed out")) {
            add(checked_round_trip(line, place), place);
        } else if (line.sent) {
            if (*line.sent != count_ && count_ > 0) {
                warnings_.push_back({place, disagreement(*line.sent, "sent", count_)});
            }
            count_ = 0;
            is_in_run_ = false;
        } else if (text.ends_with(':') || text.ends_with("：")) {
            // A run's heading has an address and a size. So may a summary's, which ends it again.
            is_in_run_ = whole_numbers_in(text).size() >= 2;
        } else if (is_in_run_ && !line.has_fields && is_message(text)) {
            add(std::nullopt, place);
        }
    }

private:
    // As opposed to a prompt, a date or a sign of Ctrl-C.
    static bool is_message(std::string_view text) {
        return !has_part(text, ">") && !text.starts_with('#') &&
               (text.ends_with('.') || text.ends_with("。") ||
                (!is_ascii(text) && whole_numbers_in(text).size() % 4 == 0));
    }

    void add(std::optional<Duration> round_trip, const Place& place) {
        log_.run_count += count_++ == 0 ? 1U : 0U;
        log_.round_trips.push_back(round_trip);
        check_ping_count(std::ssize(log_.round_trips), place);
        is_in_run_ = true;
    }

    PingLog& log_;
    ImportWarnings& warnings_;
    bool is_in_run_ = false;
    std::int64_t count_ = 0; // Since the last summary.
};

template <class Test>
bool has_ping_line(const Source& source, std::string_view text, Test test) {
    for (Lines lines(source, text); lines.next();) {
        if (test(lines.text())) {
            return true;
        }
    }
    return false;
}

bool is_numbered(std::string_view text) {
    return has_part(text, "packets transmitted") ||
           ((has_part(text, "=") || has_part(text, "seq")) && read_ping_line(text).sequence);
}

} // namespace

std::vector<Duration> PingLog::replies() const {
    std::vector<Duration> result;
    for (const std::optional<Duration>& round_trip : round_trips) {
        if (round_trip) {
            result.push_back(*round_trip);
        }
    }
    return result;
}

bool looks_like_ping_log(const Source& source, std::string_view text) {
    const bool says_ping = has_part(lower_case(text), "ping ");
    return has_ping_line(source, text, [&](std::string_view line) {
        if (line.find_first_of("=<") == std::string_view::npos) {
            return is_numbered(line);
        }
        const PingLine read = read_ping_line(line);
        return (read.sequence && has_part(line, "icmp_")) ||
               (read.sent && says_ping && has_part(line, "%")) ||
               (read.round_trip && (read.has_ttl || std::ranges::count(line, ':') > 2));
    });
}

PingLog read_ping_log(const Source& source, std::string_view text, ImportWarnings& warnings) {
    PingLog log;
    Lines lines(source, text);
    if (has_ping_line(source, text, is_numbered)) {
        NumberedPings pings(log, warnings);
        while (lines.next()) {
            pings.take(lines.text(), lines.place());
        }
        pings.end_run(lines.place());
    } else {
        for (UnnumberedPings pings(log, warnings); lines.next();) {
            pings.take(lines.text(), lines.place());
        }
    }
    if (log.round_trips.empty()) {
        throw InputError({&source, 1, 1}, "this output of ping has no line for any ping; save all "
                                          "that it prints, and do not pass -q");
    }
    return log;
}

std::string pings_text(const PingLog& log) {
    const auto word = [](std::optional<Duration> time) {
        return time ? fmt::to_string(static_cast<double>(time->count()) / 1000) : "lost";
    };
    return join_each(log.round_trips, word, " ");
}

std::optional<RoundTripFigures> round_trip_figures(const PingLog& log) {
    std::vector<Duration> replies = log.replies();
    if (replies.empty()) {
        return std::nullopt;
    }
    std::ranges::sort(replies);
    const Duration sum = std::accumulate(replies.begin(), replies.end(), Duration{0});
    const std::int64_t count = std::ssize(replies);
    return RoundTripFigures{replies.front(), (sum + Duration{count / 2}) / count,
                            (replies[(replies.size() - 1) / 2] + replies[replies.size() / 2]) / 2,
                            replies.back()};
}

} // namespace laglab::sim
