#include "sim/search/shards.hpp"

#include "sim/base/files/files.hpp"
#include "sim/base/text/json.hpp"
#include "sim/base/text/words.hpp"
#include "sim/load/sources/named_file.hpp"

#include <xxhash.h>

#include <tuple>

namespace laglab::sim {
namespace {

using Json = nlohmann::json;

constexpr std::size_t missing_shown_max = 10;

// Each type's `fields` lists them once, for writing and for reading. A record is a JSON array.
auto fields(Overrides& overrides) {
    return std::tie(overrides.seed, overrides.net, overrides.fixes, overrides.settings,
                    overrides.encoding);
}
auto fields(Variant& variant) {
    return std::tie(variant.file, variant.overrides);
}
auto fields(FileCache& file_cache) {
    return std::tie(file_cache.texts, file_cache.aliases);
}
auto fields(SweepPlan& plan) {
    return std::tie(plan.base, plan.vary, plan.seeds, plan.default_clocks);
}
auto fields(ExplorePlan& plan) {
    return std::tie(plan.base, plan.faults, plan.enumerated, plan.delay_max, plan.tries,
                    plan.input_shift_max, plan.shifts_phases, plan.mashes, plan.default_clocks);
}
auto fields(FigureName& name) {
    return std::tie(name.player, name.ability, name.kind);
}
auto fields(FigureSum& sum) {
    return std::tie(sum.count, sum.units, sum.millionths, sum.max);
}
auto fields(Gap& gap) {
    return std::tie(gap.place, gap.missing, gap.remedy);
}

auto fields(Tally& tally) {
    return std::tie(tally.runs, tally.passed, tally.repeated, tally.digest, tally.first_failed_seed,
                    tally.failures, tally.findings, tally.figures, tally.inconclusive, tally.gaps);
}
auto fields(Symptom& symptom) {
    return std::tie(symptom.sort, symptom.kind, symptom.place);
}
auto fields(Occurrences& seen) {
    return std::tie(seen.first.stage, seen.first.unit, seen.first.run, seen.runs);
}
auto fields(StageProgress& coverage) {
    return std::tie(coverage.tried, coverage.failed, coverage.total);
}
auto fields(Exploration& exploration) {
    return std::tie(exploration.stages, exploration.runs, exploration.repeated,
                    exploration.occurrences, exploration.idle_runs, exploration.waived);
}

template <class Value>
Json written(const Value& value) {
    if constexpr (std::is_arithmetic_v<Value> || std::is_enum_v<Value>) {
        return value;
    } else if constexpr (std::is_same_v<Value, std::string>) {
        return bytes_to_json<Json>(value);
    } else if constexpr (std::is_same_v<Value, Duration>) {
        return value.count();
    } else if constexpr (requires { value.has_value(); }) {
        return value ? written(*value) : Json();
    } else if constexpr (requires { value.second; }) {
        return Json::array({written(value.first), written(value.second)});
    } else if constexpr (std::ranges::range<Value>) {
        return mapped(value, [](const auto& item) { return written(item); });
    } else {
        Value copy = value;
        return std::apply([](const auto&... parts) { return Json::array({written(parts)...}); },
                          fields(copy));
    }
}

template <class Value>
void read_into(const Json& json, Value& value) {
    if constexpr (std::is_arithmetic_v<Value> || std::is_enum_v<Value>) {
        json.get_to(value);
    } else if constexpr (std::is_same_v<Value, std::string>) {
        value = bytes_from_json(json);
    } else if constexpr (std::is_same_v<Value, Duration>) {
        value = Duration{json.get<std::int64_t>()};
    } else if constexpr (requires { value.has_value(); }) {
        if (!json.is_null()) {
            read_into(json, value.emplace());
        }
    } else if constexpr (requires { typename Value::key_type; }) {
        for (const Json& item : json) {
            typename Value::key_type key{};
            read_into(item.at(0), key);
            read_into(item.at(1), value[key]);
        }
    } else if constexpr (std::ranges::range<Value>) {
        for (const Json& item : json) {
            read_into(item, value.emplace_back());
        }
    } else {
        // A new field goes at the end of its record, so an older shard may not have it.
        std::size_t index = 0;
        std::apply(
            [&](auto&... parts) {
                ((index < json.size() ? read_into(json.at(index++), parts) : void()), ...);
            },
            fields(value));
    }
}

template <class Value>
Value read_as(const Json& json) {
    Value value{};
    read_into(json, value);
    return value;
}

std::string checksum_of(const Json& shard) {
    const std::string text = shard.dump();
    return fmt::format("{:016x}", XXH3_64bits(text.data(), text.size()));
}

std::string shard_text(const char* command, Json plan, const FileCache& file_cache, Shard shard,
                       Json part) {
    Json file{{"laglab_shard", shard_format_version},
              {"laglab", LAGLAB_VERSION},
              {"command", command},
              {"options", std::move(plan)},
              {"files", written(used_parts_of(file_cache))},
              {"shard", shard.index + 1},
              {"shards", shard.count},
              {"part", std::move(part)}};
    file["checksum"] = checksum_of(file);
    return file.dump() + '\n';
}

Json read_shard(const std::string& path) {
    const std::string text = read_file(path, nullptr, std::size_t{1} << 30U);
    if (text.find("laglab_shard") == std::string::npos && !text.starts_with("{\"checksum\"")) {
        throw InputError(path + ": this is not a shard; '--shard I/N --out FILE' writes one");
    }
    Json shard;
    try {
        shard = parse_json(text);
        if (const auto version = shard.at("laglab_shard").get<std::uint64_t>();
            version > shard_format_version) {
            throw InputError(newer_format("it", std::to_string(version), shard_format_version));
        }
        const Json checksum = shard.at("checksum");
        shard.erase("checksum");
        if (checksum != checksum_of(shard)) {
            throw InputError("it has been changed since it was written; run that shard again");
        }
    } catch (const Json::exception& error) {
        throw InputError(fmt::format("{}: it is cut short or damaged, so run that shard again: {}",
                                     path, complaint_of(error)));
    } catch (const InputError& error) {
        throw InputError(path + ": " + error.what());
    }
    return shard;
}

void require_match(const Json& shard, const std::string& path, const Json& first,
                   const std::string& first_path) {
    for (const auto& [key, difference] :
         {std::pair("laglab", "were written by different versions of laglab"),
          {"laglab_shard", "were written by different versions of laglab"},
          {"command", "are of a sweep and of an exploration"},
          {"shards", "were given different numbers of shards"},
          {"options", "were given different options, or different paths to the scenario"},
          {"files", "ran different contents of the scenario's files"}}) {
        if (shard.at(key) != first.at(key)) {
            throw InputError(
                fmt::format("laglab merge: {} and {} {}", first_path, path, difference));
        }
    }
}

void require_all(const std::map<std::uint64_t, std::string>& seen, std::uint64_t count) {
    std::vector<std::string> missing;
    for (std::uint64_t number = 1; number <= count && missing.size() < missing_shown_max;
         ++number) {
        if (!seen.contains(number)) {
            missing.push_back(std::to_string(number));
        }
    }
    if (const std::uint64_t others = count - seen.size() - missing.size(); !missing.empty()) {
        if (others > 0) {
            missing.push_back(fmt::format("{} more", others));
        }
        throw InputError(fmt::format("laglab merge: of {} shards, {} {} missing", count,
                                     join({missing.begin(), missing.end()}, " and "),
                                     missing.size() == 1 ? "is" : "are"));
    }
}

template <class Plan>
Plan read_plan(const Json& shard) {
    Plan plan{.default_clocks = Clocks::aligned}; // Version 1 had no others, and does not say.
    read_into(shard.at("options"), plan);
    return plan;
}

std::variant<ParameterSweep, MergedExploration> start_merge(const Json& shard) {
    auto file_cache = read_as<FileCache>(shard.at("files"));
    file_cache.is_sealed = true;
    if (shard.at("command") == "sweep") {
        return ParameterSweep(read_plan<SweepPlan>(shard), std::move(file_cache));
    }
    return MergedExploration{
        std::make_unique<Explorer>(read_plan<ExplorePlan>(shard), std::move(file_cache))};
}

void add_part(ParameterSweep& sweep, const Json& part) {
    for (std::size_t index = 0; index < sweep.rows.size(); ++index) {
        sweep.rows[index].tally.add(read_as<Tally>(part.at(index)));
    }
}

void add_part(MergedExploration& merged, const Json& part) {
    merged.exploration.add(read_as<Exploration>(part));
}

} // namespace

std::string shard_text(const ParameterSweep& sweep, Shard shard) {
    return shard_text("sweep", written(sweep.plan), sweep.file_cache, shard,
                      written(mapped(sweep.rows, &SweepRow::tally)));
}

std::string shard_text(const Explorer& explorer, const Exploration& exploration, Shard shard) {
    return shard_text("explore", written(explorer.plan), explorer.scenario.file_cache, shard,
                      written(exploration));
}

std::variant<ParameterSweep, MergedExploration> merge_shards(std::span<const std::string> paths) {
    const Json first = read_shard(paths.front());
    std::variant<ParameterSweep, MergedExploration> whole = start_merge(first);
    std::map<std::uint64_t, std::string> seen;
    for (const std::string& path : paths) {
        const Json shard = seen.empty() ? first : read_shard(path);
        require_match(shard, path, first, paths.front());
        if (const auto [other, is_new] = seen.emplace(shard.at("shard").get<std::uint64_t>(), path);
            !is_new) {
            throw InputError(fmt::format("laglab merge: {} and {} are both shard {}", other->second,
                                         path, other->first));
        }
        std::visit([&](auto& search) { add_part(search, shard.at("part")); }, whole);
    }
    require_all(seen, first.at("shards").get<std::uint64_t>());
    return whole;
}

} // namespace laglab::sim
