#include "sim/report/json.hpp"

#include "sim/base/text/units.hpp"
#include "sim/report/gaps_json.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace laglab::sim {
namespace {

using Json = nlohmann::ordered_json;

Json to_json(const Failure& failure) {
    Json json;
    json["file"] = failure.place.source->name;
    json["line"] = failure.place.line;
    json["message"] = failure.sentence();
    json["expected"] = failure.expected;
    json["observed"] = failure.observed;
    return json;
}

Json to_json(const Scenario& scenario, const Finding& finding) {
    Json json;
    json["kind"] = info_of(finding.kind).name;
    json["severity"] = name_of(info_of(finding.kind).severity);
    json["view"] = scenario.name_of(finding.context.view);
    if (finding.context.actor) {
        json["actor"] = scenario.definitions.actors[*finding.context.actor].name;
    }
    json["seconds"] = to_seconds(finding.context.time);
    if (finding.line.line != 0) {
        json["file"] = scenario.sources.at(finding.line.file)->name;
        json["line"] = finding.line.line;
    }
    if (finding.key && finding.key.issuer != MachineId::server) {
        json["key"] = finding.key.number;
    }
    json["count"] = finding.count;
    json["expected"] = finding.is_expected;
    json["message"] = finding.message;
    json["cure"] = info_of(finding.kind).cure;
    if (finding.fix) {
        json["fix"] = fix_names.at(index_of(*finding.fix));
    }
    return json;
}

Json to_json(const Scenario& scenario, const LinkFigures& link) {
    const bool is_up = link.to == MachineId::server;
    Json json;
    json["player"] = scenario.name_of(is_up ? link.from : link.to);
    json["direction"] = is_up ? "up" : "down";
    json["packets"] = link.packets;
    json["lost"] = link.lost;
    json["duplicated"] = link.duplicated;
    json["configured"]["delay_seconds"] = link.configured_delay.mean();
    json["configured"]["loss"] = link.configured_loss.mean();
    Json& observed = json["observed"];
    observed["delay_seconds"] = link.observed_delay.mean();
    observed["loss"] = link.observed_loss();
    observed["delay_max_seconds"] = link.observed_delay.max;
    observed["to_frame_seconds"] = link.time_to_frame.mean();
    return json;
}

Json to_json(const Scenario& scenario, const FigureSubject& subject, const FigureRow& row) {
    Json json;
    json["player"] = scenario.definitions.actors[subject.first].name;
    if (subject.second) {
        json["ability"] = scenario.definitions.abilities[*subject.second].name;
    }
    for (std::size_t kind = 0; kind < row.size(); ++kind) {
        const Samples& samples = row.at(kind);
        if (samples.count > 0) {
            json[std::string(figure_kinds.at(kind).name)] = figure_kinds.at(kind).has_samples
                                                                ? Json{{"count", samples.count},
                                                                       {"mean", samples.mean()},
                                                                       {"min", samples.min},
                                                                       {"max", samples.max}}
                                                                : Json(samples.sum);
        }
    }
    return json;
}

void add_traffic(Json& metrics, const Scenario& scenario, const Traffic& traffic) {
    metrics["packets"] = traffic.packets;
    metrics["bytes"] = traffic.bytes;
    for (std::size_t kind = 0; kind < traffic.bytes_by_kind.size(); ++kind) {
        metrics["bytes_by_kind"][std::string(net::message_kind_names.at(kind))] =
            traffic.bytes_by_kind.at(kind);
    }
    metrics["bytes_by_kind"]["overhead"] = traffic.overhead_bytes();
    metrics["bytes_resent"] = traffic.bytes_resent;
    metrics["late_packets"] = traffic.late_packets;
    metrics["lateness_max_seconds"] = to_seconds(traffic.lateness_max);
    metrics["links"] = Json::array();
    for (const LinkFigures& link : traffic.links) {
        metrics["links"].push_back(to_json(scenario, link));
    }
}

void add_result(Json& json, const Scenario& scenario, const Result& result) {
    json["digest"] = fmt::format("{:016x}", result.digest);
    json["failures"] = Json::array();
    for (const Failure& failure : result.failures) {
        json["failures"].push_back(to_json(failure));
    }
    json["findings"] = Json::array();
    for (const Finding& finding : result.findings) {
        json["findings"].push_back(to_json(scenario, finding));
    }
    json["figures"] = Json::array();
    for (const auto& [subject, row] : result.figures) {
        json["figures"].push_back(to_json(scenario, subject, row));
    }
    json["gaps"] = gaps_json(result.gaps);
    json["notes"] = gaps_json(result.notes);
    json["regressions"] = result.regressions;
    if (result.is_of_logs) {
        json.erase("seed");
        json["skipped"] = Json::array();
        for (const auto& [check, reason] : result.skipped) {
            json["skipped"].push_back({{"check", check}, {"reason", reason}});
        }
    }
    Json& metrics = json["metrics"];
    metrics["simulated_seconds"] = to_seconds(result.metrics.simulated);
    metrics["wall_seconds"] = to_seconds(result.metrics.wall);
    add_traffic(metrics, scenario, result.metrics.traffic);
}

const char* verdict_on_all(std::span<const FileOutcome> outcomes) {
    Outcome worst = Outcome::pass;
    for (const FileOutcome& outcome : outcomes) {
        if (outcome.error) {
            return "error";
        }
        worst = std::max(worst, outcome.outcome());
    }
    return name_of(worst);
}

} // namespace

std::string json_report(std::span<const FileOutcome> outcomes) {
    Json report;
    report["version"] = json_report_version;
    report["passed"] = std::ranges::all_of(outcomes, &FileOutcome::passed);
    report["verdict"] = verdict_on_all(outcomes);
    report["scenarios"] = Json::array();
    report["errors"] = Json::array();
    for (const FileOutcome& outcome : outcomes) {
        Json json;
        if (outcome.error) {
            json["file"] = outcome.file;
            json["message"] = *outcome.error;
            report["errors"].push_back(std::move(json));
            continue;
        }
        json["name"] = outcome.scenario->name;
        json["file"] = outcome.file;
        json["seed"] = outcome.scenario->seed;
        json["passed"] = outcome.passed();
        json["verdict"] = name_of(outcome.outcome());
        if (outcome.result) {
            add_result(json, *outcome.scenario, *outcome.result);
        }
        json["warnings"] = outcome.scenario->warnings;
        report["scenarios"].push_back(std::move(json));
    }
    // A file's name need not be UTF-8.
    return report.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace laglab::sim
