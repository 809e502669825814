#pragma once

#include "tests/support/files.hpp"

namespace laglab::test {

// A program, by default laglab, running with its output going to files.
class Program {
public:
    explicit Program(std::vector<std::string> arguments, const char* program = LAGLAB_PROGRAM,
                     std::string_view input = {});
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program();

    [[nodiscard]] int id() const { return id_; }
    // Waits for it. Returns its exit status, or minus the signal that ended it.
    int finish();
    [[nodiscard]] std::string out() const { return folder_.read("out"); }
    [[nodiscard]] std::string err() const { return folder_.read("err"); }

private:
    TempFolder folder_;
    int id_ = 0;
    std::optional<int> status_;
};

// Waits until a server or a proxy says where it listens.
std::uint16_t port_of(const Program& program);

// Waits for a condition for far longer than even a busy machine needs. False if it never held.
bool eventually(const std::function<bool()>& holds);

} // namespace laglab::test
