laglab_library(browser browser.cpp)
target_link_libraries(laglab_browser PUBLIC laglab::sim nlohmann_json::nlohmann_json)
