// The manual's tables of a scenario's keys. Each region is called "keys of " and its record's name.
#include "sim/load/section_table.hpp"
#include "tests/manual/generated.hpp"

#include <set>

namespace laglab::test {
namespace {

using sim::Form;
using sim::Shape;

std::string in_code(std::string_view text) {
    return text.empty() ? "" : "`" + std::string(text) + "`";
}

std::string values_of(const Shape& shape) {
    std::vector<std::string> forms;
    if (!shape.name.empty()) {
        forms.emplace_back(shape.name);
    }
    if (shape.max > 0) {
        forms.push_back(shape.max > UINT16_MAX
                            ? "whole number"
                            : std::to_string(shape.min) + " to " + sim::with_commas(shape.max));
    }
    if (shape.other != nullptr) {
        forms.push_back(values_of(*shape.other));
    }
    // A long list that has a name has a table of its own.
    if (const sim::Words words = shape.all_words(); shape.name.empty() || words.size() == 1) {
        std::ranges::transform(words, std::back_inserter(forms), in_code);
    }
    if (shape.items != nullptr) {
        forms.push_back("list: " + values_of(*shape.items));
    }
    if ((shape.record != nullptr || shape.values != nullptr) &&
        std::ranges::count(forms, "mapping") == 0) {
        forms.emplace_back("mapping");
    }
    return sim::join({forms.begin(), forms.end()});
}

void collect_forms(const Shape* shape, std::map<std::string_view, const Form*>& forms) {
    if (shape == nullptr) {
        return;
    }
    if (const Form* form = shape->record) {
        if (forms.emplace(form->what, form).first->second != form) {
            throw std::logic_error("two records are called " + std::string(form->what));
        }
        for (const sim::Key& key : form->keys) {
            collect_forms(&key.shape, forms);
        }
    }
    for (const Shape* part : {shape->items, shape->values, shape->other}) {
        collect_forms(part, forms);
    }
}

// `shown` has keys that another table shows already.
std::string table_of_keys(const Form& form, const Form* shown) {
    std::vector<std::vector<std::string>> rows{
        {"key", "value", "default", "more keys", "meaning", "in Unreal"}};
    const sim::yaml::Node defaults = form.defaults != nullptr ? form.defaults() : sim::yaml::Node{};
    for (const sim::Key& key : form.keys) {
        if (shown != nullptr && shown->find(key.name) != nullptr) {
            continue;
        }
        const sim::yaml::Node* usual = defaults.find(key.name);
        std::string more;
        for (const std::string_view word : key.keys_taken()) {
            more += (more.empty() ? "" : ", ") + in_code(word);
        }
        rows.push_back({in_code(key.name), values_of(key.shape),
                        key.is_required ? "required" : in_code(usual != nullptr ? usual->text : ""),
                        more, std::string(key.help), in_code(key.unreal)});
    }
    for (std::size_t column = rows.front().size(); column-- > 0;) {
        if (std::all_of(rows.begin() + 1, rows.end(),
                        [&](const auto& cells) { return cells[column].empty(); })) {
            for (std::vector<std::string>& cells : rows) {
                cells.erase(cells.begin() + static_cast<std::ptrdiff_t>(column));
            }
        }
    }
    return markdown_table(rows);
}

Regions make_scenario_tables() {
    const std::set<std::string_view> told_in_prose{
        "a bound on a figure", "a count",          "an NPC", "an expected finding",
        "an include",          "an initial value", "spikes"};
    std::map<std::string_view, const Form*> forms;
    collect_forms(&sim::scenario_shape, forms);
    Regions regions;
    for (const auto& [what, form] : forms) {
        if (!told_in_prose.contains(what)) {
            regions["keys of " + std::string(what)] = table_of_keys(
                *form, what == "a link" ? forms.at("one direction of a link") : nullptr);
        }
    }
    return regions;
}

const Generated scenario_tables(make_scenario_tables);

} // namespace
} // namespace laglab::test
