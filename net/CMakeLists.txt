find_package(cereal REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)
# These two are used as headers only, and come with no CMake package.
find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

laglab_sources(sources .)
laglab_library(net ${sources})
laglab_limit_includes(laglab_net net core/base core/prediction)
target_include_directories(laglab_net SYSTEM PRIVATE ${ASIO_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
# Whoever links the installed library has no need of those that are only headers.
target_link_libraries(laglab_net
    PUBLIC laglab::core
    PRIVATE $<BUILD_INTERFACE:cereal::cereal> spdlog::spdlog Threads::Threads)
