// Everything that laglab needs from POSIX: child processes, the stream to each, and signals.
#pragma once

#include <laglab/net/bytes.hpp>

#include <chrono>
#include <string>

namespace laglab::sim::os {

// One end of the two-way stream between a parent and its child. It does not own the descriptor.
class Stream {
public:
    explicit Stream(int descriptor) : descriptor_(descriptor) {}
    // In a child, the stream to its parent.
    static Stream to_parent();

    // Blocks until all is written. False if the other end is gone.
    [[nodiscard]] bool write(net::ByteView bytes) const;
    // Writes what fits without blocking, and takes that off the front.
    void write_some(net::Bytes& bytes) const;
    // Replaces `bytes` with some of what is waiting, without blocking. False at the stream's end.
    [[nodiscard]] bool read(net::Bytes& bytes) const;

    // For whoever does own the descriptor.
    void close() const;
    // Of a socket that is about to listen: it is refused a port that another holds, gets one that
    // was just given up, and does not pass to children.
    void prepare_to_listen() const;

    // Returns when one of them can be read, a signal arrives, or the time is up.
    static void wait_for_any(std::span<const Stream> streams, std::chrono::milliseconds limit);

private:
    int descriptor_;
};

// A process that cannot outlive its owner: it is killed when this object is destroyed and, on
// Linux, when the thread that made it ends in any way. Its standard input is its stream.
class Child {
public:
    // The first word is the program's path. Throws std::system_error.
    explicit Child(std::vector<std::string> command);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child();

    [[nodiscard]] Stream stream() const { return Stream(descriptor_); }
    [[nodiscard]] int id() const { return id_; }
    // Waits a little for it to exit, and says how it did: "was killed by signal 9".
    std::string await_exit();

private:
    int id_ = 0;
    int descriptor_ = -1;
    bool has_exited_ = false;
};

// Replaces `text` with what is waiting on standard input, without blocking. A process in the
// background leaves its terminal alone. False at the end of the input.
bool read_typed(std::string& text);

// The path of the running program.
std::string own_executable();

// From now on SIGINT, SIGTERM and SIGHUP are only noted, so that children can be ended in order.
void defer_interrupts();
bool is_interrupted();
// From now on they end this process again.
void stop_deferring_interrupts();
// If one was noted, ends this process as that signal would have.
void exit_if_interrupted();

} // namespace laglab::sim::os
