#pragma once

#include "core/base/machine.hpp"

namespace laglab::core {

// AGameStateBase::GetServerWorldTimeSeconds. A client takes each sample for the present, so its
// estimate trails the server by the time that a sample travels.
class ServerClock {
public:
    explicit ServerClock(Machine& machine) : machine_(machine) {}

    // On the server: sends a sample now, and at each interval from now on.
    void send_samples() {
        machine_.for_each_online_client(
            [&](MachineId client) { machine_.outbox.send(client, ServerTime{machine_.now}); });
        timer_ = machine_.timers.start(machine_.now + interval, [this] { send_samples(); });
    }

    // It goes half of the way to a running mean.
    void receive(ServerTime sample) {
        samples_ = std::min(samples_ + 1, samples_max);
        mean_ += (machine_.now - sample.time - mean_) / samples_;
        Duration& lag = machine_.server_time_lag;
        lag = samples_ == 1 ? mean_ : (lag + mean_) / 2;
    }

private:
    static constexpr Duration interval{100'000};
    static constexpr int samples_max = 250;

    Machine& machine_;
    Timer timer_;
    Duration mean_{};
    int samples_ = 0;
};

} // namespace laglab::core
