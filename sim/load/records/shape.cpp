#include "sim/load/records/shape.hpp"

#include <algorithm>

namespace laglab::sim {

Words Shape::all_words() const {
    Words all = more_words != nullptr ? more_words() : Words();
    if (!words.empty()) {
        std::ranges::copy(split(words, ' '), std::back_inserter(all));
    }
    return all;
}

Words Form::names() const {
    Words all(keys.size());
    std::ranges::transform(keys, all.begin(), &Key::name);
    return all;
}

const Key* Form::find(std::string_view name) const {
    const auto found = std::ranges::find(keys, name, &Key::name);
    return found == keys.end() ? nullptr : &*found;
}

} // namespace laglab::sim
