// The time and memory of the program as a whole. An argument replaces the small scenario.
#include "tools/bench/latency.hpp"
#include "tools/bench/main.hpp"
#include "tools/bench/workloads.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace laglab::bench {
namespace {

struct Usage {
    double milliseconds = 0;
    double megabytes = 0;
};

Usage usage_of(std::vector<std::string> command) {
    std::vector<char*> words(command.size() + 1);
    std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t actions{};
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    const Clock::time_point start = Clock::now();
    pid_t id = 0;
    const int error = posix_spawn(&id, words[0], &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    int status = 0;
    rusage usage{};
    // On a lossy link, some seeds fail their expectations.
    if (error != 0 || wait4(id, &status, 0, &usage) != id || !WIFEXITED(status) ||
        WEXITSTATUS(status) > 1) {
        throw std::runtime_error(fmt::format("this did not run: {}", fmt::join(command, " ")));
    }
    return {std::chrono::duration<double, std::milli>(Clock::now() - start).count(),
            static_cast<double>(usage.ru_maxrss) / 1024};
}

// The median time of that many, and the most memory.
Usage typical_usage_of(const std::vector<std::string>& command, int times) {
    std::vector<double> samples;
    double megabytes = 0;
    for (; times > 0; --times) {
        const Usage usage = usage_of(command);
        samples.push_back(usage.milliseconds);
        megabytes = std::max(megabytes, usage.megabytes);
    }
    return {percentile(samples, 50), megabytes};
}

std::vector<std::string> command_for(std::vector<std::string> words, const Workload& workload) {
    words.insert(words.begin(), LAGLAB_PROGRAM);
    words.push_back(workload.file);
    std::ranges::copy(workload.options(), std::back_inserter(words));
    return words;
}

void measure_start(const Workload& small) {
    const Usage nothing = typical_usage_of({"/bin/true"}, 200);
    const Usage ours = typical_usage_of(command_for({"run"}, small), 200);
    fmt::print("laglab run: {:.1f} ms and {:.1f} MB; /bin/true: {:.1f} ms (to reach: 10 ms more, "
               "and 20 MB)\n",
               ours.milliseconds, ours.megabytes, nothing.milliseconds);
}

void measure_sweep(const Workload& small) {
    constexpr int seeds = 50'000;
    const Workload lossy = small.with("jitter=20ms").with("loss=5%");
    const auto rate_on = [&](const std::string& jobs) {
        const auto command =
            command_for({"sweep", "--seeds", std::to_string(seeds), "--jobs", jobs}, lossy);
        return 1000.0 * seeds / typical_usage_of(command, 3).milliseconds;
    };
    const double one = rate_on("1");
    const double two = rate_on("2");
    const double apart = 1000 / typical_usage_of(command_for({"run"}, lossy), 200).milliseconds;
    fmt::print("sweep: {:.0f} runs a second on one thread (to reach: 10000), {:.0f} times the "
               "{:.0f} of a process for each\n"
               "       {:.0f} on two, which is {:.2f} times as many (to reach: 1.8)\n",
               one, one / apart, apart, two, two / one);
}

void measure_memory() {
    const auto megabytes = [](const Workload& workload) {
        return usage_of(command_for({"run"}, workload)).megabytes;
    };
    fmt::print(
        "memory of firing for 60, 600 and 6000 s: {:.1f}, {:.1f} and {:.1f} MB (to reach: flat)\n",
        megabytes(firing(8)), megabytes(firing(8).with("duration=600s")),
        megabytes(firing(8).with("duration=6000s")));
    fmt::print("memory of 100 players: {:.0f} MB standing, {:.0f} MB strafing (to reach: 200 MB)\n",
               megabytes(standing_brawl(100)), megabytes(brawl(100)));
}

} // namespace

void run(std::span<char*> arguments) {
    const Workload small{arguments.size() > 1 ? arguments[1] : "scenarios/combos/parried.yaml"};
    measure_start(small);
    measure_sweep(small);
    measure_memory();
}

} // namespace laglab::bench
