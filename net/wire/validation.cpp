#include "net/wire/validation.hpp"

#include "net/wire/bytes.hpp"

#include <cmath>

namespace laglab::net {
namespace {

void require(bool condition, const char* complaint) {
    if (!condition) {
        throw DecodeError(complaint);
    }
}

template <class Id, class Definition>
void require_in(const Table<Id, Definition>& table, Id id) {
    require(index_of(id) < table.size(), "an id is not in the definitions");
}

class Validator {
public:
    explicit Validator(const Definitions& definitions) : definitions_(definitions) {}

    void operator()(const TryActivate& message) const { all(message.activation, message.key); }
    void operator()(const RequestActivation& message) const { all(message.actor, message.ability); }
    void operator()(const ActivationAccepted& message) const {
        all(message.activation, message.key);
    }
    void operator()(const ActivationRejected& message) const {
        all(message.activation, message.key);
    }
    void operator()(const OwnerSignal& message) const {
        all(message.activation, message.key, message.targets);
        require(message.signal <= Signal::targets, "the signal is unknown");
    }
    void operator()(const EndActivation& message) const { all(message.activation); }
    void operator()(const ExecuteCue& message) const {
        all(message.actor, message.cue, message.key);
    }

    void operator()(std::uint16_t index, const AttributeState& state) const {
        all(AttributeId{index}, state.base, state.current);
    }
    void operator()(std::uint16_t /*slot*/, const EffectState& state) const {
        if (state.serial != Serial::none) {
            all(state.effect, state.source, state.key);
        }
    }
    void operator()(std::uint16_t index, const TagState& /*state*/) const { all(TagId{index}); }
    void operator()(std::uint16_t /*index*/, const MontageState& state) const {
        all(state.montage, state.start);
        require(state.status <= MontageState::Status::playing, "the montage's status is unknown");
    }
    void operator()(std::uint16_t slot, const CaughtUpKey& state) const {
        all(state.key);
        require(slot == state.key.number % key_ring_size, "a key is in the wrong slot");
    }

    template <class... Values>
    void all(const Values&... values) const {
        (check(values), ...);
    }

private:
    void check(ActorId id) const { require_in(definitions_.actors, id); }
    void check(AbilityId id) const { require_in(definitions_.abilities, id); }
    void check(AttributeId id) const { require_in(definitions_.attributes, id); }
    void check(EffectId id) const { require_in(definitions_.effects, id); }
    void check(MontageId id) const { require_in(definitions_.montages, id); }
    void check(TagId id) const { require_in(definitions_.tags, id); }
    void check(const ActivationRef& ref) const { all(ref.actor, ref.ability); }
    static void check(float value) { require(std::isfinite(value), "a number is not finite"); }
    static void check(Time time) {
        require(time >= Time{0} && time < forever / 4, "a time is out of range");
    }
    static void check(PredictionKey key) {
        require(key.number <= PredictionKey::number_max, "a key is out of range");
    }
    void check(const std::vector<Target>& targets) const {
        require(targets.size() <= targets_max, "there are too many targets");
        for (const Target& target : targets) {
            if (target.actor) {
                check(*target.actor);
            }
            if (target.position) {
                all(target.position->x, target.position->y, target.position->z);
            }
        }
    }

    const Definitions& definitions_;
};

} // namespace

void validate(const Message& message, const Definitions& definitions) {
    std::visit(Validator(definitions), message);
}

void validate(const Field& field, const Definitions& definitions) {
    const Validator validator(definitions);
    validator.all(field.actor);
    std::visit([&](const auto& value) { validator(field.index, value); }, field.value);
}

} // namespace laglab::net
