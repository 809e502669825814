#include "sim/report/json.hpp"

#include "sim/text/units.hpp"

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
    json["message"] = fmt::format("{}: expected {}, observed {}", failure.subject, failure.expected,
                                  failure.observed);
    json["expected"] = failure.expected;
    json["observed"] = failure.observed;
    return json;
}

Json to_json(const Scenario& scenario, const Finding& finding) {
    Json json;
    json["kind"] = info_of(finding.kind).name;
    json["severity"] = name_of(info_of(finding.kind).severity);
    json["view"] = scenario.name_of(finding.scene.view);
    if (finding.scene.actor) {
        json["actor"] = scenario.definitions.actors[*finding.scene.actor].name;
    }
    json["seconds"] = to_seconds(finding.scene.time);
    if (finding.line.line != 0) {
        json["file"] = scenario.sources.at(finding.line.file)->name;
        json["line"] = finding.line.line;
    }
    json["count"] = finding.count;
    json["expected"] = finding.is_expected;
    json["message"] = finding.message;
    return json;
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
    Json& metrics = json["metrics"];
    metrics["simulated_seconds"] = to_seconds(result.metrics.simulated);
    metrics["wall_seconds"] = to_seconds(result.metrics.wall);
    metrics["packets"] = result.metrics.packets;
    metrics["bytes"] = result.metrics.bytes;
}

} // namespace

std::string json_report(std::span<const FileOutcome> outcomes) {
    Json report;
    report["version"] = json_report_version;
    report["passed"] = std::ranges::all_of(outcomes, &FileOutcome::passed);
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
