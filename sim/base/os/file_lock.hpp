#pragma once

#include <memory>
#include <string>

namespace laglab::sim::os {

// An exclusive lock on a file or folder that exists, among all who ask, in any process or thread.
// It ends with this object or its process, leaves nothing behind, and does not pass to children.
// A file that is replaced is another file, so lock the folder of one that `replace_file` writes.
class FileLock {
public:
    // Waits for whoever has it. Throws std::system_error.
    static std::unique_ptr<FileLock> wait_for(const std::string& path);
    // Null if another has it. Throws std::system_error.
    static std::unique_ptr<FileLock> try_take(const std::string& path);

    virtual ~FileLock() = default;
};

} // namespace laglab::sim::os
