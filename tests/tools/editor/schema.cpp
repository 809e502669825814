#include "tests/tools/editor/schema.hpp"

#include "sim/base/files/files.hpp"
#include "sim/base/text/units.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace laglab::test {
namespace {

using sim::yaml::Node;

bool allows_type(const Schema::Rule& rule, const char* type) {
    const auto types = rule.find("type");
    return types == rule.end() || std::find(types->begin(), types->end(), type) != types->end();
}

bool allows_scalar(const Schema::Rule& rule, const std::string& text) {
    if (rule.contains("enum") || rule.contains("const")) {
        return rule.value("const", "") == text || Schema::names_in(rule).contains(text);
    }
    if ((text == "true" || text == "false") && allows_type(rule, "boolean")) {
        return true;
    }
    if (const auto quantity = sim::parse_quantity(text); quantity && quantity->unit.empty()) {
        const double number = quantity->number;
        return (allows_type(rule, "number") ||
                (allows_type(rule, "integer") && number == std::floor(number))) &&
               number >= rule.value("minimum", number) && number <= rule.value("maximum", number);
    }
    return allows_type(rule, "string") &&
           (!rule.contains("pattern") ||
            testing::Value(text, testing::ContainsRegex(rule["pattern"].get<std::string>())));
}

bool allows_shape(const Schema::Rule& rule, const Node& node) {
    if (node.is(Node::Kind::scalar)) {
        return allows_scalar(rule, node.text);
    }
    if (rule.contains("enum") || rule.contains("const")) {
        return false;
    }
    const std::size_t size = node.items.size();
    if (node.is(Node::Kind::list)) {
        return allows_type(rule, "array") && size >= rule.value("minItems", size) &&
               size <= rule.value("maxItems", size);
    }
    return allows_type(rule, node.is(Node::Kind::map) ? "object" : "null");
}

} // namespace

Schema::Schema(const std::string& path) : root_(Rule::parse(sim::read_file(path))) {
    index(root_, "");
}

void Schema::index(const Rule& rule, const std::string& path) {
    static const Names plain{
        "$schema",  "$ref",    "title",   "description",         "default", "examples", "type",
        "enum",     "const",   "pattern", "patternErrorMessage", "minimum", "maximum",  "minItems",
        "maxItems", "required"};
    paths_[&rule] = path;
    if (rule.contains("properties") || rule.contains("enum")) {
        closed_rules_.push_back(&rule);
    }
    for (const auto& entry : rule.items()) {
        const std::string& keyword = entry.key();
        const std::string below = std::string(path).append("/").append(keyword);
        if (keyword == "properties" || keyword == "definitions" || keyword == "anyOf") {
            for (const auto& part : entry.value().items()) {
                index(part.value(), below + "/" + part.key());
            }
        } else if (keyword == "items" || keyword == "additionalProperties") {
            if (entry.value().is_object()) {
                index(entry.value(), below);
            }
        } else if (!plain.contains(keyword)) {
            throw std::logic_error("teach tests/tools/editor/schema.cpp the keyword of " + below);
        }
    }
}

Schema::Names Schema::names_in(const Rule& rule) {
    Names names = rule.value("enum", Names());
    if (rule.contains("properties")) {
        for (const auto& property : rule["properties"].items()) {
            names.insert(property.key());
        }
    }
    return names;
}

std::vector<const Schema::Rule*> Schema::alternatives(const Rule& rule) const {
    if (rule.contains("$ref")) {
        return alternatives(
            root_.at(Rule::json_pointer(rule["$ref"].get<std::string>().substr(1))));
    }
    if (!rule.contains("anyOf")) {
        return {&rule};
    }
    std::vector<const Rule*> all;
    for (const Rule& alternative : rule["anyOf"]) {
        std::ranges::copy(alternatives(alternative), std::back_inserter(all));
    }
    return all;
}

const Schema::Rule* Schema::rule_under(const Rule& rule, const std::string& key) {
    static const Rule anything = Rule::object();
    if (rule.contains("properties") && rule["properties"].contains(key)) {
        return &rule["properties"][key];
    }
    const auto others = rule.find("additionalProperties");
    if (others == rule.end()) {
        return &anything;
    }
    return others->is_object() ? &*others : nullptr;
}

std::optional<std::string> Schema::complaint(const Rule& rule, const Node& node) const {
    std::string complaints;
    for (const Rule* alternative : alternatives(rule)) {
        if (allows_shape(*alternative, node)) {
            const std::optional<std::string> found = complaint_of_parts(*alternative, node);
            if (!found) {
                return std::nullopt;
            }
            complaints += (complaints.empty() ? "" : "; or ") + *found;
        }
    }
    return complaints.empty() ? node.place.text() + ": this does not fit " + path_of(rule)
                              : complaints;
}

std::optional<std::string> Schema::complaint_of_parts(const Rule& rule, const Node& node) const {
    for (const std::string& key : rule.value("required", Names())) {
        if (node.find(key) == nullptr) {
            return node.place.text() + ": " + path_of(rule) + " requires " + key;
        }
    }
    for (const auto& [key, value] : node.entries) {
        const Rule* below = rule_under(rule, key.text);
        if (below == nullptr) {
            return key.place.text() + ": " + path_of(rule) + " lacks the key " + key.text;
        }
        if (auto found = complaint(*below, value)) {
            return found;
        }
    }
    for (const Node& item : node.items) {
        if (auto found = rule.contains("items") ? complaint(rule["items"], item) : std::nullopt) {
            return found;
        }
    }
    return std::nullopt;
}

} // namespace laglab::test
