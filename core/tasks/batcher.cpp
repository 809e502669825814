#include "core/tasks/batcher.hpp"

namespace laglab::core {

void Batcher::open(const TryActivate& start) {
    close();
    batch_ = BatchedActivation{start};
}

void Batcher::close() {
    if (batch_) {
        const bool is_worth_it = batch_->targets || batch_->ended;
        next_.send(MachineId::server, is_worth_it ? Message(*batch_) : Message(batch_->start));
        batch_.reset();
    }
}

bool Batcher::takes_targets_of(ActivationId activation) const {
    return batch_ && batch_->start.activation.id == activation && !batch_->targets;
}

void Batcher::send(MachineId to, const Message& message) {
    const auto* signal = std::get_if<ActivationSignal>(&message);
    const auto* end = std::get_if<EndActivation>(&message);
    if (batch_ && signal != nullptr && signal->signal == Signal::targets &&
        takes_targets_of(signal->activation.id)) {
        batch_->targets = signal->targets;
        batch_->shot = signal->shot;
    } else if (batch_ && end != nullptr && !end->cancelled &&
               end->activation.id == batch_->start.activation.id) {
        batch_->ended = true;
        close();
    } else {
        close();
        next_.send(to, message);
    }
}

} // namespace laglab::core
