#include "sim/loading/scripts.hpp"

#include "sim/loading/files.hpp"
#include "sim/loading/sections.hpp"
#include "sim/lua/api.hpp"
#include "sim/lua/literals.hpp"
#include "sim/scenario/names.hpp"

#include <algorithm>

namespace laglab::sim {
namespace {

void resolve_literal(Loader& loader, const Script& script, const LuaLiteral& literal) {
    const yaml::Node node{.kind = yaml::Node::Kind::scalar,
                          .place = place_in(script, literal.offset),
                          .text = literal.text};
    switch (name_taken_by(literal.callee)) {
    case NameKind::tag: loader.tag(node); break;
    case NameKind::attribute: std::ignore = loader.attribute(node); break;
    case NameKind::effect: std::ignore = loader.effect(node); break;
    case NameKind::montage: std::ignore = loader.montage(node); break;
    case NameKind::ability: std::ignore = loader.ability(node); break;
    case NameKind::none:
        // It may reach a call through a variable, and every machine needs the same id for it.
        if (loader.scripts_compute_tags && is_tag_name(literal.text)) {
            loader.tag(node);
        }
        break;
    }
}

} // namespace

Script read_script(const yaml::Node& node) {
    return {yaml::read_text(node), node.text_start, node.last_line};
}

Script read_script_file(Scenario& scenario, const yaml::Node& node) {
    const std::string path = path_beside(node.place, yaml::read_name(node));
    std::string text = read_file(path, &node.place);
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
        node.fail(quote(path) + " is saved as UTF-16; save it as UTF-8");
    }
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    text.erase(0, text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    // A checkout's line endings must not make its definitions differ from another's.
    if (text.find('\n') == std::string::npos) {
        std::ranges::replace(text, '\r', '\n');
    }
    std::erase(text, '\r');
    return {std::move(text), {&scenario.add_source(path, true), 1, 1}, UINT32_MAX};
}

void resolve_script_names(Loader& loader) {
    std::vector<std::pair<const Script*, LuaLiterals>> scanned;
    for (const AbilityScript& ability : loader.scenario.scripts) {
        scanned.emplace_back(&ability.script, scan_literals(ability.script.text));
        loader.scripts_compute_tags |=
            std::ranges::any_of(scanned.back().second.used_otherwise, [](const std::string& name) {
                return name_taken_by(name) == NameKind::tag;
            });
    }
    for (const auto& [script, found] : scanned) {
        for (const LuaLiteral& literal : found.literals) {
            resolve_literal(loader, *script, literal);
        }
    }
}

} // namespace laglab::sim
