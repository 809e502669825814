#include "core/arena/vectors.hpp"
#include "core/base/overloaded.hpp"
#include "sim/run/step_player.hpp"

#include <limits>

namespace laglab::sim {
namespace {

// How many times a flooding client asks for each activation.
constexpr int flood_copies = 200;

// The members of a message that a cheat may want to change. Each is null if it has none.
struct MessageFields {
    ActorId* actor = nullptr;
    ActivationId* activation = nullptr;
    PredictionKey* key = nullptr;
    std::vector<Target>* targets = nullptr;
    bool is_start = false;
};

MessageFields fields_of(Message& message) {
    const auto of_start = [](TryActivate& start) {
        return MessageFields{&start.activation.actor, &start.activation.id, &start.key, nullptr,
                             true};
    };
    return std::visit(Overloaded{
                          of_start,
                          [&](BatchedActivation& batch) {
                              MessageFields fields = of_start(batch.start);
                              fields.targets = batch.targets ? &*batch.targets : nullptr;
                              return fields;
                          },
                          [](ActivationSignal& signal) {
                              return MessageFields{
                                  &signal.activation.actor, &signal.activation.id,
                                  signal.key ? &signal.key : nullptr,
                                  signal.signal == Signal::targets ? &signal.targets : nullptr};
                          },
                          [](EndActivation& end) {
                              return MessageFields{&end.activation.actor, &end.activation.id};
                          },
                          [](RequestActivation& request) { return MessageFields{&request.actor}; },
                          [](Moves& moves) { return MessageFields{&moves.actor}; },
                          [](auto& /*other*/) { return MessageFields{}; },
                      },
                      message);
}

PredictionKey key_after(PredictionKey key, int count) {
    key.number =
        static_cast<std::uint16_t>(((key.number - 1 + count) % PredictionKey::number_max) + 1);
    return key;
}

class Tamperer {
public:
    Tamperer(const StartCheat& step, const Runtime& runtime) : step_(step), runtime_(&runtime) {}

    void operator()(const Message& original, Outbox& outbox) {
        using enum StartCheat::Kind;
        Message message = original;
        const MessageFields fields = fields_of(message);
        if (step_.kind == act_for && fields.actor != nullptr) {
            *fields.actor = step_.victim;
        } else if (step_.kind == replay_keys && fields.key != nullptr) {
            *fields.key = last_key_ = last_key_ ? last_key_ : *fields.key;
        } else if (step_.kind == invent_keys && fields.key != nullptr) {
            *fields.key = {key_after(*fields.key, 1000).number, MachineId::server};
        } else if (step_.kind == forge_hits && fields.targets != nullptr) {
            forge(*fields.targets);
        } else if (step_.kind == absurd_numbers) {
            make_absurd(message, fields);
        } else if (step_.kind == flood) {
            send_copies(message, fields, outbox);
        } else if (step_.kind == withhold_targets && fields.targets != nullptr) {
            if (const auto* batch = std::get_if<BatchedActivation>(&message)) {
                outbox.send(MachineId::server, batch->start);
            }
            return;
        }
        outbox.send(MachineId::server, message);
    }

private:
    void forge(std::vector<Target>& targets) const {
        const Body body;
        const Position head =
            runtime_->position(step_.victim) + Position{0, 0, body.height - body.weak_spot_radius};
        for (Target& target : targets) {
            target = {step_.victim, head, true, target.seen_at};
        }
    }

    static void make_absurd(Message& message, const MessageFields& fields) {
        constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
        if (fields.targets != nullptr) {
            for (Target& target : *fields.targets) {
                target.position = {not_a_number, std::numeric_limits<float>::infinity(), 0};
            }
        } else if (auto* moves = std::get_if<Moves>(&message)) {
            for (Stride& stride : moves->strides) {
                stride.x = not_a_number;
            }
        }
    }

    // Each copy has a new id and key, and the message itself comes last.
    void send_copies(Message& message, const MessageFields& fields, Outbox& outbox) {
        const auto renumber = [&] {
            *fields.key = last_key_ = last_key_ ? key_after(last_key_, 1) : *fields.key;
        };
        if (fields.activation != nullptr) {
            fields.activation->number *= flood_copies;
        }
        if (fields.is_start && fields.activation != nullptr && fields.key != nullptr) {
            fields.activation->number -= flood_copies - 1;
            for (int copy = 1; copy < flood_copies; ++copy, ++fields.activation->number) {
                renumber();
                outbox.send(MachineId::server, message);
            }
        }
        if (fields.key != nullptr) {
            renumber();
        }
    }

    StartCheat step_;
    const Runtime* runtime_;
    PredictionKey last_key_;
};

} // namespace

Cheat make_cheat(const StartCheat& step, const Runtime& runtime) {
    if (step.kind == StartCheat::Kind::none || step.kind == StartCheat::Kind::skip_checks) {
        return {step.kind == StartCheat::Kind::skip_checks};
    }
    return {.tamper = Tamperer(step, runtime)};
}

} // namespace laglab::sim
