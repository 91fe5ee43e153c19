walkbench_layer(wb_formats USES walkbench_library ZLIB::ZLIB)
