# build_info.h says how the program was built. embedded.c carries the suites, the headers and the glue
# for users' code, and the report's style files inside the program, so that it works from any folder.

set(WALKBENCH_GENERATED "${PROJECT_BINARY_DIR}/generated")
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(JOIN " " flags ${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}} ${WALKBENCH_CODE_FLAGS})
foreach(extra SANITIZE EMULATE_AVX512)
  if(WALKBENCH_${extra})
    string(APPEND flags " WALKBENCH_${extra}")
  endif()
endforeach()

# The program finds an installed worker from its own place, so the installation can be moved.
set(WALKBENCH_WORKER_DIR "${CMAKE_INSTALL_LIBEXECDIR}/walkbench")
file(RELATIVE_PATH worker_folder "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBEXECDIR}/walkbench")

# This runs at every build, since a commit changes no file that the build could watch.
add_custom_target(wb_build_info
  COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DOUTPUT=${WALKBENCH_GENERATED}/build_info.h"
          "-DVERSION=${PROJECT_VERSION}" "-DCOMPILER=${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}"
          "-DFLAGS=${flags}" "-DWORKER_FOLDER=${worker_folder}"
          "-DBENCHMARK=${benchmark_VERSION}" -P "${CMAKE_CURRENT_LIST_DIR}/BuildInfo.cmake"
  BYPRODUCTS "${WALKBENCH_GENERATED}/build_info.h" VERBATIM)

file(GLOB_RECURSE glue CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" bench/solvers/glue/*.h bench/solvers/glue/*.c
     bench/solvers/glue/*.cpp bench/solvers/glue/*.js bench/solvers/glue/*.py)
set(declarations "#pragma once\n")
set(definitions "#include \"embedded.h\"\n")
set(glue_table "")
foreach(file results/quick.suite results/full.suite include/walkbench/problem.h bench/worker/adapter.h
             plots/charts/style.gp plots/page/report.css plots/page/report.js ${glue})
  string(REPLACE "bench/solvers/glue/" "" path "${file}")
  get_filename_component(name "${file}" NAME)
  if(file IN_LIST glue)
    set(name "${path}")
  endif()
  string(MAKE_C_IDENTIFIER "wb_embedded_${name}" name)
  file(READ "${PROJECT_SOURCE_DIR}/${file}" bytes HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
  string(APPEND declarations "extern const char ${name}[];\n")
  string(APPEND definitions "const char ${name}[] = {${bytes} 0};\n")
  if(file IN_LIST glue)
    string(APPEND glue_table "{\"${path}\", ${name}},")
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${file}")
endforeach()
string(APPEND declarations "#define WB_EMBEDDED_GLUE ${glue_table}\n")
file(CONFIGURE OUTPUT "${WALKBENCH_GENERATED}/embedded.h" CONTENT "@declarations@" @ONLY)
file(CONFIGURE OUTPUT "${WALKBENCH_GENERATED}/embedded.c" CONTENT "@definitions@" @ONLY)

add_library(wb_generated STATIC "${WALKBENCH_GENERATED}/embedded.c")
target_include_directories(wb_generated PUBLIC "${WALKBENCH_GENERATED}")
add_dependencies(wb_generated wb_build_info)
