#pragma once

#include "sim/base/yaml/node.hpp"
#include "sim/load/sources/data_file.hpp"
#include "sim/model/scenario.hpp"

#include <mutex>

namespace laglab::sim {

// Values that are each made once, by whichever thread asks first. What throws is not kept.
template <class Key, class Value>
class Memo {
public:
    template <class Make>
    const Value& get(const Key& key, Make make) {
        const std::scoped_lock lock(mutex_);
        const auto found = values_.find(key);
        return (found != values_.end() ? found : values_.emplace(key, make()).first)->second;
    }

private:
    std::mutex mutex_;
    std::map<Key, Value> values_;
};

// What loading makes of files before the command line is applied. Each part keeps the sources that
// its places point into.
struct ParsedFiles {
    struct Document {
        yaml::Node root;
        Sources sources;
        std::vector<std::string> warnings;
    };

    Memo<std::string, Document> documents; // With their includes.
    // By path, and by the number of the source.
    Memo<std::pair<std::string, std::uint16_t>,
         std::pair<std::optional<DataFile>, Sources::value_type>>
        data;
};

} // namespace laglab::sim
