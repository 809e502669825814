#include "sim/base/os/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <tuple>
#include <utility>

namespace laglab::sim::os {

FileLock FileLock::wait_for(const std::string& path) {
    FileLock lock(path);
    std::ignore = lock.take(path, true);
    return lock;
}

std::optional<FileLock> FileLock::try_take(const std::string& path) {
    FileLock lock(path);
    return lock.take(path, false) ? std::optional(std::move(lock)) : std::nullopt;
}

FileLock::FileLock(const std::string& path)
    : descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor_ == -1) {
        throw std::system_error(errno, std::generic_category(), "cannot lock " + path);
    }
}

FileLock::FileLock(FileLock&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}

FileLock& FileLock::operator=(FileLock&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
}

FileLock::~FileLock() {
    if (descriptor_ != -1) {
        // Closing is not enough while a child that another thread has forked has yet to exec.
        flock(descriptor_, LOCK_UN);
        close(descriptor_);
    }
}

bool FileLock::take(const std::string& path, bool may_wait) const {
    while (flock(descriptor_, may_wait ? LOCK_EX : LOCK_EX | LOCK_NB) != 0) {
        if (errno == EWOULDBLOCK) {
            return false;
        }
        if (errno != EINTR) {
            throw std::system_error(errno, std::generic_category(), "cannot lock " + path);
        }
    }
    return true;
}

} // namespace laglab::sim::os
