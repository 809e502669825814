// What the benchmarks of latency share. All their traffic stays on loopback.
#pragma once

#include "net/wire/bytes.hpp"

#include <laglab/net/proxy.hpp>

#include <spdlog/spdlog.h>

#include <algorithm>
#include <thread>

namespace laglab::bench {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// A message of that size which holds the time of its making.
inline net::Bytes stamped(std::size_t size) {
    const auto now = static_cast<std::uint64_t>(Clock::now().time_since_epoch().count());
    net::Bytes message = net::copy_of(net::ByteWriter().fixed(now).written());
    message.resize(size);
    return message;
}

inline double milliseconds_since(net::ByteView stamp) {
    const Clock::time_point made{
        Clock::duration{static_cast<Clock::rep>(net::ByteReader(stamp).fixed<std::uint64_t>())}};
    return std::chrono::duration<double, std::milli>(Clock::now() - made).count();
}

inline double percentile(std::span<const double> samples, double percent) {
    if (samples.empty()) {
        throw std::runtime_error("nothing arrived");
    }
    std::vector<double> sorted(samples.begin(), samples.end());
    std::ranges::sort(sorted);
    return sorted[static_cast<std::size_t>(percent / 100 * static_cast<double>(sorted.size() - 1))];
}

// A proxy with a thread of its own.
class RunningProxy {
public:
    RunningProxy(const net::Address& target, const net::LinkSettings& link, std::uint64_t seed)
        : fates_(seed), proxy_({.target = target, .link = link}, fates_),
          address_(proxy_.local_address()), thread_([this](const std::stop_token& stop) {
              while (!stop.stop_requested()) {
                  proxy_.run_until(Clock::now() + 50ms);
              }
          }) {}

    [[nodiscard]] const net::Address& address() const { return address_; }

private:
    net::SeededFates fates_;
    net::Proxy proxy_;
    net::Address address_;
    std::jthread thread_;
};

} // namespace laglab::bench
