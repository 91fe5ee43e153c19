/* A file's history. A commit is copied whole into the scratch folder, through an index of its own,
 * so the work tree and the repository are only read. */
#pragma once

#include "core/error.h"
#include "support/memory.h"

typedef struct {
    const char *top; /* of the work tree */
    const char *hash, *short_hash, *date, *subject;
    const char *folder; /* that has its files, and those of the submodules that are checked out */
    wb_strings in_lfs;  /* the files that are left out, as git has only pointers to them */
} wb_commit;

/* In the repository that `file` lies in, though it need no longer exist. */
wb_status wb_commit_open(const char *file, const char *revision, const wb_commit **commit,
                         wb_error *error);

/* Where the commit has what `path` names in the work tree. That is `path` itself for what is
 * outside the repository, or that neither the commit nor the index knows, such as a
 * build's output. */
const char *wb_commit_path(const wb_commit *commit, const char *path);

/* An absolute path, in which the links that lie below `top` are not followed: where they lead is
 * part of each commit. */
const char *wb_path_in_repository(const char *top, const char *path);

/* Whether `path` leads into the commit's copy, with every link followed. */
bool wb_commit_holds(const wb_commit *commit, const char *path);

/* Whether it leads into the work tree; and whether git tracks it there, or in a submodule. */
bool wb_is_in_work_tree(const wb_commit *commit, const char *path);
bool wb_is_tracked(const char *path);

/* From a path in the commit's copy to an absolute one in the work tree. `commit` may be null. */
const char *wb_work_tree_path(const wb_commit *commit, const char *path);

/* The hashes of a range such as v1..HEAD, oldest first, along first parents. If there are `paths`,
 * only those commits that changed one, or what it links to. */
wb_status wb_list_commits(const char *file, const char *range, const wb_strings *paths,
                          wb_strings *hashes, wb_error *error);
