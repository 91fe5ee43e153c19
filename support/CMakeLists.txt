walkbench_layer(wb_support USES walkbench_library wb_generated PkgConfig::JANSSON PkgConfig::MD)
