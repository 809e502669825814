cmake_minimum_required(VERSION 3.25)
project(game_loop LANGUAGES CXX)

# A project around this one may have brought laglab in, by add_subdirectory or FetchContent.
if(NOT TARGET laglab::net)
    find_package(laglab 0.1 REQUIRED COMPONENTS core net)
endif()

add_executable(game_loop main.cpp)
target_link_libraries(game_loop PRIVATE laglab::core laglab::net)

enable_testing()
add_test(NAME examples/game-loop COMMAND game_loop)
set_tests_properties(examples/game-loop PROPERTIES
    PASS_REGULAR_EXPRESSION "Mana is 70.*Mana is 40.*rejected.*Mana is 70.*server has 70, and the player sees 70")
