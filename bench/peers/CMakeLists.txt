# Rival libraries and baseline loops, built as their own users would build them: for this very CPU.
find_path(FLINT_INCLUDE_DIR flint/nmod_mat.h REQUIRED)
find_library(FLINT_LIBRARY flint REQUIRED)
find_path(GRAPHBLAS_INCLUDE_DIR GraphBLAS.h PATH_SUFFIXES suitesparse REQUIRED)
find_library(GRAPHBLAS_LIBRARY graphblas REQUIRED)
pkg_check_modules(GIVARO REQUIRED IMPORTED_TARGET givaro)
pkg_check_modules(OPENBLAS REQUIRED IMPORTED_TARGET openblas)
find_path(FFLAS_INCLUDE_DIR fflas-ffpack/fflas/fflas.h REQUIRED)

add_library(wb_peers OBJECT peers.c flint.c flint_recurrence.c gmp_loops.c graphblas.c fflas.cpp stencil.c scalar_row.c)
target_compile_options(wb_peers PRIVATE -O3 -march=native -ffp-contract=fast)
# With AVX-512, GCC 12 warns hundreds of times about its own intrinsics, which FFLAS-FFPACK inlines.
set_source_files_properties(fflas.cpp PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
target_include_directories(wb_peers SYSTEM PRIVATE ${FLINT_INCLUDE_DIR} ${GRAPHBLAS_INCLUDE_DIR} ${FFLAS_INCLUDE_DIR})
target_link_libraries(wb_peers PUBLIC walkbench_library ${FLINT_LIBRARY} ${GRAPHBLAS_LIBRARY}
                      PkgConfig::GIVARO PkgConfig::OPENBLAS)
