#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <thread>

namespace laglab::playtest {

class Archive;
class GuardedServer;
class Session;

// The page, and what it may ask for:
//
//     GET  feed?tab=&player=&beside=   lines of JSON, for as long as the tab stays
//     POST steps?tab=                  a list of steps
//     POST save
//     GET  reports/N
class Site {
public:
    // Takes the port now, so that a busy one is known before any process starts.
    explicit Site(std::uint16_t port);
    Site(const Site&) = delete;
    Site& operator=(const Site&) = delete;
    ~Site();

    // Keeps both references until `close`, and serves on threads of its own.
    void open(Session& session, Archive& archive);
    // Waits for the requests that are being answered, so every feed must have been closed.
    void close();
    [[nodiscard]] std::string address() const;

private:
    std::unique_ptr<GuardedServer> server_;
    std::thread listener_;
};

} // namespace laglab::playtest
