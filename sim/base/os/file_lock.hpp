#pragma once

#include <optional>
#include <string>

namespace laglab::sim::os {

// The sole hold on a file or folder that exists, among all who ask, in any process or thread.
// It ends with this object or its process, leaves nothing behind, and does not pass to children.
// A file that is replaced is another file, so lock the folder of one that `replace_file` writes.
class FileLock {
public:
    // Waits for whoever has it. Throws std::system_error.
    static FileLock wait_for(const std::string& path);
    // Nothing if another has it. Throws std::system_error.
    static std::optional<FileLock> try_take(const std::string& path);

    FileLock(FileLock&& other) noexcept;
    FileLock& operator=(FileLock&& other) noexcept;
    ~FileLock();

private:
    explicit FileLock(const std::string& path);
    // False if it would have to wait, and may not.
    [[nodiscard]] bool take(const std::string& path, bool may_wait) const;

    int descriptor_;
};

} // namespace laglab::sim::os
