#include "sim/base/yaml/read.hpp"

#include "sim/base/text/units.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace laglab::sim::yaml {
namespace {

using Kind = Node::Kind;

bool contains(const Words& words, std::string_view word) {
    return std::ranges::find(words, word) != words.end();
}

Quantity read_quantity(const Node& node, std::string_view expected) {
    const std::optional<Quantity> quantity = parse_quantity(node.text);
    if (!quantity) {
        fail_expecting(node, expected);
    }
    return *quantity;
}

// In `{add: 1,5}` and `{at:1s}` YAML finds a key with no value, which is not what was meant.
std::string_view advice_for_stray(const Entry& entry) {
    if (!entry.value.is(Kind::nothing)) {
        return "";
    }
    if (entry.key.text.find(':') != std::string::npos) {
        return "put a space after the colon";
    }
    return parse_quantity(entry.key.text) ? "write numbers with a decimal point and no commas" : "";
}

} // namespace

void fail_expecting(const Node& node, std::string_view expected) {
    std::string found = quote(node.text);
    if (!node.is(Kind::scalar)) {
        found = node.is(Kind::list) ? "a list" : "a mapping";
    }
    node.fail(fmt::format("expected {}, but found {}", expected,
                          node.is(Kind::nothing) ? "nothing" : found));
}

Record::Record(const Node& node, std::string_view what, const Words& keys)
    : node_(node), what_(what) {
    if (!node.is(Kind::map) && !node.is(Kind::nothing)) {
        fail_expecting(node, fmt::format("{}: a mapping with the keys {}", what, join(keys, ", ")));
    }
    for (const Entry& entry : node.entries) {
        if (contains(keys, entry.key.text)) {
            continue;
        }
        const std::string_view advice = advice_for_stray(entry);
        if (advice.empty()) {
            entry.key.fail(unknown_name("key", entry.key.text, keys));
        }
        entry.key.fail(fmt::format("unknown key {}; {}", quote(entry.key.text), advice));
    }
}

const Node& Record::require(std::string_view key) const {
    const Node* value = find(key);
    if (value == nullptr) {
        node_.fail(fmt::format("{} needs '{}'", what_, key));
    }
    return *value;
}

const Entry& Record::one_of(const Words& keys) const {
    const Entry* chosen = nullptr;
    for (const Entry& entry : node_.entries) {
        if (!contains(keys, entry.key.text)) {
            continue;
        }
        if (chosen != nullptr) {
            entry.key.fail(fmt::format("{} takes only one of '{}' and '{}'; write one for each",
                                       what_, chosen->key.text, entry.key.text));
        }
        chosen = &entry;
    }
    if (chosen == nullptr) {
        node_.fail(fmt::format("{} needs one of {}", what_, join(keys)));
    }
    return *chosen;
}

void Record::forbid(const Words& keys, std::string_view reason) const {
    for (const Entry& entry : node_.entries) {
        if (contains(keys, entry.key.text)) {
            entry.key.fail(fmt::format("'{}' {}", entry.key.text, reason));
        }
    }
}

std::span<const Node> Record::items(std::string_view key) const {
    const Node* value = find(key);
    return value == nullptr ? std::span<const Node>() : read_items(*value);
}

std::span<const Entry> read_entries(const Node* node) {
    if (node == nullptr) {
        return {};
    }
    if (!node->is(Kind::map) && !node->is(Kind::nothing)) {
        fail_expecting(*node, "a mapping, with 'name: ...' for each entry");
    }
    for (const Entry& entry : node->entries) {
        if (const std::string_view advice = advice_for_stray(entry); !advice.empty()) {
            entry.key.fail(fmt::format("{} has no value; {}", quote(entry.key.text), advice));
        }
    }
    return node->entries;
}

std::span<const Node> read_items(const Node& node) {
    if (node.is(Kind::list) || node.is(Kind::nothing)) {
        return node.items;
    }
    return {&node, 1};
}

const std::string& read_text(const Node& node) {
    if (!node.is(Kind::scalar)) {
        fail_expecting(node, "text");
    }
    return node.text;
}

