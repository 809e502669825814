#include "sim/search/probe.hpp"

#include <fmt/core.h>

namespace laglab::sim {
namespace {

class PacketLog final : public EventSink {
public:
    PacketLog(Probe& probe, Duration duration, EventSink* next)
        : probe_(probe), duration_(duration), next_(next) {}

    void on_event(const Event& event) override {
        if (event.kind == EventKind::packet_sent || event.kind == EventKind::packet_lost) {
            begin_packet(event);
        } else if (event.kind == EventKind::packet_carried && std::exchange(is_empty_, false)) {
            add_packet(event);
        } else if (event.kind == EventKind::fault_matched) {
            probe_.fault_times.emplace(event.related, event.time);
        }
        if (next_ != nullptr) {
            next_->on_event(event);
        }
    }

private:
    void begin_packet(const Event& event) {
        ++probe_.packet_count;
        const bool is_first_of_frame = event.reason == 0;
        packet_ = {.from = event.machine,
                   .to = MachineId{event.subject},
                   .sent = event.time,
                   .ordinal = is_first_of_frame ? 0 : packet_.ordinal};
        if (event.kind == EventKind::packet_sent) {
            packet_.arrival = event.time + Duration{event.related};
        }
        is_empty_ = true;
    }

    void add_packet(const Event& cargo) {
        packet_.kind = static_cast<net::MessageKind>(cargo.reason);
        if (cargo.related != 0) {
            packet_.ability = static_cast<AbilityId>(cargo.related - 1);
        }
        if (packet_.sent <= duration_) {
            probe_.packets.push_back(packet_);
        }
        ++packet_.ordinal;
    }

    Probe& probe_;
    Duration duration_;
    EventSink* next_;
    SentPacket packet_;
    bool is_empty_ = false;
};

} // namespace

Prober::Prober(const Scenario& scenario)
    : original_(scenario), scenario_(scenario),
      added_place_{&scenario_.add_source("an added fault", false), 1, 1},
      runner_(std::make_unique<Runner>(scenario_)) {}

Probe Prober::run(const Trial& trial, EventSink* watcher) {
    set_up(trial);
    Probe probe;
    PacketLog log(probe, scenario_.duration, watcher);
    try {
        const Result result =
            runner_->run(trial.seed, {.watcher = &log, .explains_failure = false});
        probe.digest = result.digest;
        add_symptoms(result, probe);
    } catch (const InputError& error) {
        const std::string message = error.what();
        probe.symptoms.emplace(
            Symptom{Symptom::Sort::script_error, "", message.substr(0, message.find(": "))},
            message);
        runner_ = std::make_unique<Runner>(scenario_);
    }
    return probe;
}

// The runner's scripts depend on none of these parts.
void Prober::set_up(const Trial& trial) {
    std::vector<FaultRule>& faults = scenario_.network_plan.faults;
    faults.resize(original_.network_plan.faults.size());
    for (const FaultRule& fault : trial.faults) {
        faults.emplace_back(fault).place = added_place_;
    }
    scenario_.steps.resize(original_.steps.size());
    for (std::size_t index = 0; index < original_.steps.size(); ++index) {
        scenario_.steps[index].at =
            trial.step_times.empty() ? original_.steps[index].at : trial.step_times[index];
    }
    std::ranges::copy(trial.added_steps, std::back_inserter(scenario_.steps));
    for (std::size_t index = 0; index < original_.clients.size(); ++index) {
        scenario_.clients[index].phase =
            trial.phases.empty() ? original_.clients[index].phase : trial.phases[index];
    }
}

void Prober::add_symptoms(const Result& result, Probe& probe) const {
    for (const Failure& failure : result.failures) {
        if (std::ranges::count(scenario_.network_plan.faults, failure.place, &FaultRule::place) ==
            0) {
            probe.symptoms.emplace(Symptom{Symptom::Sort::expectation, "", failure.place.text()},
                                   failure.sentence());
        }
    }
    for (const Finding& finding : result.findings) {
        if (finding.fails_run()) {
            const bool is_in_file = scenario_.sources.at(finding.line.file)->is_file;
            probe.symptoms.emplace(Symptom{Symptom::Sort::finding,
                                           std::string(info_of(finding.kind).name),
                                           is_in_file ? scenario_.text_of(finding.line) : ""},
                                   finding.message);
        }
    }
}

} // namespace laglab::sim
