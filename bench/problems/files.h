/* The real files of --files, whose bytes are instances. */
#pragma once

#include "core/error.h"
#include "core/instance.h"
#include "support/memory.h"

enum { WB_MOST_FILES = 100000 };

/* Lists each path that is a file, and each file at any depth below one that is a folder, in the
 * order of their names. In a folder it passes over hidden names, links to folders, and what is no
 * regular file, and a note counts those. A file that cannot be read is an error. */
wb_status wb_list_files(const wb_strings *paths, wb_strings *files, wb_error *error);

/* An instance with one array of that type, and its bytes as the work. WB_UNABLE means that it is
 * too large. */
wb_status wb_instance_of_file(const char *path, walkbench_type type, size_t memory_limit,
                              wb_instance *instance, wb_error *error);
