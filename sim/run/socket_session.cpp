#include "sim/run/socket_session.hpp"

#include "sim/base/text/words.hpp"
#include "sim/run/run_error.hpp"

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
constexpr std::chrono::seconds server_timeout = 15s;
// Long enough for the seat of a process that has just died to come free.
constexpr Duration seat_timeout = 2 * net::Lobby::seat_kept_for;
// An unknown sender must not be able to fill the log.
constexpr Duration warning_interval = 1s;
// Longer than any run, and too small to overflow.
constexpr std::uint64_t envelope_time_max = std::uint64_t{1} << 40U;

// Secrets and nonces must differ between runs, and are no part of any result.
std::uint64_t random_secret() {
    std::random_device device;
    return (std::uint64_t{device()} << 32U) | device();
}

Time read_envelope_time(net::ByteReader& reader) {
    return Time{static_cast<std::int64_t>(std::min(reader.varint(), envelope_time_max))};
}

} // namespace

SocketSession::SocketSession(const Scenario& scenario, const NodeOptions& options, Inbox& inbox)
    : scenario_(scenario), options_(options), inbox_(inbox),
      lobby_(scenario.fingerprint, mapped(scenario.clients, &Client::player),
             {random_secret(), random_secret()}),
      hello_{
          .definitions = scenario.fingerprint, .player = options.player, .nonce = random_secret()},
      welcome_timeout_(server_timeout) {}

SocketSession::Match SocketSession::handshake(NodeObserver& observer) {
    if (options_.is_server) {
        host(observer);
    } else {
        join(observer);
    }
    return match_;
}

std::map<MachineId, SocketSession::Notification>
SocketSession::receive_until(Clock::time_point deadline) {
    socket_->receive_until(deadline);
    return std::exchange(notifications_, {});
}

void SocketSession::send(MachineId to, const Envelope& envelope, net::ByteView packet) {
    const auto seat = seats_.find(to);
    if (seat == seats_.end()) {
        return;
    }
    datagram_.cut_to(0);
    datagram_.varint(static_cast<std::uint64_t>(envelope.arrival.count()))
        .varint(static_cast<std::uint64_t>((envelope.arrival - envelope.sent).count()))
        .fixed(envelope.index_in_frame)
        .bytes(packet);
    socket_->send(seat->second.peer, datagram_.written());
}

void SocketSession::send_handshake(net::PeerId to, net::ByteView packet) {
    if (!packet.empty()) {
        datagram_.cut_to(0);
        socket_->send(to, datagram_.varint(0).bytes(packet).written());
    }
}

void SocketSession::on_packet(net::PeerId from, net::ByteView datagram) {
    try {
        net::ByteReader reader(datagram);
        if (const Time arrival = read_envelope_time(reader); arrival > 0us) {
            if (const auto sender = machines_.find(from); sender != machines_.end()) {
                take_in(sender->second, arrival, reader);
            } else {
                spdlog::debug("ignored {}, which has not joined", socket_->describe(from));
            }
        } else if (options_.is_server) {
            answer(from, reader.rest());
        } else if (const std::optional<net::Answer> reply = net::decode_answer(reader.rest())) {
            take(*reply);
        }
    } catch (const net::DecodeError& error) {
        spdlog::debug("ignored a datagram from {}: {}", socket_->describe(from), error.what());
    }
    if (options_.is_server && !machines_.contains(from)) {
        socket_->forget(from);
    }
}

void SocketSession::take_in(MachineId from, Time arrival, net::ByteReader& reader) {
    const Envelope envelope{arrival, from, arrival - read_envelope_time(reader),
                            reader.fixed<std::uint8_t>()};
    inbox_.add(envelope, reader.rest());
    if (inbox_.bytes_from(from) > waiting_bytes_max) {
        inbox_.discard_from(from);
        notifications_[from].lost = net::CloseReason::flooded;
    }
    if (options_.is_server) {
        lobby_.hear_from(from, uptime());
    }
}

void SocketSession::on_closed(net::PeerId peer, const std::string& reason) {
    if (!options_.is_server && !has_start_) {
        must_reconnect_ = options_.protocol == net::Protocol::tcp;
        return;
    }
    const auto found = machines_.find(peer);
    if (found == machines_.end()) {
        return;
    }
    const MachineId machine = found->second;
    spdlog::info("the socket of {} closed: {}", scenario_.name_of(machine), reason);
    unseat(machine);
    if (options_.is_server) {
        lobby_.vacate(machine);
    }
    if (has_start_) {
        notifications_[machine].lost = net::CloseReason::hung_up;
    }
}

void SocketSession::host(NodeObserver& observer) {
    socket_ = net::listen(options_.protocol, options_.address, *this);
    const net::Address address = socket_->local_address();
    spdlog::info("listening on {}:{} over {}, waiting for {}", address.host, address.port,
                 options_.protocol == net::Protocol::udp ? "UDP" : "TCP",
                 counted(options_.players_awaited.value_or(scenario_.clients.size()), "player"));
    observer.on_listening(address);
    start_if_enough_have_joined(0us); // A host may play alone.
    while (!has_start_) {
        socket_->receive_until(Clock::now() + hello_interval);
        observer.on_idle();
    }
}

