walkbench_layer(wb_plots USES wb_support wb_generated)
