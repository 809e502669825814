// The parameters of laglab's calls. Each describes itself, and reads and checks its argument.
#pragma once

#include "sim/script/api.hpp"
#include "sim/script/values.hpp"

namespace laglab::sim {

template <class Value>
struct Parameter {
    ApiParameter about;
    std::function<Value(const Call&, int argument)> read; // Throws BadCall.

    [[nodiscard]] Parameter named(std::string_view name, std::string_view help = {}) const {
        Parameter renamed = *this;
        renamed.about.name = name;
        renamed.about.help = help;
        return renamed;
    }

    // Makes it optional.
    template <class Fallback = std::optional<Value>>
    [[nodiscard]] Parameter<Fallback> or_else(Fallback fallback = {}) const {
        ApiParameter optional = about;
        optional.is_optional = true;
        return {optional, [given = read, fallback](const Call& call, int argument) {
                    return call.has(argument) ? Fallback(given(call, argument)) : fallback;
                }};
    }
};

// `what` is for an error: "expected WHAT, but got nil".
inline Parameter<float> float_parameter(std::string_view name, std::string_view what,
                                        float min = -FLT_MAX, float max = FLT_MAX) {
    return {{name, "number"},
            [=](const Call& call, int at) { return call.finite_float(at, what, min, max); }};
}

inline Parameter<bool> flag_parameter(std::string_view name, std::string_view help) {
    return {{.name = name, .type = "boolean", .help = help}, [](const Call& call, int at) {
                call.expect(lua_isboolean(call.thread, at), at, "true or false");
                return lua_toboolean(call.thread, at) != 0;
            }};
}

// The name of something in one of the tables of `Definitions`.
template <class Id, class Definition>
Parameter<Id> name_parameter(std::string_view noun, NameKind kind,
                             Table<Id, Definition> Definitions::* table) {
    const std::string what =
        (noun.find_first_of("aeiou") == 0 ? "an " : "a ") + std::string(noun) + "'s name in quotes";
    return {{noun, "string", kind}, [=](const Call& call, int at) {
                return call.id_in(call.definitions.*table, at, noun, what);
            }};
}

// The words are in the order of the enum.
template <class Enum>
Parameter<Enum> word_parameter(std::string_view name, std::string_view type, const Words& words) {
    return {{.name = name, .type = type, .words = words}, [name, words](const Call& call, int at) {
                return static_cast<Enum>(call.choice(at, name, words));
            }};
}

// A key of a table of options, and the member that it sets.
template <class Options>
struct CallOption {
    template <class Value, class Member>
    CallOption(const Parameter<Value>& key, Member Options::* member)
        : about(key.about), set([read = key.read, member](const Call& call, int at, Options& to) {
              to.*member = read(call, at);
          }) {}

    ApiParameter about;
    std::function<void(const Call&, int, Options&)> set;
};

template <class Options>
Parameter<Options> options_parameter(std::string_view type, std::vector<CallOption<Options>> keys) {
    ApiParameter about{.name = "options", .type = type, .is_optional = true};
    about.options = mapped(keys, &CallOption<Options>::about);
    const Words names = names_in(about.options);
    return {about, [keys, names](const Call& call, int table) {
                Options options;
                for_each_option(call, table, names,
                                [&](std::size_t key, int at) { keys[key].set(call, at, options); });
                return options;
            }};
}

// For options that move up if the argument before them is left out.
template <class Options>
Parameter<Options> after_optional(const Parameter<Options>& options) {
    return {options.about, [read = options.read](const Call& call, int at) {
                return read(call, lua_istable(call.thread, at - 1) ? at - 1 : at);
            }};
}

// Those that several calls have.
struct Parameters {
    Parameter<TagId> tag{{"tag", "string", NameKind::tag}, &Call::tag};
    Parameter<AttributeId> attribute{{"attribute", "string", NameKind::attribute},
                                     &Call::attribute};
    Parameter<EffectId> effect = name_parameter("effect", NameKind::effect, &Definitions::effects);
    Parameter<PropertyId> property =
        name_parameter("property", NameKind::property, &Definitions::properties).named("name");
    Parameter<ActorId> actor{{"actor", "Actor", NameKind::none, true}, &Call::actor};
    Parameter<Target> place{{"place", "Place"}, read_place};
    Parameter<Duration> seconds{{"seconds", "number"}, &Call::seconds};
    Parameter<float> rate =
        float_parameter("rate", "a play rate from 0.01 to 100", play_rate_min, play_rate_max);
};

} // namespace laglab::sim
