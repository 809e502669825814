// A record of a scenario is defined by one table, which reads it, writes it and describes it:
//
//     constexpr auto cue_table = table_of<CueLoading>("a cue", {
//         row<as::duration, &CueLoading::load_time>("load_time", "Its help.", "UnrealProperty"),
//         Key{"other", as::name, "A key that `check_cue` reads."},
//     }, check_cue);
//
// A default is the member's initial value. Rows are read in the table's order, and tags get their
// ids as they are read, so moving a row that holds tags changes digests.
#pragma once

#include "sim/load/records/shape.hpp"
#include "sim/load/records/values.hpp"
#include "sim/load/sections/loader.hpp"

#include <array>
#include <functional>

namespace laglab::sim {

// A shape, and its meaning. `read` takes a node, after the Loader if it needs one, and throws
// InputError. `write` takes the scenario and a value. Without it, `write_plain` is used.
template <class Read, class Write = std::nullptr_t>
struct Type : Shape {
    constexpr Type(const Shape& shape, Read reader, Write writer = nullptr)
        : Shape(shape), read(reader), write(writer) {}

    Read read;
    Write write;
};

// The position of a word, which becomes whatever enum or bool the member is.
enum class WordIndex : std::size_t {};

template <class Value>
constexpr bool is_list = false;
template <class Item>
constexpr bool is_list<std::vector<Item>> = true;
template <class Value>
constexpr bool is_list<std::optional<Value>> = is_list<Value>;

// A member may be the type's value, an optional one or a vector of them.
template <const auto& type, class Member>
void read_as(Loader* loader, const yaml::Node& node, Member& member) {
    const auto read = [&] {
        if constexpr (std::invocable<decltype(type.read), const yaml::Node&>) {
            return type.read(node);
        } else {
            return std::invoke(type.read, *loader, node);
        }
    };
    if constexpr (std::same_as<decltype(read()), WordIndex>) {
        member = static_cast<Member>(index_of(read()));
    } else if constexpr (!is_list<Member>) {
        member = read();
    } else if constexpr (requires { member.emplace(); }) {
        read_as<type>(loader, node, member.emplace());
    } else {
        for (const yaml::Node& item : yaml::read_items(node)) {
            read_as<type>(loader, item, member.emplace_back());
        }
    }
}

template <const auto& type, class Member>
yaml::Node write_as(const Scenario& scenario, const Member& member) {
    if constexpr (requires { member.has_value(); }) {
        return member ? write_as<type>(scenario, *member) : yaml::Node{};
    } else if constexpr (is_list<Member>) {
        yaml::Node list{.kind =
                            member.empty() ? yaml::Node::Kind::nothing : yaml::Node::Kind::list};
        for (const auto& item : member) {
            list.items.push_back(write_as<type>(scenario, item));
        }
        return list;
    } else if constexpr (std::is_null_pointer_v<decltype(type.write)>) {
        return write_plain(scenario, member);
    } else {
        return type.write(scenario, member);
    }
}

// A mapping from the names of definitions, in the order of their ids.
template <const auto& type, class Named>
yaml::Node write_named(const Scenario& scenario, const Named& definitions) {
    yaml::Node map;
    for (const auto& definition : definitions) {
        add_entry(map, definition.name, write_as<type>(scenario, definition));
    }
    return map;
}

// A bare Key is one that code beside the table reads.
template <class Object>
struct RecordRow {
    using Read = void (*)(Loader*, const yaml::Node&, Object&);
    using Write = yaml::Node (*)(const Scenario&, const Object&);

    constexpr RecordRow(const Key& about, Write writer = nullptr, Read reader = nullptr)
        : key(about), write(writer), read(reader) {}

    Key key;
    Write write;
    Read read;
};

template <class Object, class Member>
Object owner_of(Member Object::*);

// `first` and `rest` lead from the object to the member.
template <const auto& type, auto first, auto... rest>
constexpr auto row(std::string_view name, std::string_view help, std::string_view unreal = {}) {
    using Object = decltype(owner_of(first));
    using Member = std::remove_cvref_t<decltype(((std::declval<Object>().*first).*....*rest))>;
    return RecordRow<Object>(
        is_list<Member> ? Key(name, list_of(type), help, unreal) : Key(name, type, help, unreal),
        [](const Scenario& scenario, const Object& object) {
            return write_as<type>(scenario, ((object.*first).*....*rest));
        },
        [](Loader* loader, const yaml::Node& node, Object& object) {
            read_as<type>(loader, node, ((object.*first).*....*rest));
        });
}

template <class Object>
constexpr RecordRow<Object> required(RecordRow<Object> optional) {
    optional.key.is_required = true;
    return optional;
}

template <class Value, std::size_t size>
struct RecordTable {
    using Object = Value;
    // Runs after the fields are read, for whatever involves more than one of them.
    using Check = void (*)(Loader&, const yaml::Record&, Object&);

    std::string_view what;
    std::array<Key, size> keys;
    std::array<RecordRow<Object>, size> rows;
    Check check;

    // The loader may be null if no field needs it, and there is no check.
    void read_fields(Loader* loader, const yaml::Record& record, Object& object) const {
        for (const auto& [key, writer, reader] : rows) {
            const yaml::Node* node =
                key.is_required ? &record.require(key.name) : record.find(key.name);
            if (node != nullptr && reader != nullptr) {
                reader(loader, *node, object);
            }
        }
        if (check != nullptr) {
            check(*loader, record, object);
        }
    }

    yaml::Record read(Loader& loader, const yaml::Node& node, Object& object) const {
        const yaml::Record record = Form{what, keys}.open(node);
        read_fields(&loader, record, object);
        return record;
    }

    // Leaves out what `defaults` has too.
    [[nodiscard]] yaml::Node write(const Scenario& scenario, const Object& object,
                                   const yaml::Node& defaults) const {
        yaml::Node map{.kind = yaml::Node::Kind::map};
        for (const auto& [key, writer, reader] : rows) {
            yaml::Node value = writer != nullptr ? writer(scenario, object) : yaml::Node{};
            const yaml::Node* usual = defaults.find(key.name);
            if (usual == nullptr || key.is_required || !are_alike(value, *usual)) {
                add_entry(map, key.name, std::move(value));
            }
        }
        return map;
    }
};

template <class Object, std::size_t size>
constexpr RecordTable<Object, size>
table_of(std::string_view what, const RecordRow<Object> (&rows)[size],
         typename RecordTable<Object, size>::Check check = nullptr) {
    return {what, keys_in(std::to_array(rows)), std::to_array(rows), check};
}

template <const auto& table>
using ObjectOf = typename std::remove_cvref_t<decltype(table)>::Object;

template <const auto& table>
yaml::Node defaults_of() {
    return table.write(Scenario{}, ObjectOf<table>{}, {});
}

template <const auto& table>
ObjectOf<table> read_record(Loader& loader, const yaml::Node& node) {
    ObjectOf<table> object{};
    table.read(loader, node, object);
    return object;
}

template <const auto& table>
yaml::Node write_record(const Scenario& scenario, const ObjectOf<table>& object) {
    static const yaml::Node defaults = defaults_of<table>();
    return table.write(scenario, object, defaults);
}

template <const auto& table>
constexpr Form form_of{table.what, table.keys, defaults_of<table>};

namespace as {

template <const auto& table>
constexpr Type record{{.record = &form_of<table>}, read_record<table>, write_record<table>};

} // namespace as
} // namespace laglab::sim
