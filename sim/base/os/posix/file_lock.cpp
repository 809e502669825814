#include "sim/base/os/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace laglab::sim::os {
namespace {

struct OpenFile final : FileLock {
    explicit OpenFile(const std::string& path)
        : descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
        if (descriptor == -1) {
            throw std::system_error(errno, std::generic_category(), "cannot lock " + path);
        }
    }
    ~OpenFile() override {
        // Closing is not enough while a child that another thread has forked has yet to exec.
        flock(descriptor, LOCK_UN);
        close(descriptor);
    }

    int descriptor;
};

std::unique_ptr<FileLock> lock_file(const std::string& path, int operation) {
    auto file = std::make_unique<OpenFile>(path);
    while (flock(file->descriptor, operation) != 0) {
        if (errno == EWOULDBLOCK) {
            return nullptr;
        }
        if (errno != EINTR) {
            throw std::system_error(errno, std::generic_category(), "cannot lock " + path);
        }
    }
    return file;
}

} // namespace

std::unique_ptr<FileLock> FileLock::wait_for(const std::string& path) {
    return lock_file(path, LOCK_EX);
}

std::unique_ptr<FileLock> FileLock::try_take(const std::string& path) {
    return lock_file(path, LOCK_EX | LOCK_NB);
}

} // namespace laglab::sim::os
