#include "sim/posix/durable_file.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <tuple>

namespace laglab::sim::posix {

void replace_file(const std::string& path, std::string_view contents) {
    const std::string draft = path + "." + std::to_string(getpid()) + ".new";
    std::FILE* file = std::fopen(draft.c_str(), "wbe");
    const bool is_written =
        file != nullptr &&
        std::fwrite(contents.data(), 1, contents.size(), file) == contents.size() &&
        std::fflush(file) == 0 && fsync(fileno(file)) == 0;
    const bool is_closed = file != nullptr && std::fclose(file) == 0;
    if (!is_written || !is_closed || std::rename(draft.c_str(), path.c_str()) != 0) {
        const int error = errno;
        std::ignore = std::remove(draft.c_str());
        throw std::system_error(error, std::generic_category(), "cannot write " + path);
    }
}

} // namespace laglab::sim::posix
