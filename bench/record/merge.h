/* Joining the folders of a run that was split into shards. */
#pragma once

#include "core/error.h"
#include "support/memory.h"

/* Joins the shards of one run into `folder`, with the sweeps back in the suite's order. Nothing is
 * written unless every shard is there exactly once, and finished. */
wb_status wb_merge_folders(const wb_strings *parts, const char *folder, bool overwrite,
                           wb_error *error);
