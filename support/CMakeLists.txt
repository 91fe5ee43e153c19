walkbench_layer(wb_support USES walkbench_library PkgConfig::JANSSON ZLIB::ZLIB)
