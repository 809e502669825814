find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)

# The page is built in, so that it needs no file and no network.
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${laglab_SOURCE_DIR}
     page/* ${laglab_SOURCE_DIR}/sim/report/page/common/*)
foreach(file IN LISTS files)
    file(READ ${laglab_SOURCE_DIR}/${file} text)
    string(APPEND PAGE_FILES "{\"${file}\", R\"page(${text})page\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${laglab_SOURCE_DIR}/${file})
endforeach()
configure_file(files/playtest_files.hpp.in generated/playtest_files.hpp @ONLY)

laglab_sources(sources .)
laglab_library(playtest ${sources})
target_include_directories(laglab_playtest PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(laglab_playtest
    PUBLIC laglab::sim
    PRIVATE nlohmann_json::nlohmann_json spdlog::spdlog PkgConfig::httplib Threads::Threads)
