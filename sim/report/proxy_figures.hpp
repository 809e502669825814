// What went through the proxy: always what was observed beside what was set.
#pragma once

#include <laglab/net/proxy.hpp>

namespace laglab::sim {

// A line for each direction that had traffic in that span of time.
std::string proxy_rows(const std::string& time, const net::ProxyFigures& figures, Duration span);
std::string proxy_summary(const net::ProxyFigures& figures, Duration span);
std::string proxy_json(const net::ProxyFigures& figures, Duration span);

} // namespace laglab::sim
