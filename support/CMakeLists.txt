walkbench_layer(wb_support USES walkbench_library wb_generated PkgConfig::JANSSON PkgConfig::MD)
target_sources(wb_support PRIVATE distributions.cpp)
target_link_libraries(wb_support PRIVATE Boost::boost)
