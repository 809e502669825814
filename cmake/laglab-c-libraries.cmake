# The C libraries of laglab::sim, which have no CMake packages. The build and the installed package
# both find them here. The arguments, such as REQUIRED, go to pkg-config's commands.
macro(laglab_find_c_libraries)
    # The C build of Lua, whose yields are far cheaper than the C++ build's.
    pkg_search_module(laglab_lua ${ARGN} IMPORTED_TARGET lua5.4 lua-5.4 lua>=5.4)
    pkg_check_modules(laglab_yaml ${ARGN} IMPORTED_TARGET yaml-0.1)
    pkg_check_modules(laglab_xxhash ${ARGN} IMPORTED_TARGET libxxhash)
    pkg_check_modules(laglab_uv ${ARGN} IMPORTED_TARGET libuv>=1.41)
    # libcsv has no file for pkg-config.
    find_library(LAGLAB_CSV_LIBRARY NAMES csv libcsv)
    find_path(LAGLAB_CSV_INCLUDE_DIR csv.h)
    if(LAGLAB_CSV_LIBRARY AND LAGLAB_CSV_INCLUDE_DIR AND NOT TARGET libcsv::csv)
        add_library(libcsv::csv UNKNOWN IMPORTED)
        set_target_properties(libcsv::csv PROPERTIES IMPORTED_LOCATION ${LAGLAB_CSV_LIBRARY}
                              INTERFACE_INCLUDE_DIRECTORIES ${LAGLAB_CSV_INCLUDE_DIR})
    endif()
endmacro()
