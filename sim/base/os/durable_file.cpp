#include "sim/base/os/durable_file.hpp"

#include "sim/base/os/platform.hpp"

#include <uv.h>

#include <algorithm>
#include <filesystem>
#include <system_error>

namespace laglab::sim::os {
namespace {

// Makes one of libuv's file calls, and waits for its result.
template <class Call, class... Arguments>
int call_now(Call call, Arguments... arguments) {
    uv_fs_t request;
    const int result = call(nullptr, &request, arguments..., nullptr);
    uv_fs_req_cleanup(&request);
    return result;
}

} // namespace

void replace_file(const std::string& path, std::string_view contents) {
    const std::string target = final_path_of(path);
    const std::string temporary = target + "." + std::to_string(uv_os_getpid()) + ".new";
    const int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_TRUNC;
    const uv_file file =
        checked(call_now(uv_fs_open, temporary.c_str(), flags, 0666), "cannot write " + path);
    std::error_code ignored;
    if (const auto old = std::filesystem::status(target, ignored); std::filesystem::exists(old)) {
        std::filesystem::permissions(temporary, old.permissions(), ignored);
    }
    int result = 0;
    while (result >= 0 && !contents.empty()) {
        // Writing only reads it.
        const uv_buf_t rest =
            uv_buf_init(const_cast<char*>(contents.data()), static_cast<unsigned>(contents.size()));
        result = call_now(uv_fs_write, file, &rest, 1U, -1);
        contents.remove_prefix(static_cast<std::size_t>(std::max(result, 0)));
    }
    result = result < 0 ? result : call_now(uv_fs_fsync, file);
    result = std::min(result, call_now(uv_fs_close, file));
    result = result < 0 ? result : call_now(uv_fs_rename, temporary.c_str(), target.c_str());
    if (result < 0) {
        std::filesystem::remove(temporary, ignored);
    }
    checked(result, "cannot write " + path);
}

std::string final_path_of(const std::string& path) {
    namespace fs = std::filesystem;
    constexpr int links_max = 40;
    // By hand, because `canonical` gives up on a link to a file that is yet to be made.
    fs::path target = fs::absolute(path);
    std::error_code ignored;
    for (int links = 0; links < links_max && fs::is_symlink(target, ignored); ++links) {
        target = target.parent_path() / fs::read_symlink(target);
    }
    return target.string();
}

} // namespace laglab::sim::os
