# Each example is a project of its own. Here they are also built, linted and run with ours.
add_subdirectory(game-loop)
add_subdirectory(scenario-test)

foreach(example IN ITEMS game_loop scenario_test)
    laglab_target(${example})
endforeach()
