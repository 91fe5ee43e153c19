#include "bench/solvers/git.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/files.h"
#include "support/process.h"
#include "support/scratch.h"

static const double GIT_SECONDS = 600; /* to copy a very large tree */

#define WORDS(...)                                                                                 \
    (&(wb_words){(const char *[]){__VA_ARGS__}, WB_COUNT(((const char *[]){__VA_ARGS__}))})

/* `index` is the file to use for one, or null. */
static wb_status git(const char *folder, const char *index, const wb_words *words, wb_words *lines,
                     wb_error *error) {
    wb_words all = {0};
    const wb_words *first = WORDS("git", "--literal-pathspecs", "-c", "core.splitIndex=false");
    for (size_t i = 0; i < first->count + words->count; i++)
        WB_APPEND(all, i < first->count ? first->items[i] : words->items[i - first->count]);
    WB_APPEND(all, NULL);
    const char *output = "",
               *environment[] = {"GIT_LFS_SKIP_SMUDGE=1",
                                 index ? wb_sprintf("GIT_INDEX_FILE=%s", index) : NULL, NULL};
    const wb_launch launch = {all.items, .directory = folder, .environment = environment};
    WB_TRY(wb_run_tool(&launch, GIT_SECONDS, &output, error));
    if (lines)
        *lines = wb_lines_of(output);
    return WB_OK;
}

/* Resolves as much of the path as exists. `*existing` gets that part, unless it is null. */
// NOLINTNEXTLINE(misc-no-recursion): once for each missing part
static const char *absolute(const char *path, const char **existing) {
    char *real = realpath(path, NULL);
    const char *parent = dirname(wb_sprintf("%s", path));
    if (!real && strcmp(parent, path) != 0)
        return wb_sprintf("%s/%s", absolute(parent, existing), basename(wb_sprintf("%s", path)));
    const char *kept = wb_sprintf("%s", real ? real : path);
    free(real);
    if (existing)
        *existing = kept;
    return kept;
}

/* The rest of `path` from the slash after `folder`, or null if it is not in there. */
static const char *below(const char *folder, const char *path) {
    const size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (!path[length] || path[length] == '/')
               ? path + length
               : NULL;
}

static wb_status find_top(const char *file, const char *revision, const char **top,
                          wb_error *error) {
    const char *version = NULL, *folder = NULL;
    wb_words lines = {0};
    if (!*revision || *revision == '-' || *revision == '^')
        return WB_FAIL(error, WB_BAD_INPUT, "%s@ needs a revision, as in %s@HEAD~1", file, file);
    absolute(dirname(wb_sprintf("%s", absolute(file, NULL))), &folder);
    if (git(folder, NULL, WORDS("rev-parse", "--show-toplevel"), &lines, error) == WB_OK &&
        lines.count > 0) {
        *top = absolute(lines.items[0], NULL);
        return WB_OK;
    }
    WB_TRY(wb_tool_version("git", "git", &version, error));
    wb_error_prefix(error, "%s is in no git work tree, so it has no @%s: ", file, revision);
    return WB_BAD_INPUT;
}

static wb_status unknown_revision(const char *top, const char *revision, wb_error *error) {
    wb_words shallow = {0};
    git(top, NULL, WORDS("rev-parse", "--is-shallow-repository"), &shallow, error);
    return WB_FAIL(error, WB_BAD_INPUT, "the repository %s has no revision '%s'%s", top, revision,
                   wb_words_find(&shallow, "true") < shallow.count
                       ? "; it is a shallow clone, which 'git fetch --unshallow' completes"
                       : "");
}

static wb_status copy_files(wb_commit *commit, wb_error *error) {
    const char *scratch = NULL;
    WB_TRY(wb_scratch_folder(&scratch, error));
    commit->folder = wb_sprintf("%s/%s", absolute(scratch, NULL), commit->hash);
    if (access(commit->folder, F_OK) == 0)
        return WB_OK;
    const char *index = wb_sprintf("%s.index", commit->folder);
    WB_TRY(wb_make_folder(commit->folder, error));
    WB_TRY(git(commit->top, index, WORDS("read-tree", commit->hash), NULL, error));
    return git(commit->top, index,
               WORDS("checkout-index", "--all", wb_sprintf("--prefix=%s/", commit->folder)), NULL,
               error);
}

wb_status wb_commit_open(const char *file, const char *revision, const wb_commit **commit,
                         wb_error *error) {
    enum { HASH = 1, SHORT_HASH, DATE, SUBJECT, LINES }; /* after git's own first line */
    wb_commit *made = wb_keep(1, sizeof *made);
    wb_words lines = {0};
    WB_TRY(find_top(file, revision, &made->top, error));
    if (git(made->top, NULL,
            WORDS("rev-list", "-1", "--encoding=UTF-8", "--format=%H%n%h%n%cs%n%s%n",
                  wb_sprintf("%s^{commit}", revision), "--"),
            &lines, error) != WB_OK ||
        lines.count < LINES)
        return unknown_revision(made->top, revision, error);
    *made = (wb_commit){made->top, lines.items[HASH], lines.items[SHORT_HASH], lines.items[DATE],
                        .subject = lines.items[SUBJECT]};
    *commit = made;
    return copy_files(made, error);
}

const char *wb_commit_path(const wb_commit *commit, const char *path) {
    const char *whole = absolute(path, NULL), *rest = below(commit->top, whole);
    if (!rest)
        return path;
    const char *copy = wb_sprintf("%s%s", commit->folder, rest);
    wb_error unused;
    if (access(copy, F_OK) == 0)
        return copy;
    const bool tracked = access(path, F_OK) == 0 &&
                         git(commit->top, NULL, WORDS("ls-files", "--error-unmatch", "--", whole),
                             NULL, &unused) == WB_OK;
    return tracked ? copy : path;
}

const char *wb_work_tree_path(const wb_commit *commit, const char *path) {
    const char *whole = absolute(path, NULL), *rest = commit ? below(commit->folder, whole) : NULL;
    return rest ? wb_sprintf("%s%s", commit->top, rest) : whole;
}

wb_status wb_list_commits(const char *file, const char *range, const wb_words *paths,
                          wb_words *hashes, wb_error *error) {
    const char *top = NULL;
    WB_TRY(find_top(file, range, &top, error));
    const wb_words *first = WORDS("rev-list", "--first-parent", "--reverse", range, "--");
    wb_words words = {0};
    for (size_t i = 0; i < first->count; i++)
        WB_APPEND(words, first->items[i]);
    for (size_t i = 0; i < paths->count; i++)
        if (below(top, paths->items[i]))
            WB_APPEND(words, paths->items[i]);
    return git(top, NULL, &words, hashes, error) == WB_OK ? WB_OK
                                                          : unknown_revision(top, range, error);
}
