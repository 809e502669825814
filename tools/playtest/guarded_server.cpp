#include "tools/playtest/guarded_server.hpp"

#include "sim/base/os/process.hpp"
#include "sim/base/os/timeout.hpp"

#include <laglab/net/socket.hpp>

#include <fmt/core.h>

#include <charconv>
#include <cstring>
#include <random>

namespace laglab::playtest {
namespace {

constexpr const char* loopback = "127.0.0.1";
// Each open connection keeps one, and a browser opens six.
constexpr std::size_t threads = 64;
constexpr std::chrono::seconds request_timeout{10};

std::string random_token() {
    std::random_device device;
    return fmt::format("{:08x}{:08x}{:08x}{:08x}", device(), device(), device(), device());
}

// In a time that does not tell how much of it is right.
bool starts_with_secret(std::string_view text, std::string_view secret) {
    unsigned difference = text.size() < secret.size() ? 1 : 0;
    for (std::size_t index = 0; index < std::min(text.size(), secret.size()); ++index) {
        difference |= static_cast<unsigned char>(text[index] ^ secret[index]);
    }
    return difference == 0;
}

// The library's own stream reads headers without limit, so each request gets so many bytes and so
// much time from this one.
class RationedStream final : public httplib::Stream {
public:
    RationedStream(socket_t socket, const std::atomic<socket_t>& listener)
        : socket_(socket), stream_(socket), listener_(listener) {}

    // False if none comes.
    bool await_request() {
        ration_ = GuardedServer::request_bytes_max;
        timeout_.renew();
        const bool has_come = fill();
        timeout_.renew();
        return has_come;
    }

    ssize_t read(char* into, std::size_t size) override {
        if (ration_ == 0 || !fill()) {
            return -1;
        }
        const std::size_t count = std::min({size, ration_, received_.size() - taken_});
        std::memcpy(into, &received_[taken_], count);
        taken_ += count;
        ration_ -= count;
        return static_cast<ssize_t>(count);
    }

    ssize_t write(const char* from, std::size_t size) override {
        return stream_.write(std::as_bytes(std::span(from, size))) ? static_cast<ssize_t>(size)
                                                                   : -1;
    }

    [[nodiscard]] bool is_readable() const override { return true; }
    [[nodiscard]] bool is_writable() const override { return true; }
    void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
    void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
    [[nodiscard]] socket_t socket() const override { return socket_; }

private:
    bool fill() {
        while (taken_ == received_.size()) {
            sim::os::Stream::wait_for_any({&stream_, 1}, std::chrono::milliseconds(100));
            taken_ = 0;
            if (!stream_.read(received_) || listener_ == INVALID_SOCKET || timeout_.has_run_out()) {
                return false;
            }
        }
        return true;
    }

    socket_t socket_;
    sim::os::Stream stream_;
    const std::atomic<socket_t>& listener_;
    net::Bytes received_;
    std::size_t taken_ = 0;
    std::size_t ration_ = 0;
    sim::Timeout timeout_{request_timeout};
};

} // namespace

GuardedServer::GuardedServer(std::uint16_t port) : prefix_("/" + random_token()), port_(port) {
    new_task_queue = [] { return new httplib::ThreadPool(threads); };
    // The library's default would share a port that is in use.
    set_socket_options([](socket_t socket) { sim::os::Stream(socket).prepare_to_listen(); });
    set_tcp_nodelay(true);
    set_default_headers({{"Cache-Control", "no-store"},
                         {"Referrer-Policy", "same-origin"},
                         {"X-Content-Type-Options", "nosniff"},
                         {"X-Frame-Options", "DENY"},
                         {"Cross-Origin-Resource-Policy", "same-origin"}});
    set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
        const std::optional<Refusal> refusal = refusal_of(request);
        if (refusal) {
            response.status = refusal->status;
            response.set_content(refusal->reason, "text/plain");
        }
        return refusal ? HandlerResponse::Handled : HandlerResponse::Unhandled;
    });
    if (port == 0) {
        port_ = bind_to_any_port(loopback);
    }
    if (port == 0 ? port_ <= 0 : !bind_to_port(loopback, port)) {
        throw net::SocketError(
            fmt::format("cannot serve the page on {}:{}: {}; choose another with --port, or leave "
                        "that out to take any that is free",
                        loopback, port, std::generic_category().message(errno)));
    }
}

std::string GuardedServer::address() const {
    return fmt::format("http://{}:{}{}/", loopback, port_, prefix_);
}

// A connection ends with its first refusal, or a body that was not read would be the next request.
bool GuardedServer::process_and_close_socket(socket_t socket) {
    RationedStream stream(socket, svr_sock_);
    for (bool goes_on = true; goes_on && stream.await_request();) {
        bool is_admitted = false;
        bool is_closed = false;
        const auto prepare = [&](httplib::Request& request) {
            is_admitted = !refusal_of(request);
            request.path.erase(0, is_admitted ? prefix_.size() : 0);
            // On loopback, neither would save any time.
            request.headers.erase("Accept-Encoding");
            request.ranges.clear();
            if (!is_admitted) {
                request.headers.erase("Connection");
                request.set_header("Connection", "close");
            }
        };
        goes_on = process_request(stream, false, is_closed, prepare) && is_admitted && !is_closed;
    }
    sim::os::Stream(socket).close();
    return true;
}

std::optional<GuardedServer::Refusal>
GuardedServer::refusal_of(const httplib::Request& request) const {
    const std::string host = request.get_header_value("Host");
    const std::string port = port_ == 80 ? "" : fmt::format(":{}", port_);
    if (host != loopback + port && host != "localhost" + port) {
        return Refusal{403, "The Host must be that of the address which laglab printed."};
    }
    if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) {
        return Refusal{403, "Only the playtest's own page may ask this."};
    }
    if (!starts_with_secret(request.target, prefix_ + "/")) {
        return Refusal{403, "Open the whole address that laglab printed, with its final slash."};
    }
    const bool is_post = request.method == "POST";
    if (!is_post && request.method != "GET") {
        return Refusal{405, "Only GET and POST are served."};
    }
    if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
        (is_post && !request.has_header("Content-Length"))) {
        return Refusal{411, "A body must be plain, and state its length."};
    }
    const std::string length = request.get_header_value("Content-Length");
    std::size_t bytes = length.empty() ? 0 : SIZE_MAX;
    std::from_chars(length.data(), std::to_address(length.end()), bytes);
    if (bytes > (is_post ? body_bytes_max : 0)) {
        return Refusal{413, "The request is too large."};
    }
    return std::nullopt;
}

} // namespace laglab::playtest
