// The model of a bad network: what happens to each packet that one machine sends to another.
#pragma once

#include <laglab/core/types.hpp>

#include <memory>

namespace laglab::net {

enum class Protocol : std::uint8_t { udp, tcp };

// How a packet's delay varies. Each has the mean `delay`, until a delay below 0 becomes 0.
enum class Distribution : std::uint8_t {
    uniform,     // Within plus or minus `jitter`.
    normal,      // `jitter` is the standard deviation.
    exponential, // Likewise, from `delay` - `jitter` up, with a long tail.
};

// For the last `length` of each `every`, packets take `delay` longer.
struct Spikes {
    Duration every{}; // 0 is none.
    Duration length{};
    Duration delay{};

    friend bool operator==(const Spikes&, const Spikes&) = default;
};

// One-way delays that were measured one after another. Nothing stands for a probe that was lost.
using RecordedDelays = std::vector<std::optional<Duration>>;

// The times, in order, at each of which `delivery_bytes` may leave, as in mahimahi's traces. The
// last is above 0, and is the period after which they start again.
using Deliveries = std::vector<Duration>;
inline constexpr std::size_t delivery_bytes = 1500;

// Chances are from 0 to 1, for each packet.
struct DirectionSettings {
    Duration delay{}; // One way, not a round trip.
    Duration jitter{};
    double loss = 0;
    double loss_burst = 0; // The mean number of packets lost in a row. 0 is independent loss.
    Distribution distribution = Distribution::uniform;
    double duplicate = 0;
    double corrupt = 0; // One bit is flipped.
    double reorder = 0; // The packet takes `reorder_by` longer, so that others overtake it.
    Duration reorder_by{50'000};
    std::uint64_t bits_per_second = 0; // With IP and UDP or TCP headers. 0 is no cap.
    Duration queue{250'000};           // The longest that a packet may wait under that cap.
    Spikes spikes{};
    bool is_out = false; // Nothing gets through.

    // Each in turn is the delay for `recorded_every`, or an outage, in a loop. Keep `delay` at
    // their mean, which is what a healed link has.
    std::shared_ptr<const RecordedDelays> recorded_delays{};
    Duration recorded_every{1'000'000};
    std::shared_ptr<const Deliveries> deliveries{}; // In place of `bits_per_second`.
    Duration recording_start{};                     // How far into either of the two time 0 is.
    bool is_start_fixed = false; // If not, whoever has the seed may choose another.

    // With the recorded delay or outage of that time, in place of the recording.
    [[nodiscard]] DirectionSettings at(Time time) const;
    // What these settings ask for in the long run, corruption included.
    [[nodiscard]] double share_lost() const;

    friend bool operator==(const DirectionSettings&, const DirectionSettings&) = default;
};

// The settings that hold from one time until the next change.
struct LinkPhase {
    Time from{};
    DirectionSettings settings{};
    SourceLine line{};
};

inline constexpr Duration default_time_out{60'000'000};

struct LinkSettings {
    DirectionSettings up{};   // From the client to the server.
    DirectionSettings down{}; // From the server to the client.
    Protocol protocol = Protocol::udp;
    Duration time_out = default_time_out; // Silence for this long closes a connection.

    friend bool operator==(const LinkSettings&, const LinkSettings&) = default;
};

// How both directions change over time, each in order.
struct LinkChanges {
    std::vector<LinkPhase> up{};
    std::vector<LinkPhase> down{};
};

// Names a packet without counting those of other frames or links, so that one more packet or
// client does not change what happens to the rest.
struct PacketName {
    MachineId from{};
    MachineId to{};
    std::uint64_t frame = 0;
    std::uint32_t index_in_frame = 0;
    std::uint32_t attempt = 0; // Above 0 for TCP's retransmissions.
};

// All that chance decides about one packet. A link adds only what follows from its settings.
struct Fate {
    bool lost = false;
    Duration delay{};
    std::optional<Duration> copy_delay{};       // Of a duplicate.
    std::optional<std::uint32_t> flipped_bit{}; // Modulo the packet's length.
};

class FateSource {
public:
    virtual ~FateSource() = default;
    // Where loss comes in bursts, `settings.loss` is the chance for this very packet.
    virtual Fate fate_of(const PacketName& packet, const DirectionSettings& settings) = 0;
};

// Each fate is a hash of the seed and the packet's name.
class SeededFates final : public FateSource {
public:
    explicit SeededFates(std::uint64_t seed) : seed_(seed) {}
    Fate fate_of(const PacketName& packet, const DirectionSettings& settings) override;

private:
    std::uint64_t seed_;
};

// What is done to one packet on purpose, on top of its fate.
struct Interference {
    bool drops = false;
    bool duplicates = false;
    Duration delay{};
    Time held_until{};
};

enum class Loss : std::uint8_t { chance, outage, queue_full, corrupted, forced };

// What a link does with one packet. Every time is later than the sending.
struct Passage {
    // A corrupted packet arrives all the same, and so does one that TCP had to send again.
    std::optional<Loss> loss{};
    std::optional<Time> arrival{};
    std::optional<Time> copy_arrival{};
    std::optional<std::size_t> flipped_bit{}; // For the driver to flip.
};

// One direction of one link. It holds no packets: its driver keeps each until it arrives.
// Over TCP nothing is lost, repeated or reordered: a loss stalls the packet and all behind it.
class Link {
public:
    // Keeps the source.
    Link(const DirectionSettings& settings, Protocol protocol, FateSource& fates)
        : phases_{{Time::min(), settings}}, protocol_(protocol), fates_(&fates) {}

    // Tell it as early as is known: a stalled packet waits for the end of an outage.
    void change(const LinkPhase& phase);
    // From then on only the delay is left, and nothing stays held or stalled.
    void heal_at(Time time);

    // A new TCP connection is not held up by what stalls the one before.
    void begin_stream() { last_arrival_ = {}; }

    // `now` never goes back.
    Passage carry(const PacketName& packet, std::size_t bytes, Time now,
                  const Interference& interference = {});

    [[nodiscard]] DirectionSettings settings_at(Time time) const;
    // When the queue under a bandwidth cap has room again. It is for a TCP sender to wait.
    [[nodiscard]] Time has_room_at(Time now) const;

private:
    // The delivery that the latest packet ended in.
    struct Slot {
        const Deliveries* deliveries = nullptr;
        Duration start{};
        std::int64_t number = 0; // Counted on through each loop.
        std::size_t bytes_used = 0;

        [[nodiscard]] Time time() const;
    };

    Passage carry_datagram(const PacketName& packet, std::size_t bytes, Time now,
                           const Interference& interference);
    Passage carry_segment(PacketName packet, std::size_t bytes, Time now,
                          const Interference& interference);
    const DirectionSettings& current_settings(Time now);
    Fate draw(const PacketName& packet, const DirectionSettings& settings);
    [[nodiscard]] Slot slot_for(const DirectionSettings& settings, std::size_t bytes,
                                Time now) const;
    [[nodiscard]] bool is_queue_full(const DirectionSettings& settings, std::size_t bytes,
                                     Time now) const;
    Time take_turn(const DirectionSettings& settings, std::size_t bytes, Time now);
    [[nodiscard]] Time arrival_after(Time departure, Duration flight,
                                     const Interference& interference) const;

    std::vector<LinkPhase> phases_;
    DirectionSettings current_;
    Time current_until_ = Time::min();
    Protocol protocol_;
    FateSource* fates_;
    Time heals_at_ = Time::max();
    bool is_in_burst_ = false;
    std::chrono::nanoseconds busy_until_{};
    Slot slot_;
    Time last_arrival_{};
    std::optional<Time> last_sent_;
    Duration sending_gap_ = forever;
};

} // namespace laglab::net
