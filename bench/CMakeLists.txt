walkbench_layer(wb_bench EXCEPT "^(solvers/glue|peers|worker/program)/"
                USES wb_support ZLIB::ZLIB wb_gen wb_formats wb_generated ${CMAKE_DL_LIBS})

if(WALKBENCH_PEERS)
  add_subdirectory(peers)
else()
  add_library(wb_peers OBJECT peers/none.c)
  target_link_libraries(wb_peers PUBLIC walkbench_library)
endif()

# The tests link these objects again, with deliberately faulty algorithms in place of the peers.
# A worker is started for every sample, so it loads only the libraries that it calls.
file(GLOB sources CONFIGURE_DEPENDS worker/program/*.c worker/program/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(meter|stacks|draw_library)\\.c$")
add_library(wb_worker OBJECT ${sources})
target_link_libraries(wb_worker PUBLIC wb_bench benchmark::benchmark)
target_link_options(wb_worker INTERFACE LINKER:--as-needed)

add_executable(walkbench-worker)
target_link_libraries(walkbench-worker PRIVATE wb_worker wb_peers)
set_target_properties(walkbench-worker PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# These are loaded into programs that have no sanitizer.
add_library(walkbench-stacks MODULE worker/program/stacks.c)
add_library(walkbench-draws MODULE worker/program/draw_library.c ../gen/draws.c ../gen/random.c)
target_link_libraries(walkbench-stacks PRIVATE Threads::Threads)
foreach(library walkbench-stacks walkbench-draws)
  target_compile_options(${library} PRIVATE -fno-sanitize=all)
  set_target_properties(${library} PROPERTIES PREFIX "" LINK_OPTIONS "" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  add_dependencies(walkbench-worker ${library})
  install(TARGETS ${library} DESTINATION "${WALKBENCH_WORKER_DIR}")
endforeach()

if(NOT WALKBENCH_SANITIZE AND NOT WALKBENCH_FUZZ) # a sanitizer has its own allocator
  add_library(walkbench-meter MODULE worker/program/meter.c)
  set_target_properties(walkbench-meter PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  add_dependencies(walkbench-worker walkbench-meter)
  install(TARGETS walkbench-meter DESTINATION "${WALKBENCH_WORKER_DIR}")
endif()