const std::string& read_name(const Node& node) {
    if (!node.is(Kind::scalar) || node.text.empty() || printable(node.text) != node.text) {
        fail_expecting(node, "a name");
    }
    return node.text;
}

bool read_bool(const Node& node) {
    if (contains({"true", "True", "TRUE", "yes", "on"}, node.text)) {
        return true;
    }
    if (!contains({"false", "False", "FALSE", "no", "off"}, node.text)) {
        fail_expecting(node, "true or false");
    }
    return false;
}

float read_number(const Node& node) {
    const Quantity quantity = read_quantity(node, "a number");
    if (!quantity.unit.empty()) {
        fail_expecting(node, "a plain number such as 10 or -0.5");
    }
    if (std::abs(quantity.number) > std::numeric_limits<float>::max()) {
        fail_expecting(node, "a number that fits a 32-bit float");
    }
    return static_cast<float>(quantity.number);
}

std::uint64_t read_whole_number(const Node& node, std::uint64_t min, std::uint64_t max) {
    std::uint64_t value = 0;
    const char* const end = std::to_address(node.text.end());
    const auto [rest, error] = std::from_chars(node.text.data(), end, value);
    const bool is_whole = rest == end || std::string_view(rest, end) == ".0";
    if (error != std::errc() || !is_whole || value < min || value > max) {
        fail_expecting(node, fmt::format("a whole number from {} to {}", min, max));
    }
    return value;
}

Duration read_duration(const Node& node) {
    constexpr std::string_view expected = "a duration such as 100ms or 1.5s";
    const Quantity quantity = read_quantity(node, expected);
    if (quantity.unit.empty() && quantity.number != 0) {
        node.fail(fmt::format("{0} has no unit; write {0}ms or {0}s", trim(node.text)));
    }
    const std::optional<double> seconds = seconds_in(quantity.unit.empty() ? "s" : quantity.unit);
    if (!seconds) {
        fail_expecting(node, fmt::format("{} (the units are us, ms, s, min and h)", expected));
    }
    const std::optional<Duration> duration = from_seconds(quantity.number * *seconds);
    if (!duration) {
        fail_expecting(node, "a duration from 0 to 30 years");
    }
    return *duration;
}

Duration read_positive_duration(const Node& node) {
    const Duration duration = read_duration(node);
    if (duration == Duration{0}) {
        fail_expecting(node, "a duration above 0");
    }
    return duration;
}

std::pair<Duration, Duration> read_interval(const Node& node) {
    if (node.items.size() != 2) {
        fail_expecting(node, "two times, such as [100ms, 1s]");
    }
    const std::pair interval{read_duration(node.items[0]), read_duration(node.items[1])};
    if (interval.first > interval.second) {
        node.fail("the first time is after the second; swap them");
    }
    return interval;
}

std::uint16_t read_small_count(const Node& node) {
    return static_cast<std::uint16_t>(read_whole_number(node, 1, UINT16_MAX));
}

double read_rate(const Node& node) {
    constexpr std::string_view expected = "a rate from 0% to 100%";
    const Quantity quantity = read_quantity(node, expected);
    if (quantity.unit.empty() && quantity.number != 0) {
        const bool may_be_share = quantity.number > 0 && quantity.number < 1;
        node.fail(fmt::format("{0} has no unit; write a percentage, such as {1}{0}%",
                              trim(node.text),
                              may_be_share ? fmt::format("{:g}% or ", quantity.number * 100) : ""));
    }
    if ((!quantity.unit.empty() && quantity.unit != "%") || quantity.number < 0 ||
        quantity.number > 100) {
        fail_expecting(node, expected);
    }
    return quantity.number / 100;
}

std::size_t read_position(const Node& node, std::string_view what, const Words& words) {
    if (!node.is(Kind::scalar)) {
        fail_expecting(node, join(words));
    }
    const auto found = std::ranges::find(words, node.text);
    if (found == words.end()) {
        node.fail(unknown_name(what, node.text, words));
    }
    return static_cast<std::size_t>(found - words.begin());
}

} // namespace laglab::sim::yaml
