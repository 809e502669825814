#pragma once

#include <httplib.h>

#include <optional>
#include <thread>

namespace laglab::playtest {

// An HTTP server for one person's browser. It listens on loopback only, and a request reaches a
// handler only if it is small, names this server as its Host, comes from no other site's page, and
// has a path that starts with a random token.
class GuardedServer final : public httplib::Server {
public:
    static constexpr std::size_t body_bytes_max = 16384;
    // Among the headers are the cookies of everything else on this host.
    static constexpr std::size_t header_bytes_max = 65536;

    // Port 0 is any. Throws SocketError.
    explicit GuardedServer(std::uint16_t port);
    ~GuardedServer() override { close(); }

    // Serves on threads of its own.
    void open();
    // Waits for the requests that are being answered.
    void close();
    // With the token, and a final slash.
    [[nodiscard]] std::string address() const;
    // What every route must start with: a slash and the token.
    [[nodiscard]] const std::string& prefix() const { return prefix_; }

private:
    struct Refusal {
        int status;
        const char* reason;
    };

    [[nodiscard]] std::optional<Refusal> refusal_of(const httplib::Request& request) const;

    std::string prefix_;
    int port_ = 0;
    std::thread listener_;
};

} // namespace laglab::playtest
