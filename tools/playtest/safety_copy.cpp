#include "tools/playtest/safety_copy.hpp"

#include "sim/base/text/units.hpp"

#include <spdlog/spdlog.h>

#include <filesystem>

namespace laglab::playtest {
namespace {

constexpr Duration copy_interval = std::chrono::milliseconds(250);

} // namespace

SafetyCopy::SafetyCopy(const sim::EditableScenario& stage, std::string folder)
    : folder_(std::move(folder)) {
    try {
        file_.emplace(stage, path());
    } catch (const std::exception&) {
        discard();
        throw;
    }
}

void SafetyCopy::keep_up_with(const sim::Recording& recording) {
    if (!file_ || recording.until < written_until_ + copy_interval) {
        return;
    }
    try {
        file_->update(recording);
        written_until_ = recording.until;
    } catch (const std::system_error& error) {
        file_.reset();
        spdlog::warn("{}; what is played after {} is only in memory until it is saved",
                     error.what(), sim::format_time(written_until_));
    }
}

void SafetyCopy::discard() {
    file_.reset();
    std::error_code ignored;
    std::filesystem::remove(path(), ignored);
    std::filesystem::remove(folder_, ignored);
}

} // namespace laglab::playtest
