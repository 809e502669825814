#include "sim/search/shards.hpp"

#include "sim/base/files/files.hpp"
#include "sim/base/text/json_bytes.hpp"
#include "sim/base/text/json_input.hpp"
#include "sim/base/text/words.hpp"
#include "sim/load/sources/named_file.hpp"

#include <xxhash.h>

namespace laglab::sim {
namespace {

using Json = nlohmann::json;

constexpr std::size_t missing_shown_max = 10;

// Each type's `fields` lists them once, for the Writer and the Reader. A record is an array.
template <class Io>
void fields(Io& io, Overrides& overrides) {
    io(overrides.seed, overrides.net, overrides.fixes, overrides.settings, overrides.encoding);
}
template <class Io>
void fields(Io& io, Variant& variant) {
    io(variant.file, variant.overrides);
}
template <class Io>
void fields(Io& io, FileCache& file_cache) {
    io(file_cache.texts, file_cache.aliases);
}
template <class Io>
void fields(Io& io, SweepPlan& plan) {
    io(plan.base, plan.vary, plan.seeds);
}
template <class Io>
void fields(Io& io, ExplorePlan& plan) {
    io(plan.base, plan.faults, plan.enumerated, plan.delay_max, plan.tries, plan.input_shift_max,
       plan.shifts_phases, plan.mashes);
}
template <class Io>
void fields(Io& io, FigureName& name) {
    io(name.player, name.ability, name.kind);
}
template <class Io>
void fields(Io& io, FigureSum& sum) {
    io(sum.count, sum.units, sum.millionths, sum.max);
}
template <class Io>
void fields(Io& io, Gap& gap) {
    io(gap.place, gap.missing, gap.remedy);
}

template <class Io>
void fields(Io& io, Tally& tally) {
    io(tally.runs, tally.passed, tally.repeated, tally.digest, tally.first_failed_seed,
       tally.failures, tally.findings, tally.figures, tally.inconclusive, tally.gaps);
}
template <class Io>
void fields(Io& io, Symptom& symptom) {
    io(symptom.sort, symptom.kind, symptom.place);
}
template <class Io>
void fields(Io& io, Sighting& sighting) {
    io(sighting.first.stage, sighting.first.unit, sighting.first.run, sighting.runs);
}
template <class Io>
void fields(Io& io, StageProgress& coverage) {
    io(coverage.tried, coverage.failed, coverage.total);
}
template <class Io>
void fields(Io& io, Exploration& exploration) {
    io(exploration.stages, exploration.runs, exploration.repeated, exploration.sightings,
       exploration.idle_runs, exploration.waived);
}

template <class Value>
concept Plain = std::is_arithmetic_v<Value> || std::is_enum_v<Value>;

struct Writer {
    Json record = Json::array();

    template <class... Values>
    void operator()(const Values&... values) {
        (record.push_back(of(values)), ...);
    }

    static Json of(const std::string& text) { return bytes_to_json<Json>(text); }
    static Json of(Duration duration) { return duration.count(); }
    template <class Value>
    static Json of(const std::optional<Value>& value) {
        return value ? of(*value) : Json();
    }
    template <class Key, class Value>
    static Json of(const std::pair<Key, Value>& pair) {
        return Json::array({of(pair.first), of(pair.second)});
    }
    template <class Value>
    static Json of(const Value& value) {
        Writer writer;
        if constexpr (Plain<Value>) {
            return value;
        } else if constexpr (std::ranges::range<Value>) {
            std::ranges::for_each(value, std::ref(writer));
        } else {
            Value copy = value;
            fields(writer, copy);
        }
        return std::move(writer.record);
    }
};

struct Reader {
    const Json& record;

    template <class... Values>
    void operator()(Values&... values) const {
        std::size_t index = 0;
        // A field is added at the end of its record, so an earlier shard may lack it.
        ((index < record.size() ? into(record.at(index++), values) : void()), ...);
    }

    static void into(const Json& json, std::string& text) { text = bytes_from_json(json); }
    static void into(const Json& json, Duration& duration) {
        duration = Duration{json.get<std::int64_t>()};
    }
    template <class Value>
    static void into(const Json& json, std::optional<Value>& value) {
        if (!json.is_null()) {
            into(json, value.emplace());
        }
    }
    template <class Value>
    static void into(const Json& json, std::vector<Value>& values) {
        for (const Json& item : json) {
            into(item, values.emplace_back());
        }
    }
    template <class Key, class Value>
    static void into(const Json& json, std::map<Key, Value>& values) {
        for (const Json& item : json) {
            Key key{};
            into(item.at(0), key);
            into(item.at(1), values[key]);
        }
    }
    template <class Value>
    static void into(const Json& json, Value& value) {
        if constexpr (Plain<Value>) {
            json.get_to(value);
        } else {
            Reader reader{json};
            fields(reader, value);
        }
    }
};

template <class Value>
Value read_as(const Json& json) {
    Value value{};
    Reader::into(json, value);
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
              {"files", Writer::of(used_parts_of(file_cache))},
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

std::variant<ParameterSweep, MergedExploration> start_merge(const Json& shard) {
    auto file_cache = read_as<FileCache>(shard.at("files"));
    file_cache.is_sealed = true;
    if (shard.at("command") == "sweep") {
        return ParameterSweep(read_as<SweepPlan>(shard.at("options")), std::move(file_cache));
    }
    return MergedExploration{std::make_unique<Explorer>(read_as<ExplorePlan>(shard.at("options")),
                                                        std::move(file_cache))};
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
    Writer tallies;
    for (const SweepRow& row : sweep.rows) {
        tallies(row.tally);
    }
    return shard_text("sweep", Writer::of(sweep.plan), sweep.file_cache, shard,
                      std::move(tallies.record));
}

std::string shard_text(const Explorer& explorer, const Exploration& exploration, Shard shard) {
    return shard_text("explore", Writer::of(explorer.plan), explorer.scenario.file_cache, shard,
                      Writer::of(exploration));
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
