// Gameplay effects, as definitions hold them.
#pragma once

#include <laglab/core/arena.hpp>
#include <laglab/core/tags.hpp>

#include <variant>

namespace laglab {

// Lasting modifiers combine as (base + add) x multiply / divide x compound + add_final.
enum class Operation : std::uint8_t { add, multiply, divide, compound, add_final, override };

// FAttributeBasedFloat.
struct CapturedAttribute {
    enum class Of : std::uint8_t { source, target };

    AttributeId attribute{};
    Of of = Of::source;
    bool is_snapshot = false; // If not, a lasting effect follows the attribute as it changes.
};

// FSetByCallerFloat.
struct SetByCaller {
    TagId name{};
};

// Worked out by an entry of Behaviours::magnitudes.
struct CustomCalculation {};

// FGameplayEffectModifierMagnitude: coefficient x (factor + pre_add) + post_add. Without a factor,
// it is the coefficient.
struct Magnitude {
    using Factor =
        std::variant<std::monostate, CurveId, CapturedAttribute, SetByCaller, CustomCalculation>;

    // In Behaviours::magnitudes, in place of the position of a modifier.
    static constexpr std::size_t of_duration = SIZE_MAX;
    static constexpr std::size_t of_period = SIZE_MAX - 1;

    float coefficient = 1;
    Factor factor{};
    float pre_add = 0;
    float post_add = 0;
};

// FGameplayModifierInfo.
struct Modifier {
    using Factor = Magnitude::Factor;

    // Only so many of an effect's first modifiers can have tag requirements.
    static constexpr std::size_t conditional_max = 64;

    AttributeId attribute{};
    Operation operation = Operation::add;
    // With a factor, the modifier's size is magnitude x (factor + pre_add) + post_add.
    float magnitude = 0;
    Factor factor{};
    float pre_add = 0;
    float post_add = 0;
    // Judged once, when the effect is applied.
    TagRequirements of_source{};
    TagRequirements of_target{};

    [[nodiscard]] Magnitude size() const { return {magnitude, factor, pre_add, post_add}; }
};

// FConditionalGameplayEffect.
struct AdditionalEffect {
    EffectId effect{};
    TagRequirements of_source{};
    bool copies_set_by_caller = false;
};

struct Stacking {
    enum class By : std::uint8_t { target, source };
    enum class OnReapply : std::uint8_t { refresh, keep, extend };
    enum class OnExpiry : std::uint8_t { clear, remove_one, refresh };
    enum class OnOverflow : std::uint8_t { apply, deny, clear };

    // The most that the wire can count. Without a limit, one more is a RuleError.
    static constexpr std::uint16_t stacks_max = UINT16_MAX;

    By by = By::target;
    std::optional<std::uint16_t> limit{};
    OnReapply duration = OnReapply::refresh;
    bool resets_period = true;
    OnExpiry expiry = OnExpiry::clear;
    OnOverflow overflow = OnOverflow::apply;
    std::vector<EffectId> overflow_effects{};

    [[nodiscard]] bool is_full(int stacks) const { return limit && stacks >= *limit; }
};

// FGameplayAbilitySpecDef.
struct GrantedAbility {
    enum class OnRemoval : std::uint8_t { cancel, finish, keep };

    AbilityId ability{};
    OnRemoval on_removal = OnRemoval::cancel;
};

// What an active effect does, on the server, when its holder gets a gameplay event.
struct Reaction {
    enum class Party : std::uint8_t { holder, instigator, source };
    enum class ActorKind : std::uint8_t { any, player, npc };

    struct Filter {
        Party actor = Party::instigator;
        ActorKind kind = ActorKind::any;
        TagRequirements tags{};
    };

    TagId event{};
    std::uint16_t from_stacks = 1;
    Filter filter{};
    Party by = Party::holder; // Applies the effects, and activates the abilities.
    Party to = Party::holder; // Gets the effects.
    std::vector<EffectId> effects{};
    std::vector<AbilityId> abilities{};
    std::optional<Duration> duration{}; // For the effects, in place of their own.
    Duration extension{};               // Of the reacting effect. It may be negative.
    bool consumes = false;              // Removes the reacting effect.
};

// UGameplayEffect.
struct EffectDefinition {
    enum class OnResume : std::uint8_t { keep, reset, execute };
    enum class AfterLogout : std::uint8_t { lost, paused, running };

    std::string name{};
    std::optional<Duration> duration{}; // None is instant, `forever` is infinite.
    std::optional<Duration> period{};
    bool execute_on_apply = true;       // Whether a periodic effect also ticks when applied.
    std::optional<Stacking> stacking{}; // None makes each application an instance of its own.
    std::vector<Modifier> modifiers{};
    std::vector<TagId> granted_tags{};
    std::vector<TagId> cues{};

    std::vector<TagId> tags{}; // Describe the effect itself. Its granted tags do so too.
    TagRequirements to_apply{};
    TagRequirements ongoing{};           // It is inhibited while these are not met.
    OnResume on_resume = OnResume::keep; // What its period does then.
    std::vector<TagId> immunities{};     // Effects that these describe are refused meanwhile.
    std::vector<TagId> removes{};        // Effects that these describe go when it is applied.
    std::vector<GrantedAbility> granted_abilities{};
    std::vector<Reaction> reactions{};
    std::optional<Aura> aura{};
    AfterLogout after_logout = AfterLogout::lost;

    // In seconds, worked out at each application. Each replaces the value of `duration` or
    // `period`, which must still have one.
    std::optional<Magnitude> duration_magnitude{};
    std::optional<Magnitude> period_magnitude{};
    std::vector<AdditionalEffect> additional{}; // Applied after it, to the same target.
    TagRequirements removal{};   // If there are any, it goes or is refused when they are met.
    std::vector<TagId> blocks{}; // Abilities that these describe cannot start meanwhile.
    double chance = 1;           // Of being applied. Each machine rolls for itself.

    // The ticks of a stack, and those that start afresh on resuming, hang on the server's timing.
    [[nodiscard]] bool has_steady_ticks() const {
        return period && !period_magnitude && !stacking && on_resume == OnResume::keep;
    }
};

} // namespace laglab
