// Typed reading of nodes. Each function throws InputError, saying what would be right.
#pragma once

#include "sim/base/text/words.hpp"
#include "sim/base/yaml/node.hpp"

#include <span>
#include <utility>

namespace laglab::sim::yaml {

// The position of the node's text among the words.
std::size_t read_position(const Node& node, std::string_view what, const Words& words);

// A mapping with a fixed set of keys. Nothing at all counts as an empty one.
class Record {
public:
    using Keys = std::initializer_list<std::string_view>;

    // `what` is its name in messages, such as "an effect". Any other key is an error.
    Record(const Node& node, std::string_view what, const Words& keys);

    [[nodiscard]] const Node& node() const { return node_; }
    [[nodiscard]] const Node* find(std::string_view key) const { return node_.find(key); }
    [[nodiscard]] const Node& require(std::string_view key) const;
    // The entry for the one of these keys that is given.
    [[nodiscard]] const Entry& one_of(const Words& keys) const;
    // Fails if one of these keys is given. `reason` follows the key's name.
    void forbid(Keys keys, std::string_view reason) const { forbid_if(true, keys, reason); }
    void forbid_if(bool applies, Keys keys, std::string_view reason) const;
    // Fails at that key's value, unless the condition holds.
    void expect(bool holds, std::string_view key, std::string_view expected) const;
    // The items under a key, if it is given.
    [[nodiscard]] std::span<const Node> items(std::string_view key) const;
    // The same for a mapping from names to things.
    [[nodiscard]] std::span<const Entry> entries(std::string_view key) const;

    // Sets `value` if the key is given.
    template <class Value, class Read>
    void read(std::string_view key, Value& value, Read read_value) const {
        if (const Node* node = find(key)) {
            value = read_value(*node);
        }
    }

private:
    const Node& node_;
    std::string_view what_;
};

// The entries of a mapping from names to things. `node` may be null.
std::span<const Entry> read_entries(const Node* node);
// Its keys, for spelling advice.
Words read_keys(const Node* node);
// A list. Nothing counts as an empty one, and a single item as a list of one.
std::span<const Node> read_items(const Node& node);

const std::string& read_text(const Node& node);
// Text on one line that is not empty.
const std::string& read_name(const Node& node);
bool read_bool(const Node& node);
float read_number(const Node& node);
std::uint64_t read_whole_number(const Node& node, std::uint64_t min, std::uint64_t max);
Duration read_duration(const Node& node);
Duration read_positive_duration(const Node& node);
// Two durations in a list, in order.
std::pair<Duration, Duration> read_interval(const Node& node);

// "2%" gives 0.02.
double read_rate(const Node& node);

// For an enum whose values are named by the words, in order.
template <class Enum>
Enum read_choice(const Node& node, std::string_view what, const Words& words) {
    return static_cast<Enum>(read_position(node, what, words));
}

[[noreturn]] void fail_expecting(const Node& node, std::string_view expected);
// The same, unless the condition holds.
void expect(bool holds, const Node& node, std::string_view expected);

} // namespace laglab::sim::yaml
