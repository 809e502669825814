# The C libraries of laglab::sim, which have no CMake packages. The build and the installed package
# both find them here. The arguments, such as REQUIRED, go to pkg-config's commands.
macro(laglab_find_c_libraries)
    # The C build of Lua, whose yields are far cheaper than the C++ build's.
    pkg_search_module(laglab_lua ${ARGN} IMPORTED_TARGET lua5.4 lua-5.4 lua>=5.4)
    pkg_check_modules(laglab_yaml ${ARGN} IMPORTED_TARGET yaml-0.1)
    pkg_check_modules(laglab_xxhash ${ARGN} IMPORTED_TARGET libxxhash)
endmacro()
