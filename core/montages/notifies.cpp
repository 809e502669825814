#include "core/montages/notifies.hpp"

namespace laglab::core {

void NotifyCursor::seek(Duration position) {
    reached_ = position;
    next_notify_ = static_cast<std::size_t>(
        std::ranges::lower_bound(montage_->notifies, position, {}, &MontageNotify::at) -
        montage_->notifies.begin());
}

NotifyCursor::Mark NotifyCursor::next() const {
    Mark first;
    if (next_notify_ < montage_->notifies.size()) {
        first = {montage_->notifies[next_notify_].at, Kind::notify, next_notify_};
    }
    for (std::size_t index = 0; index < is_open_.size(); ++index) {
        const MontageNotifyState& state = montage_->notify_states[index];
        if (is_open_[index]) {
            const bool is_inside = reached_ >= state.opens && reached_ < state.closes;
            first = std::min(first, {is_inside ? state.closes : reached_, Kind::state_end, index});
        } else if (reached_ < state.closes) {
            first = std::min(first, {std::max(state.opens, reached_), Kind::state_begin, index});
        }
    }
    return first;
}

bool NotifyCursor::is_within(const Mark& mark, SectionId section) const {
    const Duration end = montage_->end_of(section);
    return mark.position < end ||
           (mark.position == end && (end == montage_->length || mark.kind == Kind::state_end));
}

TagId NotifyCursor::pass(const Mark& mark) {
    reached_ = mark.position;
    if (mark.kind == Kind::notify) {
        return montage_->notifies[next_notify_++].event;
    }
    const MontageNotifyState& state = montage_->notify_states[mark.index];
    is_open_[mark.index] = mark.kind == Kind::state_begin;
    return mark.kind == Kind::state_begin ? state.begin : state.end;
}

std::vector<TagId> NotifyCursor::pending_ends() const {
    std::vector<TagId> ends;
    for (std::size_t index = 0; index < is_open_.size(); ++index) {
        if (is_open_[index]) {
            ends.push_back(montage_->notify_states[index].end);
        }
    }
    return ends;
}

void send_notify(const Machine& machine, Actor& actor, TagId event, const Origin& origin) {
    int times = 1;
    if (const auto fault = actor.notify_faults.lower_bound(event);
        fault != actor.notify_faults.end() && fault->first == event) {
        times = fault->second == NotifyFault::doubled ? 2 : 0;
        actor.notify_faults.erase(fault);
    }
    for (; times > 0; --times) {
        machine.send_event(actor.id, {event, actor.id}, origin);
    }
}

} // namespace laglab::core
