# find_package(laglab [COMPONENTS core net sim program]) gives a target laglab::NAME for each.
# Without components it gives all that were installed. Only the dependencies of those that are
# asked for must be present.
include(CMakeFindDependencyMacro)

set(_laglab_wanted "")
foreach(_laglab_part IN ITEMS core net sim program)
    if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/laglab-${_laglab_part}-targets.cmake" AND
       (NOT laglab_FIND_COMPONENTS OR _laglab_part IN_LIST laglab_FIND_COMPONENTS))
        list(APPEND _laglab_wanted ${_laglab_part})
    endif()
endforeach()
foreach(_laglab_part IN LISTS laglab_FIND_COMPONENTS)
    if(laglab_FIND_REQUIRED_${_laglab_part} AND NOT _laglab_part IN_LIST _laglab_wanted)
        set(laglab_NOT_FOUND_MESSAGE "This laglab has no component '${_laglab_part}'.")
        set(laglab_FOUND FALSE)
        return()
    endif()
endforeach()

if("sim" IN_LIST _laglab_wanted)
    list(PREPEND _laglab_wanted net)
    find_dependency(fmt)
    find_dependency(Iconv)
    find_dependency(PkgConfig)
    include("${CMAKE_CURRENT_LIST_DIR}/laglab-c-libraries.cmake")
    laglab_find_c_libraries(QUIET)
    if(NOT (laglab_lua_FOUND AND laglab_uv_FOUND AND laglab_yaml_FOUND AND laglab_xxhash_FOUND AND
            TARGET libcsv::csv))
        set(laglab_NOT_FOUND_MESSAGE
            "laglab::sim needs Lua 5.4, libcsv, libuv, libyaml and xxHash, and not all were found.")
        set(laglab_FOUND FALSE)
        return()
    endif()
endif()
if("net" IN_LIST _laglab_wanted)
    list(PREPEND _laglab_wanted core)
    find_dependency(spdlog)
    find_dependency(Threads)
endif()

list(REMOVE_DUPLICATES _laglab_wanted)
foreach(_laglab_part IN LISTS _laglab_wanted)
    include("${CMAKE_CURRENT_LIST_DIR}/laglab-${_laglab_part}-targets.cmake")
    set(laglab_${_laglab_part}_FOUND TRUE)
endforeach()
unset(_laglab_wanted)
