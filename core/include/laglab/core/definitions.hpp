// What a game is made of, as plain data. Every machine of a match holds the same definitions.
#pragma once

#include <laglab/core/types.hpp>

#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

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

struct TagDefinition {
    std::string name{};
    std::optional<TagId> parent{};
};

struct AttributeSetDefinition {
    std::string name{};
};

// No limit, a number, or the current value of another attribute of the same actor.
using Bound = std::variant<std::monostate, float, AttributeId>;

struct AttributeDefinition {
    std::string name{};
    AttributeSetId set{};
    float initial = 0;
    Bound min{};
    Bound max{};
};

// Lasting modifiers combine as (base + add) x multiply / divide x compound + add_final.
enum class Operation : std::uint8_t { add, multiply, divide, compound, add_final, override };

struct Modifier {
    AttributeId attribute{};
    Operation operation = Operation::add;
    float magnitude = 0;
};

struct Stacking {
    enum class By : std::uint8_t { target, source };

    By by = By::target;
    std::uint16_t limit = UINT16_MAX;
};

inline constexpr Duration forever = Duration::max();

struct EffectDefinition {
    std::string name{};
    std::optional<Duration> duration{}; // None is instant, `forever` is infinite.
    std::optional<Duration> period{};
    bool execute_on_apply = true;       // Whether a periodic effect also ticks when applied.
    std::optional<Stacking> stacking{}; // None makes each application an instance of its own.
    std::vector<Modifier> modifiers{};
    std::vector<TagId> granted_tags{};
    std::vector<TagId> cues{};
};

struct MontageDefinition {
    std::string name{};
    Duration length{};
};

enum class ExecutionPolicy : std::uint8_t {
    local_predicted,  // The owner at once, then the server.
    local_only,       // The owner alone.
    server_initiated, // The server, then the owner.
    server_only,
};

struct AbilityDefinition {
    std::string name{};
    ExecutionPolicy policy = ExecutionPolicy::local_predicted;
    std::optional<EffectId> cost{};
    std::optional<EffectId> cooldown{}; // Having a tag that it grants is being on cooldown.
    std::vector<TagId> required_tags{};
    std::vector<TagId> blocking_tags{};
    SourceLine line{};
};

// Which clients receive an actor's active effects. The rest get only their tags and cues.
enum class ReplicationMode : std::uint8_t { full, mixed, minimal };

struct InitialValue {
    AttributeId attribute{};
    float value = 0;
};

struct ActorDefinition {
    std::string name{};
    MachineId owner = MachineId::server; // The machine that takes this actor's input.
    ReplicationMode replication = ReplicationMode::mixed;
    std::optional<std::vector<AttributeSetId>> sets{}; // None is every set.
    std::vector<InitialValue> initial_values{};
    std::vector<AbilityId> abilities{};

    [[nodiscard]] bool has_set(AttributeSetId set) const;
    [[nodiscard]] bool replicates_effects_to(MachineId machine) const;
};

struct Definitions {
    Table<TagId, TagDefinition> tags;
    Table<AttributeSetId, AttributeSetDefinition> attribute_sets;
    Table<AttributeId, AttributeDefinition> attributes;
    Table<EffectId, EffectDefinition> effects;
    Table<MontageId, MontageDefinition> montages;
    Table<AbilityId, AbilityDefinition> abilities;
    Table<ActorId, ActorDefinition> actors;

    // Finds or adds a dotted name such as "Status.Slow", along with its parents.
    TagId add_tag(std::string_view name);
    // True if `tag` is `query` or lies under it.
    [[nodiscard]] bool tag_matches(TagId tag, TagId query) const;
    // The server and every client that owns an actor.
    [[nodiscard]] std::size_t machine_count() const;
};

} // namespace laglab
