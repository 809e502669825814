#include "sim/checks/traffic.hpp"

#include "sim/base/text/units.hpp"
#include "sim/base/text/words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace laglab::sim {
namespace {

double mean_over(std::uint64_t count, double sum) {
    return count == 0 ? 0 : sum / static_cast<double>(count);
}

} // namespace

void LinkFigures::add(const LinkFigures& other) {
    packets += other.packets;
    lost += other.lost;
    duplicated += other.duplicated;
    arrived += other.arrived;
    taken_in += other.taken_in;
    configured_loss_sum += other.configured_loss_sum;
    configured_delay_sum += other.configured_delay_sum;
    delay_sum += other.delay_sum;
    time_to_frame_sum += other.time_to_frame_sum;
    delay_max = std::max(delay_max, other.delay_max);
}

double LinkFigures::configured_loss() const {
    return mean_over(packets, configured_loss_sum);
}

double LinkFigures::observed_loss() const {
    return mean_over(packets, static_cast<double>(lost));
}

double LinkFigures::configured_delay() const {
    return mean_over(packets, configured_delay_sum);
}

double LinkFigures::observed_delay() const {
    return mean_over(arrived, delay_sum);
}

double LinkFigures::time_to_frame() const {
    return mean_over(taken_in, time_to_frame_sum);
}

std::uint64_t Traffic::overhead_bytes() const {
    return bytes - std::accumulate(bytes_by_kind.begin(), bytes_by_kind.end(), std::uint64_t{0});
}

std::string describe_lateness(const Traffic& traffic) {
    return fmt::format("this machine fell behind: {} missed a frame, by up to {}",
                       counted(traffic.late_packets, "packet"), format_time(traffic.lateness_max));
}

} // namespace laglab::sim
