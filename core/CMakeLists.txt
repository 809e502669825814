laglab_sources(sources .)
laglab_library(core ${sources})
