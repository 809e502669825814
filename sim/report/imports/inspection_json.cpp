#include "sim/base/text/units.hpp"
#include "sim/report/imports/inspection.hpp"
#include "sim/report/json_parts.hpp"
#include "sim/unreal/config/simulated_link.hpp"

namespace laglab::sim {
namespace {

Json listed(const AttributeTable& table) {
    const Json rows = json_list(table.rows, [](const AttributeRow& row) {
        return Json{{"set", row.set},
                    {"attribute", row.attribute},
                    {"base", as_written(row.base)},
                    {"min", or_null(row.min, as_written)},
                    {"max", or_null(row.max, as_written)}};
    });
    return {{"kind", "attributes"}, {"rows", rows}};
}

Json listed(const CurveTable& table) {
    const auto key = [](auto at) { return Json{as_written(at.first), as_written(at.second)}; };
    const Json rows = json_list(table.rows, [&](const CurveRow& row) {
        return Json{{"name", row.curve.name}, {"keys", json_list(row.curve.points, key)}};
    });
    return {{"kind", "curves"}, {"rows", rows}};
}

Json listed(const TagList& list) {
    const auto tag = [](const ListedTag& one) {
        return Json{{"name", one.name}, {"comment", one.comment}};
    };
    const auto redirect = [](const TagRedirect& one) {
        return Json{{"from", one.from}, {"to", one.to}};
    };
    return {{"kind", "tags"},
            {"entries", list.entry_count},
            {"with_parents", list.count_with_parents},
            {"tags", json_list(list.tags, tag)},
            {"redirects", json_list(list.redirects, redirect)}};
}

Json simulation_json(const PacketSimulation& simulation) {
    Json json{{"profile", simulation.profile.empty() ? Json() : Json(simulation.profile)}};
    for (const PacketSetting& setting : packet_settings) {
        json[std::string(setting.key)] = simulation.*setting.value;
    }
    ImportWarnings ignored;
    const net::DirectionSettings way = simulated_link(simulation, Ends::both, ignored).up;
    json["each_way"] = {{"delay_seconds", to_seconds(way.delay)},
                        {"jitter_seconds", to_seconds(way.jitter)},
                        {"loss", way.loss},
                        {"duplicate", way.duplicate},
                        {"reorder", way.reorder}};
    return json;
}

Json listed(const EngineSettings& settings) {
    Json server_rate;
    Json rules = Json::object();
    for (const ProjectSwitch& setting : settings.switches) {
        rules[std::string(setting.rule)] = setting.value;
        if (setting.rule == "server_rate") {
            server_rate = setting.number;
        }
    }
    return {{"kind", "engine"},
            {"server_rate", server_rate},
            {"rules", rules},
            {"at_start", or_null(settings.at_start, simulation_json)},
            {"profiles", json_list(settings.profiles, simulation_json)}};
}

Json listed(const PingLog& log) {
    Json json{{"kind", "ping"},
              {"runs", log.run_count},
              {"sent", log.round_trips.size()},
              {"received", log.replies().size()},
              {"duplicates", log.duplicate_count},
              {"interval_seconds", to_seconds(log.interval)}};
    if (const std::optional<RoundTripFigures> figures = round_trip_figures(log)) {
        json["rtt_seconds"] = {{"min", to_seconds(figures->min)},
                               {"mean", to_seconds(figures->mean)},
                               {"median", to_seconds(figures->median)},
                               {"max", to_seconds(figures->max)}};
    }
    json["round_trips_seconds"] =
        json_list(log.round_trips, [](auto time) { return or_null(time, to_seconds); });
    return json;
}

Json listed(const DeliveryTrace& trace) {
    return {{"kind", "deliveries"},
            {"slots", trace.times.size()},
            {"first_seconds", to_seconds(trace.times.front())},
            {"last_seconds", to_seconds(trace.times.back())},
            {"bits_per_second", mean_bits_per_second(trace)},
            {"longest_gap_seconds", to_seconds(longest_gap(trace))}};
}

} // namespace

std::string inspection_json(const Inspection& inspection) {
    const DataFile& file = inspection.file;
    Json json{{"version", 1},
              {"file", inspection.path},
              {"syntax", file.syntax},
              {"encoding", inspection.encoding}};
    json.update(std::visit([](const auto& contents) { return listed(contents); }, file.contents));
    json["warnings"] = json_list(file.warnings, [](const ImportWarning& warning) {
        return Json{{"line", warning.place.line}, {"message", warning.message}};
    });
    return json_text(json) + '\n';
}

} // namespace laglab::sim
