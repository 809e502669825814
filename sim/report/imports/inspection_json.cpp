#include "sim/base/text/units.hpp"
#include "sim/load/recorded/network_figures.hpp"
#include "sim/report/imports/inspection.hpp"
#include "sim/unreal/config/simulated_link.hpp"

#include <nlohmann/json.hpp>

namespace laglab::sim {
namespace {

using Json = nlohmann::ordered_json;

Json short_number(std::optional<float> value) {
    return value ? Json(as_written(*value)) : Json();
}

Json listed(const AttributeTable& table) {
    Json rows = Json::array();
    for (const AttributeRow& row : table.rows) {
        rows.push_back({{"set", row.set},
                        {"attribute", row.attribute},
                        {"base", short_number(row.base)},
                        {"min", short_number(row.min)},
                        {"max", short_number(row.max)}});
    }
    return {{"kind", "attributes"}, {"rows", rows}};
}

Json listed(const CurveTable& table) {
    Json rows = Json::array();
    for (const CurveRow& row : table.rows) {
        Json keys = Json::array();
        for (const auto& [level, value] : row.curve.points) {
            keys.push_back(Json::array({short_number(level), short_number(value)}));
        }
        rows.push_back({{"name", row.curve.name}, {"keys", keys}});
    }
    return {{"kind", "curves"}, {"rows", rows}};
}

Json listed(const TagList& list) {
    Json json{{"kind", "tags"},
              {"entries", list.entry_count},
              {"with_parents", list.count_with_parents},
              {"tags", Json::array()},
              {"redirects", Json::array()}};
    for (const ListedTag& tag : list.tags) {
        json["tags"].push_back({{"name", tag.name}, {"comment", tag.comment}});
    }
    for (const TagRedirect& redirect : list.redirects) {
        json["redirects"].push_back({{"from", redirect.from}, {"to", redirect.to}});
    }
    return json;
}

Json listed(const PacketSimulation& simulation) {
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
    Json json{
        {"kind", "engine"},
        {"server_rate", settings.server_rate ? Json(settings.server_rate->per_second) : Json()},
        {"at_start", settings.at_start ? listed(*settings.at_start) : Json()},
        {"profiles", Json::array()}};
    for (const PacketSimulation& profile : settings.profiles) {
        json["profiles"].push_back(listed(profile));
    }
    return json;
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
    Json& round_trips = json["round_trips_seconds"];
    for (const std::optional<Duration>& round_trip : log.round_trips) {
        round_trips.push_back(round_trip ? Json(to_seconds(*round_trip)) : Json());
    }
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
    Json& warnings = json["warnings"] = Json::array();
    for (const ImportWarning& warning : file.warnings) {
        warnings.push_back({{"line", warning.place.line}, {"message", warning.message}});
    }
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace laglab::sim
