laglab_sources(sources .)
laglab_library(core ${sources})

# Each folder may include only those before it.
set(earlier "")
foreach(folder IN ITEMS base prediction actors arena movement cues views effects montages weapons
                        tasks abilities replication sessions roles)
    laglab_limit_includes(laglab_core core/${folder} ${earlier})
    list(APPEND earlier core/${folder})
endforeach()
