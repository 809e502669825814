#pragma once

#include <laglab/core/types.hpp>

#include <map>
#include <string>
#include <string_view>

namespace laglab {

// Definitions of one kind, each with a `name`. Ids are handed out in order, from 0.
template <class Id, class Definition>
class Table {
public:
    static constexpr std::size_t size_max = 65535;

    // Throws std::invalid_argument if the name is taken or the table is full.
    Id add(Definition definition) {
        if (entries_.size() == size_max) {
            throw std::invalid_argument("too many definitions of one kind");
        }
        const auto id = static_cast<Id>(entries_.size());
        add_alias(definition.name, id);
        entries_.push_back(std::move(definition));
        return id;
    }

    void add_alias(const std::string& name, Id id) {
        if (!ids_.emplace(name, id).second) {
            throw std::invalid_argument("'" + name + "' is defined twice");
        }
    }

    [[nodiscard]] std::optional<Id> find(std::string_view name) const {
        const auto found = ids_.find(name);
        return found == ids_.end() ? std::nullopt : std::optional(found->second);
    }

    const Definition& operator[](Id id) const { return entries_[index_of(id)]; }
    Definition& operator[](Id id) { return entries_[index_of(id)]; }
    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] auto begin() const { return entries_.begin(); }
    [[nodiscard]] auto end() const { return entries_.end(); }

private:
    std::vector<Definition> entries_;
    std::map<std::string, Id, std::less<>> ids_;
};

} // namespace laglab
