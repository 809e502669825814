#include "sim/load/recorded/ping_line.hpp"

#include "sim/base/text/lines.hpp"
#include "sim/base/text/units.hpp"

#include <algorithm>

namespace laglab::sim {
namespace {

// "time=28.4 ms", "время=37мс", "Sent = 4".
struct PingField {
    std::string_view key;
    double number = 0;
    std::string_view unit;
};

std::string_view last_word_of(std::string_view text) {
    text = trim(text);
    return text.substr(text.find_last_of(" \t:=") + 1);
}

// `after` follows the field's `=` or `<`.
std::optional<PingField> field_from(std::string_view key, std::string_view after) {
    after = trim(after);
    if (after.empty() || !is_digit(after.front())) {
        return std::nullopt;
    }
    std::string number(after.substr(0, after.find_first_not_of("0123456789.,")));
    after = trim(after.substr(number.size()));
    const bool ends_clause = !is_digit(number.back());
    std::ranges::replace(number, ',', '.');
    const std::string_view word = after.substr(0, after.find_first_of(" \t=<,.()/"));
    const bool is_next_key = trim(after.substr(word.size())).find_first_of("=<") == 0;
    constexpr double number_max = 1e9;
    return PingField{key, std::min(parse_quantity(number).value_or(Quantity{}).number, number_max),
                     ends_clause || is_next_key ? std::string_view() : word};
}

std::vector<PingField> fields_in(std::string_view line) {
    std::vector<PingField> fields;
    for (std::size_t at = line.find_first_of("=<"); at != std::string_view::npos;
         at = line.find_first_of("=<", at + 1)) {
        if (const auto field = field_from(last_word_of(line.substr(0, at)), line.substr(at + 1))) {
            fields.push_back(*field);
        }
    }
    return fields;
}

// The only unit that ping prints, in whatever script.
bool is_milliseconds(std::string_view unit) {
    return unit == "m" || unit.starts_with("ms") || !is_ascii(unit);
}

} // namespace

bool is_ascii(std::string_view text) {
    return std::ranges::none_of(text, [](char byte) { return (byte & 0x80) != 0; });
}

PingLine read_ping_line(std::string_view line, std::string_view sequence_key) {
    constexpr std::size_t line_bytes_max = 512;
    const std::string lowered = lower_case(line.substr(0, line_bytes_max));
    const std::vector<PingField> fields = fields_in(lowered);
    PingLine result{.has_fields = !fields.empty()};
    std::vector<PingField> times;
    for (const PingField& field : fields) {
        if (field.key.ends_with("seq") || field.key.starts_with("icmp_") ||
            (!sequence_key.empty() && field.key == sequence_key)) {
            result.sequence = static_cast<std::int64_t>(field.number);
        } else if (field.key == "ttl" || field.key == "hlim") {
            result.has_ttl = true;
            // Where the TTL comes before the time, the first field is the number, whatever its key.
            if (!result.sequence && times.empty() && &field != &fields.front() &&
                &field != &fields.back()) {
                result.sequence = static_cast<std::int64_t>(fields.front().number);
                result.sequence_key = fields.front().key;
            }
        } else if (!field.unit.empty()) {
            times.push_back(field);
        }
    }
    // Only a reply has a TTL, so there the unit may be any word. Over IPv6, Windows prints none.
    if (!times.empty() && (result.has_ttl || (has_part(lowered, ":") && times.size() == 1 &&
                                              is_milliseconds(times.back().unit)))) {
        result.round_trip = from_seconds(times.back().number / 1000);
    } else if (fields.size() >= 2 && !result.sequence && !result.has_ttl &&
               fields.back().unit.empty()) {
        result.sent = static_cast<std::int64_t>(fields.front().number);
    }
    // macOS: "Request timeout for icmp_seq 5".
    if (const std::size_t at = lowered.find("icmp_seq ");
        at != std::string::npos && !result.sequence) {
        if (const auto numbers = whole_numbers_in(std::string_view(lowered).substr(at));
            !numbers.empty()) {
            result.sequence = numbers.front();
        }
    }
    if (const auto stamp = line.starts_with('[') ? parse_quantity(line.substr(1)) : std::nullopt;
        stamp && stamp->unit.starts_with(']')) {
        result.seconds = stamp->number;
    }
    return result;
}

std::vector<std::int64_t> whole_numbers_in(std::string_view text) {
    constexpr std::int64_t number_max = 1'000'000'000'000;
    std::vector<std::int64_t> numbers;
    bool is_in_number = false;
    for (const char letter : text) {
        if (is_digit(letter)) {
            std::int64_t& number = is_in_number ? numbers.back() : numbers.emplace_back(0);
            number = std::min((10 * number) + (letter - '0'), number_max);
        }
        is_in_number = is_digit(letter);
    }
    return numbers;
}

} // namespace laglab::sim
