#include "sim/unreal/config/ini.hpp"

#include "sim/base/text/decoding.hpp"
#include "sim/base/text/units.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

namespace laglab::sim {
namespace {

bool is_ini_comment(std::string_view line) {
    return line.starts_with(';') || line.starts_with('#') || line.starts_with("//");
}

// Takes text up to a comma or a bracket that is not in quotes.
std::string take_struct_value(std::string_view& rest) {
    std::string value;
    bool is_quoted = false;
    for (int depth = 0; !rest.empty(); rest.remove_prefix(1)) {
        const char letter = rest.front();
        if (letter == '"') {
            is_quoted = !is_quoted;
            continue;
        }
        // The second byte of a character in Shift JIS or Big5 may look like a backslash.
        if (is_quoted && letter == '\\' && rest.size() > 1 && !value.ends_with(unreadable)) {
            rest.remove_prefix(1);
        } else if (!is_quoted && depth == 0 && (letter == ',' || letter == ')')) {
            break;
        } else if (!is_quoted && (letter == '(' || letter == ')')) {
            depth += letter == '(' ? 1 : -1;
        }
        value += rest.front();
    }
    return std::string(trim(value));
}

} // namespace

bool looks_like_ini(const Source& source, std::string_view text) {
    bool is_first = true;
    for (Lines lines(source, text); lines.next();) {
        if (is_ini_comment(lines.text())) {
            continue;
        }
        const std::string line = lower_case(lines.text());
        const auto starts = [&](std::string_view start) { return line.starts_with(start); };
        if ((is_first && line.starts_with('[') && line.ends_with(']') && !has_part(line, ":")) ||
            std::ranges::any_of(Words{"[/script/", "[packetsimulation", "+gameplaytag"}, starts)) {
            return true;
        }
        is_first = false;
    }
    return false;
}

std::vector<IniEntry> parse_ini(const Source& source, std::string_view text) {
    constexpr std::size_t entries_max = 200'000;
    constexpr std::size_t section_bytes_max = 256;
    std::vector<std::pair<char, IniEntry>> commands;
    std::string_view section;
    for (Lines lines(source, text); lines.next();) {
        std::string_view line = lines.text();
        if (line.starts_with('[')) {
            section = trim(line.substr(1, line.find(']') - 1)).substr(0, section_bytes_max);
            continue;
        }
        const char command = line.front();
        const std::size_t equals = line.find('=');
        if (is_ini_comment(line) || (equals == std::string_view::npos && command != '!')) {
            continue;
        }
        if (commands.size() == entries_max) {
            throw InputError(lines.place(),
                             "there may be at most " + with_commas(entries_max) + " settings");
        }
        const std::string_view value =
            equals == std::string_view::npos ? "" : line.substr(equals + 1);
        line = line.substr(0, equals);
        line.remove_prefix(has_part("+-.!", {&command, 1}) ? 1 : 0);
        commands.emplace_back(command, IniEntry{lines.place(), section, trim(line), trim(value)});
    }

    std::vector<IniEntry> entries;
    std::set<std::string> emptied;
    std::set<std::pair<std::string, std::string_view>> removed;
    for (const auto& [command, entry] : std::views::reverse(commands)) {
        const std::string name = lower_case(entry.section) + ']' + lower_case(entry.key);
        if (command == '!') {
            emptied.insert(name);
        } else if (command == '-') {
            removed.emplace(name, entry.value);
        } else if (!emptied.contains(name) && !removed.contains({name, entry.value})) {
            entries.push_back(entry);
        }
    }
    std::ranges::reverse(entries);
    return entries;
}

std::map<std::string, std::string> read_ini_struct(const IniEntry& entry) {
    std::map<std::string, std::string> fields;
    std::string_view rest = entry.value;
    rest.remove_prefix(rest.starts_with("\"(") ? 1 : 0);
    for (char opening = '('; rest.starts_with(opening); opening = ',') {
        const std::size_t equals = rest.find('=');
        if (equals == std::string_view::npos) {
            break;
        }
        const std::string name = lower_case(trim(rest.substr(1, equals - 1)));
        rest.remove_prefix(equals + 1);
        fields[name] = take_struct_value(rest);
    }
    if (fields.empty() || !rest.starts_with(')')) {
        require_readable(entry.place, entry.value);
        throw InputError(entry.place,
                         "expected a value such as (Name=\"Text\",Other=\"Text\"), with "
                         "its quotes and its bracket closed, but found " +
                             quote(entry.value));
    }
    return fields;
}

bool is_same_name(std::string_view first, std::string_view second) {
    return lower_case(first) == lower_case(second);
}

std::string_view bare_value(const IniEntry& entry) {
    std::string_view value = entry.value.substr(0, entry.value.find_first_of(";#"));
    value = trim(value.substr(0, value.find("//")));
    const bool is_quoted = value.size() > 1 && value.starts_with('"') && value.ends_with('"');
    return is_quoted ? value.substr(1, value.size() - 2) : value;
}

int whole_value(const IniEntry& entry, int min, int max) {
    const std::optional<double> value = parse_number(bare_value(entry));
    require_readable(entry.place, bare_value(entry));
    if (!value || *value != std::floor(*value) || *value < min || *value > max) {
        throw InputError(entry.place,
                         fmt::format("expected a whole number from {} to {} for {}, but found {}",
                                     min, max, entry.key,
                                     entry.value.empty() ? "nothing" : quote(entry.value)));
    }
    return static_cast<int>(*value);
}

ImportWarning misplaced(const IniEntry& entry, std::string_view section) {
    return {entry.place, fmt::format("{} is left out, since it is under [{}] and not [{}]",
                                     quote(entry.key), entry.section, section)};
}

} // namespace laglab::sim
