#pragma once

#include <httplib.h>

namespace laglab::playtest {

// An HTTP server for one person's browser. It listens on loopback only, and a request reaches a
// handler only if it is small, names this server as its Host, comes from no other site's page, and
// has a path that starts with a random token. Handlers see the path without that.
class GuardedServer final : public httplib::Server {
public:
    static constexpr std::size_t body_bytes_max = 16384;
    // With its headers, among which are the cookies of everything else on this host.
    static constexpr std::size_t request_bytes_max = 65536;

    // Port 0 is any. Throws SocketError.
    explicit GuardedServer(std::uint16_t port);

    // With the token, and a final slash.
    [[nodiscard]] std::string address() const;

private:
    struct Refusal {
        int status;
        const char* reason;
    };

    bool process_and_close_socket(socket_t socket) override;
    [[nodiscard]] std::optional<Refusal> refusal_of(const httplib::Request& request) const;

    std::string prefix_; // A slash and the token.
    int port_ = 0;
};

} // namespace laglab::playtest
