#pragma once

#include "tools/playtest/archive.hpp"
#include "tools/playtest/guarded_server.hpp"
#include "tools/playtest/session.hpp"

#include <thread>

namespace laglab::playtest {

// The page, and what it may ask for:
//
//     GET  feed?tab=&player=&beside=   lines of JSON, for as long as the tab stays
//     POST steps?tab=                  a list of steps
//     POST save
//     GET  reports/N
class Site {
public:
    // Takes the port now, so that a busy one is known before any process starts.
    explicit Site(std::uint16_t port) : server_(port) {}
    ~Site() { close(); }

    // Keeps both references until `close`, and serves on threads of its own.
    void open(Session& session, Archive& archive);
    // Waits for the requests that are being answered, so every feed must have been closed.
    void close();
    [[nodiscard]] std::string address() const { return server_.address(); }

private:
    GuardedServer server_;
    std::thread listener_;
};

} // namespace laglab::playtest
