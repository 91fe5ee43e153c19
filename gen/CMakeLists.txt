walkbench_layer(wb_gen USES walkbench_library)
