// Gathers what the page shows. `page/model.js` describes the shape of it.
#include "sim/report/html.hpp"

#include "embedded/report.hpp"
#include "sim/base/text/json.hpp"
#include "sim/base/text/words.hpp"
#include "sim/checks/lead_up.hpp"
#include "sim/model/event_table.hpp"
#include "sim/model/fix_info.hpp"
#include "sim/report/narration.hpp"
#include "sim/report/packets.hpp"
#include "sim/report/text.hpp"

#include <fmt/format.h>

namespace laglab::sim {
namespace {

using PageJson = nlohmann::json;

constexpr int page_format_version = 1;

// The page's rows and filters, in the order of its `topics`.
int topic_of(const Event& event) {
    switch (group_of(event.kind)) {
    case EventGroup::ability:
    case EventGroup::key: return 0;
    case EventGroup::state: return 1;
    case EventGroup::display: return 2;
    case EventGroup::traffic: return 4;
    default: return 3;
    }
}

bool is_bad(const Event& event) {
    using enum EventKind;
    return event.cause == Cause::rejection || event.kind == ability_rejected ||
           event.kind == marker_dropped || event.kind == position_corrected ||
           (event.kind == ability_refused && event.machine == MachineId::server);
}

class PageData {
public:
    explicit PageData(const Scenario& scenario) : scenario_(scenario) {}

    void on_event(const Event& event) {
        follow_key(event);
        if (event.kind == EventKind::attribute_changed ||
            event.kind == EventKind::position_changed) {
            plot(event);
        }
        if (is_noteworthy(event)) {
            events_.push_back({event.time.count(), index_of(event.machine), topic_of(event),
                               text(narrate(scenario_, event)), key_at(event.key, event.time),
                               is_bad(event) ? 1 : 0});
        }
    }

    PageJson finish(const Result& result, std::span<const Event> events) {
        PageJson data{{"version", page_format_version},
                      {"name", scenario_.name},
                      {"file", scenario_.file()},
                      {"seed", result.is_of_logs ? "" : std::to_string(result.seed)},
                      {"digest", fmt::format("{:016x}", result.digest)},
                      {"verdict", heading_of(result.outcome())},
                      {"end", result.metrics.simulated.count()},
                      {"figures", figure_cells(scenario_, result.figures)},
                      {"notes", notes(result)},
                      {"series", series()},
                      {"machines", scenario_.machine_names()},
                      {"packets", PageJson::array()}};
        for (const PacketSummary& packet : packets_in(scenario_, events)) {
            data["packets"].push_back(
                {packet.sent.count(),
                 packet.is_lost ? -1 : packet.received.value_or(Time{-2}).count(),
                 index_of(packet.from), index_of(packet.to), text(packet.contents),
                 key_at(packet.key, packet.sent), packet.has_resend ? 1 : 0,
                 packet.is_routine ? 1 : 0});
        }
        data["events"] = std::move(events_);
        data["keys"] = std::move(keys_);
        data["texts"] = std::move(texts_);
        return data;
    }

private:
    // By actor, whether it is a position, and attribute or axis.
    using Quantity = std::tuple<ActorId, bool, std::uint16_t>;
    struct Plot {
        bool has_changed = false;
        std::map<MachineId, std::vector<std::pair<std::int64_t, float>>> lines{};
    };

    std::size_t text(const std::string& sentence) {
        const auto [entry, is_new] = text_positions_.try_emplace(sentence, texts_.size());
        if (is_new) {
            texts_.push_back(sentence);
        }
        return entry->second;
    }

    // The position of the latest key of that number, or -1.
    [[nodiscard]] std::int64_t key_at(PredictionKey key, Time time) const {
        const auto later = key_positions_.upper_bound({key.issuer, key.number, time});
        if (later == key_positions_.begin()) {
            return -1;
        }
        const auto& [name, position] = *std::prev(later);
        return std::get<0>(name) == key.issuer && std::get<1>(name) == key.number ? position : -1;
    }

    void follow_key(const Event& event) {
        using enum EventKind;
        if (event.kind == key_opened) {
            key_positions_[{event.key.issuer, event.key.number, event.time}] = std::ssize(keys_);
            keys_.push_back({{"machine", index_of(event.machine)},
                             {"number", event.key.number},
                             {"ability", ""},
                             {"opened", event.time.count()},
                             {"verdict", -1},
                             {"settled", -1},
                             {"outcome", "pending"}});
        }
        const std::int64_t position =
            group_of(event.kind) <= EventGroup::key ? key_at(event.key, event.time) : -1;
        if (position < 0) {
            return;
        }
        PageJson& key = keys_[static_cast<std::size_t>(position)];
        if (event.kind == ability_activated) {
            key["ability"] = scenario_.definitions.abilities[field::ability(event)].name;
        } else if (event.kind == ability_confirmed || event.kind == ability_rejected) {
            key["verdict"] = event.time.count();
        } else if (event.kind == key_caught_up || event.kind == key_rejected ||
                   event.kind == key_swept) {
            key["settled"] = event.time.count();
            key["outcome"] = event.kind == key_swept ? "stale" : "caught up";
        }
        if (event.kind == ability_rejected || event.kind == key_rejected) {
            key["outcome"] = "rejected";
        }
    }