void SocketSession::answer(net::PeerId peer, net::ByteView packet) {
    const std::optional<net::Hello> hello = net::decode_hello(packet);
    if (!hello) {
        return;
    }
    const net::Lobby::Caller caller{socket_->describe(peer),
                                    options_.protocol == net::Protocol::tcp};
    net::Answer answer = lobby_.admit(*hello, caller, uptime());
    if (auto* welcome = std::get_if<net::Welcome>(&answer)) {
        seat(peer, *welcome);
    } else if (const auto* denial = std::get_if<net::Denial>(&answer);
               denial != nullptr && uptime() >= next_warning_) {
        next_warning_ = uptime() + warning_interval;
        spdlog::warn("refused {}: {}", caller.address, denial->reason);
    }
    send_handshake(peer, encode(answer, packet.size()));
}

void SocketSession::seat(net::PeerId peer, net::Welcome& welcome) {
    const MachineId machine = welcome.machine;
    const auto held = seats_.find(machine);
    if (held == seats_.end() || held->second.token != welcome.token) {
        if (held != seats_.end() && held->second.peer != peer) {
            socket_->forget(held->second.peer);
        }
        if (const auto earlier = machines_.find(peer); earlier != machines_.end()) {
            unseat(earlier->second);
        }
        unseat(machine);
        inbox_.discard_from(machine);
        machines_.emplace(peer, machine);
        seats_.emplace(machine, Seat{peer, welcome.token, has_start_});
        spdlog::info("{} connected from {}", scenario_.name_of(machine), socket_->describe(peer));
        if (has_start_) {
            notifications_[machine] = {welcome.token};
        }
        start_if_enough_have_joined(start_delay);
    }
    if (has_start_) {
        welcome.starts_in = std::chrono::duration_cast<Duration>(match_.start - Clock::now());
        welcome.is_late = seats_.at(machine).is_late;
    }
}

void SocketSession::unseat(MachineId machine) {
    if (const auto seat = seats_.extract(machine)) {
        machines_.erase(seat.mapped().peer);
    }
}

void SocketSession::start_if_enough_have_joined(Duration delay) {
    if (has_start_ ||
        lobby_.seats_taken() < options_.players_awaited.value_or(scenario_.clients.size())) {
        return;
    }
    has_start_ = true;
    match_.start = Clock::now() + delay;
    for (const auto& [machine, seat] : seats_) {
        match_.tokens.emplace(machine, seat.token);
    }
    spdlog::info("{} of {} joined; starting", seats_.size(),
                 counted(scenario_.clients.size(), "player"));
}

void SocketSession::join(NodeObserver& observer) {
    const std::string server = fmt::format("{}:{}", options_.address.host, options_.address.port);
    machines_.emplace(net::PeerId::server, MachineId::server);
    seats_.emplace(MachineId::server, Seat{net::PeerId::server, {}, false});
    spdlog::info("connecting to {}", server);
    std::string last_error = "no answer from " + server;
    for (welcome_timeout_.renew(); !has_start_; observer.on_idle()) {
        if (denial_) {
            throw InputError(fmt::format("the server at {} refused: {}", server, *denial_));
        }
        if (welcome_timeout_.has_run_out()) {
            throw RunError(fmt::format(
                "{}; is a server running there, with the same --transport and version of laglab?",
                last_error));
        }
        try {
            if (must_reconnect_) {
                socket_ = net::connect(options_.protocol, options_.address, *this,
                                       std::chrono::ceil<Duration>(welcome_timeout_.left()));
                must_reconnect_ = false;
            }
            send_handshake(net::PeerId::server, encode(hello_));
            socket_->receive_until(Clock::now() + hello_interval);
        } catch (const net::SocketError& error) {
            last_error = error.what(); // The server may not have started yet.
            welcome_timeout_.count_whole_gap();
            std::this_thread::sleep_for(hello_interval);
        }
    }
}

void SocketSession::take(const net::Answer& answer) {
    if (has_start_) {
        return;
    }
    if (const auto* challenge = std::get_if<net::Challenge>(&answer)) {
        hello_.cookie = challenge->cookie;
        return;
    }
    if (const auto* denial = std::get_if<net::Denial>(&answer)) {
        first_denied_ = first_denied_.value_or(uptime());
        if (denial->is_final || uptime() - *first_denied_ > seat_timeout) {
            denial_ = denial->reason;
        }
        return;
    }
    const auto& welcome = std::get<net::Welcome>(answer);
    const Duration wait = welcome.starts_in.value_or(0s);
    if (welcome.machine == MachineId::server ||
        index_of(welcome.machine) >= scenario_.machine_count() || wait > 1h || wait < -25h) {
        return;
    }
    if (match_.machine != welcome.machine) {
        spdlog::info("connected as {}", scenario_.name_of(welcome.machine));
    }
    welcome_timeout_.renew();
    match_ = {welcome.machine,
              {{MachineId::server, welcome.token}},
              Clock::now() + wait,
              welcome.is_late};
    has_start_ = welcome.starts_in.has_value();
}

Time SocketSession::uptime() const {
    return std::chrono::duration_cast<Time>(Clock::now() - created_);
}

} // namespace laglab::sim
