walkbench_layer(wb_bench EXCEPT "^peers/"
                USES wb_support wb_gen wb_formats wb_generated benchmark::benchmark ${CMAKE_DL_LIBS})
target_sources(wb_bench PRIVATE gbench/shim.cpp)

if(WALKBENCH_PEERS)
  add_subdirectory(peers)
else()
  add_library(wb_peers OBJECT peers/none.c)
  target_link_libraries(wb_peers PUBLIC walkbench_library)
endif()
