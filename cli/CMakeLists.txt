# The tests link these objects again, with deliberately faulty algorithms in place of the peers.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(wb_cli OBJECT ${sources})
target_link_libraries(wb_cli PUBLIC wb_bench wb_plots Threads::Threads)

add_executable(walkbench)
target_link_libraries(walkbench PRIVATE wb_cli wb_peers)
add_dependencies(walkbench walkbench-worker walkbench-unpack walkbench-graph)
set_target_properties(walkbench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# Loading the C++ runtime would add a millisecond to every `solve`, which hyperfine may be timing.
include(CheckLinkerFlag)
check_linker_flag(CXX "-static-libstdc++;-static-libgcc" WALKBENCH_HAS_STATIC_RUNTIME)
if(WALKBENCH_HAS_STATIC_RUNTIME AND NOT WALKBENCH_PEERS)
  target_link_options(walkbench PRIVATE -static-libstdc++ -static-libgcc)
endif()
