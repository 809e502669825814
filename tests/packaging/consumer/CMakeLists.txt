# A game that has laglab's source in its own build: from LAGLAB_URL, or else from LAGLAB_FOLDER.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(LAGLAB_URL)
    include(FetchContent)
    FetchContent_Declare(laglab GIT_REPOSITORY ${LAGLAB_URL} GIT_TAG main)
    FetchContent_MakeAvailable(laglab)
else()
    # Where FetchContent builds it, so that the second of the two ways compiles nothing again.
    add_subdirectory(${LAGLAB_FOLDER} _deps/laglab-build)
endif()

foreach(target IN ITEMS laglab laglab_tests game_loop package)
    if(TARGET ${target})
        message(FATAL_ERROR "laglab has added the target ${target}, which nobody asked for.")
    endif()
endforeach()

enable_testing()
add_subdirectory(${laglab_SOURCE_DIR}/examples/game-loop game-loop)
add_subdirectory(${laglab_SOURCE_DIR}/examples/scenario-test scenario-test)
