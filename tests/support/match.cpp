#include "tests/support/match.hpp"

#include <deque>

namespace laglab::test {

class Match::Member final : public Outbox {
public:
    struct Queued {
        MachineId from;
        Time sent;
        Message message;
    };

    Member(Match& match, const Definitions& definitions, const Behaviours& behaviours,
           MachineId machine)
        : id(machine), runtime(definitions, behaviours, machine, *this, match), match_(match) {}

    void send(MachineId to, const Message& message) override {
        match_.members_[index_of(to)]->queue.push_back({id, match_.now_, message});
    }

    void send_state(std::span<const MachineId> to, const Field& field) override {
        for (const MachineId client : to) {
            std::vector<Field>& waiting = match_.members_[index_of(client)]->fields;
            std::erase_if(waiting, [&](const Field& older) {
                return older.actor == field.actor && older.index == field.index &&
                       older.value.index() == field.value.index();
            });
            waiting.push_back(field);
        }
    }

    MachineId id;
    std::deque<Queued> queue;
    std::vector<Field> fields;
    Runtime runtime;

private:
    Match& match_;
};

Match::Match(const Definitions& definitions, const Behaviours& behaviours, EventSink* watcher)
    : watcher_(watcher) {
    for (std::size_t machine = 0; machine < definitions.machine_count(); ++machine) {
        members_.push_back(std::make_unique<Member>(*this, definitions, behaviours,
                                                    static_cast<MachineId>(machine)));
    }
}

Match::~Match() = default;

Runtime& Match::on(MachineId machine) {
    return members_.at(index_of(machine))->runtime;
}

void Match::step() {
    now_ += step_length;
    // The server goes last, so that its answers take a step too.
    for (std::size_t index = 1; index <= members_.size(); ++index) {
        Member& member = *members_[index % members_.size()];
        member.runtime.begin_frame(now_);
        deliver_to(member);
        member.runtime.end_frame();
    }
}

void Match::deliver_to(Member& member) {
    while (!member.queue.empty() && member.queue.front().sent < now_ &&
           (!lets_message_pass || lets_message_pass(member.id, member.queue.front().message))) {
        const Member::Queued queued = member.queue.front();
        member.queue.pop_front();
        member.runtime.receive(queued.from, queued.message);
    }
    std::vector<Field> update;
    std::erase_if(member.fields, [&](const Field& field) {
        const bool passes = !lets_field_pass || lets_field_pass(member.id, field);
        if (passes) {
            update.push_back(field);
        }
        return passes;
    });
    member.runtime.receive_state(update);
}

void Match::run_for(Duration duration) {
    for (const Time end = now_ + duration; now_ < end;) {
        step();
    }
}

void Match::report_final_state() {
    for (const auto& member : members_) {
        member->runtime.report_final_state();
    }
}

std::vector<Event> Match::events_of(MachineId machine, EventKind kind) const {
    std::vector<Event> found;
    for (const Event& event : events) {
        if (event.machine == machine && event.kind == kind && event.cause != Cause::initial) {
            found.push_back(event);
        }
    }
    return found;
}

std::vector<float> Match::values_of(MachineId machine, EventKind kind) const {
    std::vector<float> values;
    for (const Event& event : events_of(machine, kind)) {
        values.push_back(event.value);
    }
    return values;
}

void Match::on_event(const Event& event) {
    events.push_back(event);
    if (watcher_ != nullptr) {
        watcher_->on_event(event);
    }
}

} // namespace laglab::test