    // Only a frame's last value is seen.
    void plot(const Event& event) {
        Plot& plot =
            plots_[{event.actor, event.kind == EventKind::position_changed, event.subject}];
        plot.has_changed |= event.cause != Cause::initial;
        auto& points = plot.lines[event.machine];
        const std::int64_t time = event.cause == Cause::initial ? -1 : event.time.count();
        if (points.empty() && time >= 0) {
            points.emplace_back(-1, 0);
        }
        if (!points.empty() && points.back().first == time) {
            points.pop_back();
        }
        points.emplace_back(time, event.value);
    }

    [[nodiscard]] PageJson series() const {
        const Definitions& definitions = scenario_.definitions;
        PageJson all = PageJson::array();
        for (const auto& [quantity, plot] : plots_) {
            const auto [actor_id, is_position, id] = quantity;
            if (!plot.has_changed ||
                (!is_position && definitions.attributes[AttributeId{id}].meta)) {
                continue;
            }
            const ActorDefinition& actor = definitions.actors[actor_id];
            const std::string name =
                is_position ? fmt::format("position {}", word_for(scenario_, FieldType::axis, id))
                            : definitions.attributes[AttributeId{id}].name;
            PageJson& one = all.emplace_back(
                PageJson{{"name", actor.name + ": " + name}, {"owner", index_of(actor.owner)}});
            for (const auto& [machine, points] : plot.lines) {
                one["lines"].push_back({{"machine", index_of(machine)}, {"points", points}});
            }
        }
        return all;
    }

    [[nodiscard]] PageJson notes(const Result& result) const {
        PageJson all = PageJson::array();
        const auto add = [&](std::string_view level, std::string_view title,
                             const std::string& message, std::string_view cure, SourceLine line,
                             const ProblemContext& context, PredictionKey key) {
            all.push_back({{"level", level},
                           {"title", title},
                           {"text", message},
                           {"cure", cure},
                           {"place", scenario_.text_of(line)},
                           {"time", context.time.count()},
                           {"machine", index_of(context.view)},
                           {"key", key_at(key, context.time)}});
        };
        const auto add_without_time = [&](std::string_view level, std::string_view title,
                                          const std::string& message, std::string_view cure) {
            add(level, title, message, cure, {}, {.time = Time{-1}}, {});
        };
        for (const std::string& regression : result.regressions) {
            add_without_time("error", "regression", regression, "");
        }
        for (const Failure& failure : result.failures) {
            add("error", failure.subject,
                fmt::format("expected {}, observed {}", failure.expected, failure.observed), "",
                failure.place.source_line(), failure.context, {});
        }
        for (const bool fails_run : {true, false}) {
            for (const Finding& finding : result.findings) {
                const FindingKindInfo& kind = info_of(finding.kind);
                if (finding.fails_run() == fails_run) {
                    add(finding.is_expected ? "expected" : name_of(kind.severity),
                        finding.count > 1 ? fmt::format("{}, {} times", kind.name, finding.count)
                                          : std::string(kind.name),
                        finding.message,
                        std::string(finding.cure) +
                            (finding.fix ? "; or " + advice_for(*finding.fix) : ""),
                        finding.line, finding.context, finding.key);
                }
            }
        }
        for (const Gap& gap : result.gaps) {
            add_without_time("inconclusive", gap.place, gap.missing, gap.remedy);
        }
        for (const Gap& gap : result.notes) {
            add_without_time("remark", gap.place, gap.missing + "; " + gap.remedy, "");
        }
        for (const auto& [check, reason] : result.skipped) {
            add_without_time("skipped", check, reason, "");
        }
        return all;
    }

    const Scenario& scenario_;
    PageJson events_ = PageJson::array();
    PageJson keys_ = PageJson::array();
    std::vector<std::string> texts_;
    std::map<std::string, std::size_t> text_positions_;
    std::map<std::tuple<MachineId, std::uint16_t, Time>, std::int64_t> key_positions_;
    std::map<Quantity, Plot> plots_;
};

} // namespace

std::string html_report(const Scenario& scenario, const Result& result,
                        std::span<const Event> events) {
    PageData data(scenario);
    for (const Event& event : events) {
        data.on_event(event);
    }
    const std::string json = json_text(data.finish(result, events));
    // With no '<' left in it, nothing in a user's text can end the element that holds it.
    return replaced(embedded::report::report_html, "RUN_DATA", replaced(json, "<", "\\u003c"));
}

} // namespace laglab::sim
