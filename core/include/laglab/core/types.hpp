// The small values that every other header speaks in: times, ids, keys and targets.
#pragma once

#include <chrono>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <type_traits>
#include <utility>
#include <vector>

namespace laglab {

using Duration = std::chrono::microseconds;
// Measured from frame 0, which all machines share.
using Time = std::chrono::microseconds;

inline constexpr Duration forever = Duration::max();

// Dense indices into the tables of `Definitions`.
enum class TagId : std::uint16_t {};
enum class AttributeSetId : std::uint16_t {};
enum class AttributeId : std::uint16_t {};
enum class EffectId : std::uint16_t {};
enum class CurveId : std::uint16_t {};
enum class MontageId : std::uint16_t {};
enum class AbilityId : std::uint16_t {};
enum class ActorId : std::uint16_t {};
enum class WeaponId : std::uint16_t {};
enum class ProjectileId : std::uint16_t {};
enum class WidgetId : std::uint16_t {};
enum class PropertyId : std::uint16_t {};
enum class RpcId : std::uint16_t {};
// An index into one montage's sections.
enum class SectionId : std::uint16_t {};

// Clients are numbered from 1.
enum class MachineId : std::uint16_t { server = 0 };

// The three actors that make up a player. Each reaches the player's client on its own channel.
enum class PlayerPart : std::uint8_t { controller, player_state, pawn };
inline constexpr std::size_t player_part_count = 3;

// The server's number for one application of an effect, or one playing of a cue or a montage, or
// one projectile.
enum class Serial : std::uint32_t { none = 0 };

template <class Id>
    requires std::is_enum_v<Id>
constexpr std::underlying_type_t<Id> index_of(Id id) {
    return static_cast<std::underlying_type_t<Id>>(id);
}

// FPredictionKey. It labels what a client did ahead of the server, so that it can be deleted when
// the server answers.
struct PredictionKey {
    static constexpr std::uint16_t number_max = 32767;

    std::uint16_t number = 0; // 1 to number_max, then 1 again. 0 is no key.
    MachineId issuer = MachineId::server;

    explicit operator bool() const { return number != 0; }
    // Under timer-windows, both machines work out such a key for themselves.
    [[nodiscard]] bool is_of_timer() const { return number > number_max; }
    friend bool operator==(PredictionKey, PredictionKey) = default;
};

// The server reports the keys that it has processed in a ring: slot = number mod key_ring_size.
inline constexpr std::size_t key_ring_size = 32;

// Names one activation on every machine. Unlike a key, it never wraps and everybody may see it.
struct ActivationId {
    std::uint32_t number = 0; // 0 is no activation.
    MachineId starter = MachineId::server;

    explicit operator bool() const { return number != 0; }
    friend auto operator<=>(ActivationId, ActivationId) = default;
};

// Where something was written. The runtime only copies it into events.
struct SourceLine {
    std::uint32_t line = 0; // From 1. 0 is unknown.
    std::uint16_t file = 0; // The host's own numbering.

    friend auto operator<=>(SourceLine, SourceLine) = default;
};

// A point or a direction, in centimetres, with z up.
struct Position {
    float x = 0;
    float y = 0;
    float z = 0;

    friend bool operator==(Position, Position) = default;
};

// 100 km. The server refuses a client's position that lies beyond it.
inline constexpr float coordinate_max = 1e7F;

// FGameplayAbilityTargetData.
struct Target {
    std::optional<ActorId> actor{};
    std::optional<Position> position{};
    bool is_weak_spot = false;

    // The runtime fills in the rest, for the target data of an ability that has a weapon.
    Time seen_at{};              // The server's time at which the shooter saw the actor there.
    std::uint32_t cartridge = 0; // Shared by the pellets of one shot.
    float damage = 0;            // After distance and weak spot. 0 for a miss or an ally.

    friend bool operator==(const Target&, const Target&) = default;
};

// The most targets that one `target_data` task may send.
inline constexpr std::size_t targets_max = 1024;

// FGameplayEventData: a message between abilities. It stays on the machine where it was sent.
struct GameplayEvent {
    TagId tag{};
    ActorId instigator{};
    float magnitude = 0;
    std::optional<ActorId> target{}; // Whom a swing has hit.
};

struct CallerValue {
    TagId name{};
    float value = 0;

    friend bool operator==(CallerValue, CallerValue) = default;
};

// The most tags that one application may add to its effect's own.
inline constexpr std::size_t added_tags_max = 16;

// What may differ between two applications of one effect.
struct EffectOptions {
    std::optional<float> level{}; // The default is the level of the effect's source.
    std::vector<CallerValue> set_by_caller{};
    std::optional<Duration> duration{}; // In place of a lasting effect's own.
    std::uint16_t stacks = 1;           // For an effect that stacks.
    std::vector<TagId> added_tags{};    // A lasting effect grants these too.
    std::optional<Position> origin{};   // The default is where its source is.

    friend bool operator==(const EffectOptions&, const EffectOptions&) = default;
};

// What a spec remembers of its source: only what its effect asks about.
struct SourceCapture {
    std::vector<std::pair<AttributeId, float>> attributes{};
    std::vector<TagId> tags{};
};

// FGameplayEffectSpec.
struct EffectSpec {
    EffectId effect{};
    ActorId source{};
    EffectOptions options{};
    std::optional<SourceCapture> captured{}; // Without it, the source is asked at the application.

    // The runtime fills in the rest, for each application.
    std::optional<Duration> period{};
    std::uint64_t unmet = 0; // A bit for each modifier whose tag requirements fail.
};

// FActiveGameplayEffectHandle. It means something only on the machine that gave it.
struct AppliedEffect {
    EffectId effect{};
    ActorId holder{};
    std::uint32_t number = 0; // 0 if the effect was instant, refused or left to the server.
};

// An effect that outlasts its player's logout. Its times are negative if they lie before frame 0.
struct SavedEffect {
    EffectId effect{};
    Time start{};
    Duration duration{}; // From `start`, or `forever`.
    std::uint16_t stacks = 1;
    Time saved_at{};
    float level = 1;
    std::vector<CallerValue> set_by_caller{};
    // Only of a stack by source, which it tells from the others. Without one, the holder is.
    std::optional<ActorId> source{};
    std::vector<TagId> added_tags{};

    friend bool operator==(const SavedEffect&, const SavedEffect&) = default;
};

// A game has broken one of the runtime's rules or limits. The runtime may then only be destroyed.
class RuleError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace laglab
