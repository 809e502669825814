#include "sim/drivers/exchange.hpp"

#include "net/wire/bytes.hpp"
#include "sim/drivers/run_error.hpp"
#include "sim/drivers/seats.hpp"
#include "sim/text/words.hpp"

#include <spdlog/spdlog.h>

#include <random>
#include <thread>
#include <utility>

namespace laglab::sim {
namespace {

using namespace std::chrono_literals;

constexpr Duration hello_interval = 20ms;
// From the last player's joining to frame 0: time for every client to ask once more.
constexpr Duration start_delay = 150ms;
// Longer than a runner waits for a silent child, so that a hung server is blamed and not its
// client.
constexpr std::chrono::seconds server_patience = 15s;

// Tokens and nonces must differ between runs, and are no part of any result.
std::uint32_t unguessable() {
    return std::random_device()();
}

} // namespace

Exchange::Exchange(const Scenario& scenario, const NodeOptions& options)
    : scenario_(scenario), options_(options),
      lobby_(lobby_for(scenario, [] { return net::Token{unguessable()}; })) {}

Exchange::Match Exchange::shake_hands(NodeObserver& observer) {
    if (options_.is_server) {
        host(observer);
    } else {
        join(observer);
    }
    return match_;
}

void Exchange::host(NodeObserver& observer) {
    socket_ = net::listen(options_.protocol, options_.address, *this);
    const net::Address address = socket_->local_address();
    spdlog::info("listening on {}:{} over {}, waiting for {}", address.host, address.port,
                 options_.protocol == net::Protocol::udp ? "UDP" : "TCP",
                 counted(scenario_.clients.size(), "player"));
    observer.on_listening(address);
    has_start_ = lobby_.is_full(); // A host may play alone.
    match_.start = Clock::now();
    while (!has_start_) {
        socket_->receive_until(Clock::now() + hello_interval);
        observer.on_idle();
    }
}

void Exchange::join(NodeObserver& observer) {
    const std::string server = fmt::format("{}:{}", options_.address.host, options_.address.port);
    const net::Bytes hello =
        encode(net::Hello{.definitions = scenario_.fingerprint,
                          .player = options_.player,
                          .nonce = (std::uint64_t{unguessable()} << 32U) | unguessable()});
    machines_.emplace(net::PeerId::server, MachineId::server);
    peers_.emplace(MachineId::server, net::PeerId::server);
    spdlog::info("connecting to {}", server);
    std::string trouble = "no answer from " + server;
    for (last_answer_ = Clock::now(); !has_start_; observer.on_idle()) {
        if (denial_) {
            throw InputError(fmt::format("the server at {} refused: {}", server, *denial_));
        }
        if (Clock::now() - last_answer_ > server_patience) {
            throw RunError(
                fmt::format("{}; is a server running there, with the same --transport?", trouble));
        }
        try {
            if (!socket_) {
                socket_ = net::connect(options_.protocol, options_.address, *this);
            }
            send_datagram(net::PeerId::server, {}, hello);
            socket_->receive_until(Clock::now() + hello_interval);
        } catch (const net::SocketError& error) {
            trouble = error.what(); // The server may not have started yet.
            std::this_thread::sleep_for(hello_interval);
        }
    }
}

void Exchange::on_packet(net::PeerId from, net::ByteView datagram) {
    net::ByteReader reader(datagram);
    Time time{};
    try {
        time = Time{static_cast<std::int64_t>(reader.varint() & (UINT64_MAX >> 8U))};
    } catch (const net::DecodeError&) {
        reader = net::ByteReader({});
    }
    const net::ByteView packet = reader.rest();
    const auto sender = machines_.find(from);
    if (const auto hello = options_.is_server ? net::decode_hello(packet) : std::nullopt) {
        answer(from, *hello);
    } else if (const auto reply = options_.is_server ? std::nullopt : net::decode_answer(packet)) {
        take(*reply);
    } else if (sender != machines_.end()) {
        arrivals_.push_back({sender->second, time, net::Bytes(packet.begin(), packet.end())});
    } else {
        spdlog::debug("ignored a packet from {}, which has not joined", socket_->describe(from));
        socket_->forget(from);
    }
}

void Exchange::answer(net::PeerId peer, const net::Hello& hello) {
    net::Answer answer = lobby_.admit(hello);
    if (auto* welcome = std::get_if<net::Welcome>(&answer)) {
        if (peers_.emplace(welcome->machine, peer).second) {
            machines_.emplace(peer, welcome->machine);
            match_.tokens.emplace(welcome->machine, welcome->token);
            spdlog::info("{} connected from {}", scenario_.name_of(welcome->machine),
                         socket_->describe(peer));
        }
        if (lobby_.is_full() && !std::exchange(has_start_, true)) {
            match_.start = Clock::now() + start_delay;
            spdlog::info("every player has joined; starting");
        }
        if (has_start_) {
            welcome->starts_in = std::chrono::duration_cast<Duration>(match_.start - Clock::now());
        }
    } else {
        spdlog::warn("refused {}: {}", socket_->describe(peer),
                     std::get<net::Denial>(answer).reason);
    }
    send_datagram(peer, {}, encode(answer));
    if (!machines_.contains(peer)) {
        socket_->forget(peer);
    }
}

void Exchange::take(const net::Answer& answer) {
    if (has_start_) {
        return;
    }
    if (const auto* denial = std::get_if<net::Denial>(&answer)) {
        denial_ = denial->reason;
        return;
    }
    const auto& welcome = std::get<net::Welcome>(answer);
    const Duration wait = welcome.starts_in.value_or(0s);
    if (welcome.machine == MachineId::server ||
        index_of(welcome.machine) >= scenario_.machine_count() || wait > 1h || wait < -25h) {
        return;
    }
    last_answer_ = Clock::now();
    if (match_.tokens.emplace(MachineId::server, welcome.token).second) {
        match_.machine = welcome.machine;
        spdlog::info("connected as {}", scenario_.name_of(welcome.machine));
    }
    match_.start = last_answer_ + wait;
    has_start_ = welcome.starts_in.has_value();
}

void Exchange::on_closed(net::PeerId peer, const std::string& reason) {
    if (const auto found = machines_.find(peer); found != machines_.end()) {
        spdlog::info("the connection with {} ended: {}", scenario_.name_of(found->second), reason);
    }
}

void Exchange::send(MachineId to, Time arrival, net::ByteView packet) {
    send_datagram(peers_.at(to), arrival, packet);
}

void Exchange::send_datagram(net::PeerId to, Time arrival, net::ByteView packet) {
    datagram_.clear();
    net::ByteWriter writer(datagram_);
    writer.varint(static_cast<std::uint64_t>(arrival.count()));
    writer.bytes(packet);
    socket_->send(to, datagram_);
}

std::vector<Exchange::Arrival> Exchange::receive_until(Clock::time_point deadline) {
    socket_->receive_until(deadline);
    return std::exchange(arrivals_, {});
}

} // namespace laglab::sim
