// The scenario schema, read as an editor would, but over laglab's own YAML tree. It knows only the
// keywords that the schema uses, and throws at any other.
#pragma once

#include "sim/base/yaml/node.hpp"

#include <nlohmann/json.hpp>

#include <set>

namespace laglab::test {

class Schema {
public:
    // A part of the schema. It is known by its address.
    using Rule = nlohmann::json;
    using Names = std::set<std::string>;

    explicit Schema(const std::string& path);

    [[nodiscard]] const Rule& root() const { return root_; }
    // "/definitions/effect/properties/period"
    [[nodiscard]] const std::string& path_of(const Rule& rule) const { return paths_.at(&rule); }
    // Every rule that has a fixed set of keys or of words.
    [[nodiscard]] const std::vector<const Rule*>& closed_rules() const { return closed_rules_; }
    static Names names_in(const Rule& rule);

    // What is wrong, or nothing.
    [[nodiscard]] std::optional<std::string> complaint(const Rule& rule,
                                                       const sim::yaml::Node& node) const;
    // The rules that `rule` stands for, with its references and alternatives written out.
    [[nodiscard]] std::vector<const Rule*> alternatives(const Rule& rule) const;
    // For the value under a key. Null if the key is not allowed.
    static const Rule* rule_under(const Rule& rule, const std::string& key);

private:
    void index(const Rule& rule, const std::string& path);
    [[nodiscard]] std::optional<std::string> complaint_of_parts(const Rule& rule,
                                                                const sim::yaml::Node& node) const;

    Rule root_;
    std::map<const Rule*, std::string> paths_;
    std::vector<const Rule*> closed_rules_;
};

} // namespace laglab::test
