find_package(cereal REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)
# Standalone asio comes with no CMake package.
find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)

laglab_library(net
    connection/connection.cpp
    connection/reliable_channel.cpp
    connection/state_channel.cpp
    link/link.cpp
    link/seeded_fates.cpp
    nodes/lobby.cpp
    nodes/node.cpp
    proxy/proxy.cpp
    proxy/relay.cpp
    proxy/tcp_entrance.cpp
    proxy/udp_entrance.cpp
    sockets/open.cpp
    sockets/tcp.cpp
    sockets/udp.cpp
    wire/codec.cpp
    wire/handshake_codec.cpp
    wire/labels.cpp
    wire/packet.cpp
    wire/siphash.cpp
    wire/validation.cpp
)
target_include_directories(laglab_net SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})
target_link_libraries(laglab_net
    PUBLIC laglab::core
    PRIVATE cereal::cereal spdlog::spdlog Threads::Threads)
