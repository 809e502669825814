// Makes a Lua call from a C++ function and its parameters.
#pragma once

#include "sim/script/parameters.hpp"

#include <tuple>

namespace laglab::sim {

class ApiBuilder {
public:
    std::vector<ApiCall> calls;
    ApiSection section{}; // Of the calls that are added next.

    // `body` may be a member function. It takes what it works on, and then each parameter's value.
    // The first of these decides which scripts may call it, and its return type gives the result's.
    template <class Body, class... Values>
    ApiCall& add(const char* name, Body body, std::string_view help,
                 const Parameter<Values>&... parameters) {
        const auto run = [body, ... read = parameters.read](Call& call) {
            // Braces evaluate from left to right.
            [[maybe_unused]] auto next = [position = 0]() mutable { return ++position; };
            std::tuple<Values...> values{read(call, next())...};
            return std::apply(
                [&](Values&... value) {
                    return std::invoke(body, context_for<Body, Values...>(call),
                                       std::move(value)...);
                },
                values);
        };
        using Returned = std::invoke_result_t<decltype(run), Call&>;
        ApiCall& entry = calls.emplace_back(
            ApiCall{{name, {}, sizeof...(Values)}, section, help, {parameters.about...}});
        if constexpr (std::is_void_v<Returned>) {
            entry.body = [run](Call& call) {
                run(call);
                return 0;
            };
        } else {
            entry.body = [run](Call& call) {
                push_value(call, run(call));
                return 1;
            };
            entry.results = {lua_type_name<Returned>()};
        }
        return entry;
    }

private:
    template <class Body, class... Values>
    static auto& context_for(const Call& call) {
        if constexpr (std::is_invocable_v<Body, const Call&, Values...>) {
            return call;
        } else if constexpr (std::is_invocable_v<Body, const World&, Values...>) {
            return call.world();
        } else if constexpr (std::is_invocable_v<Body, const EffectContext&, Values...>) {
            return call.effect_context();
        } else if constexpr (std::is_invocable_v<Body, const Ability&, Values...>) {
            return call.ability();
        } else if constexpr (std::is_invocable_v<Body, Execution&, Values...>) {
            return call.execute();
        } else if constexpr (std::is_invocable_v<Body, Actions&, Values...>) {
            return call.actions();
        } else {
            return call.act();
        }
    }
};

void add_actions(ApiBuilder& api, const Parameters& arg);
void add_effects(ApiBuilder& api, const Parameters& arg);
void add_montages(ApiBuilder& api, const Parameters& arg);
void add_questions(ApiBuilder& api, const Parameters& arg);
void add_structure(ApiBuilder& api, const Parameters& arg);
void add_tasks(ApiBuilder& api, const Parameters& arg);

} // namespace laglab::sim
