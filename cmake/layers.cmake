# A layer may include only its own headers and those of the layers that it names.

# Makes `target` fail to build if a file in `folder` includes a private header that is neither in
# that folder nor under one of the paths that follow. Paths are from the project's root.
function(laglab_limit_includes target folder)
    string(MAKE_C_IDENTIFIER ${folder} name)
    set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${name}.includes)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_includes.cmake)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${laglab_SOURCE_DIR}/${folder}/*.[ch]pp)
    add_custom_command(OUTPUT ${stamp} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} "-DALLOWED=${ARGN}" -P ${script}
        COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
        WORKING_DIRECTORY ${laglab_SOURCE_DIR}
        DEPENDS ${files} ${script}
        COMMENT "Checking the includes of ${folder}")
    # Among the target's own sources, it would wait for every library that the target links.
    add_custom_target(${name}_includes DEPENDS ${stamp})
    add_dependencies(${target} ${name}_includes)
endfunction()
