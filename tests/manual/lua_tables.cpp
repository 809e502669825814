// The tables of scripting.md.
#include "sim/script/api.hpp"
#include "tests/manual/generated.hpp"

#include <fmt/format.h>

namespace laglab::test {
namespace {

// "send_event(tag [, actor [, magnitude]])".
std::string signature_of(const sim::ApiCall& call) {
    std::string text;
    std::string closing;
    for (const sim::ApiParameter& parameter : call.parameters) {
        if (parameter.is_optional) {
            text += fmt::format("{}{}", text.empty() ? "[" : " [, ", parameter.name);
            (call.overload.empty() ? closing : text) += "]";
        } else {
            text += fmt::format("{}{}", text.empty() ? "" : ", ", parameter.name);
        }
    }
    return fmt::format("`{}({}{})`", call.name, text, closing);
}

std::string call_table(sim::ApiSection section, std::vector<std::string> heading) {
    std::vector<std::vector<std::string>> rows{std::move(heading)};
    for (const sim::ApiCall& call : sim::api_calls()) {
        std::string help(call.help);
        for (const sim::ApiParameter& parameter : call.parameters) {
            help += parameter.options.empty() ? "" : " Its options:";
            for (const sim::ApiParameter& option : parameter.options) {
                help += fmt::format("<br>`{}`: {}", option.name, option.help);
            }
        }
        if (call.section == section) {
            rows.push_back({signature_of(call), help});
        }
    }
    return markdown_table(rows);
}

const Generated lua_tables([] {
    using enum sim::ApiSection;
    return Regions{
        {"calls", call_table(action, {"call", "what it does"})},
        {"server's calls", call_table(server_action, {"call", "what it does"})},
        {"questions", call_table(question, {"question", "answer, as this machine sees it"})},
        {"local tasks", call_table(local_task, {"task", "result"})},
        {"networked tasks", call_table(networked_task, {"task", "result"})},
        {"effects' calls", call_table(in_effect, {"call", "what it does"})}};
});

} // namespace
} // namespace laglab::test
