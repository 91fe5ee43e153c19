/* This is asked many times a second, also while a time is taken. So it reads only of processes that
 * are younger than the leader, which their numbers tell. */
#include "support/process_tree.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/files.h"

enum { MOST_MEMBERS = 4096 };

typedef struct {
    size_t count;
    pid_t members[MOST_MEMBERS];
} tree;

/* The number that follows `skipped` words after the last `key` in a file of /proc, or 0. */
static uint64_t number_in(pid_t pid, const char *name, const char *key, int skipped) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%.0d/%s", (int)pid, name); /* 0 prints as nothing */
    wb_buffer text = {0};
    wb_error unused;
    wb_read_file(path, &text, &unused);
    const char *at = NULL;
    for (const char *next = wb_buffer_text(&text); (next = strstr(next, key)); next++)
        at = next + strlen(key);
    for (; at && skipped > 0; skipped--)
        at = strchr(at + 1, ' ');
    const uint64_t number = at ? strtoull(at, NULL, 10) : 0;
    wb_buffer_free(&text);
    return number;
}

static bool has(const tree *t, pid_t pid) {
    for (size_t i = 0; i < t->count; i++)
        if (t->members[i] == pid)
            return true;
    return false;
}

/* /proc lists them by number, so a parent comes before its children unless the numbers wrapped. */
static void gather(pid_t leader, tree *t) {
    const pid_t youngest = (pid_t)number_in(0, "loadavg", " ", 0);
    t->members[0] = leader;
    t->count = 1;
    DIR *all = youngest == leader ? NULL : opendir("/proc");
    for (const struct dirent *entry; all && t->count < MOST_MEMBERS && (entry = readdir(all));) {
        const pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        const bool younger = pid > leader || (pid > 0 && pid <= youngest && youngest < leader);
        if (younger && (getpgid(pid) == leader || has(t, (pid_t)number_in(pid, "stat", ") ", 1))))
            t->members[t->count++] = pid;
    }
    if (all)
        closedir(all);
}

size_t wb_process_tree_bytes(pid_t leader, size_t doubt) {
    enum { RESIDENT_FIELD = 21 }; /* after the name */
    tree t;
    gather(leader, &t);
    size_t resident = 0, shares = 0;
    for (size_t i = 0; i < t.count; i++)
        resident += number_in(t.members[i], "stat", ") ", RESIDENT_FIELD);
    resident *= (size_t)sysconf(_SC_PAGESIZE);
    for (size_t i = 0; i < t.count && t.count > 1 && resident > doubt; i++)
        shares += 1024 * number_in(t.members[i], "smaps_rollup", "\nPss:", 0);
    return shares > 0 ? shares : resident;
}

static bool has_child(idtype_t kind, pid_t pid) {
    return waitid(kind, (id_t)pid, &(siginfo_t){0}, WEXITED | WNOHANG | WNOWAIT) == 0;
}

/* Not readdir, which allocates. */
bool wb_visit_children(bool (*visit)(pid_t child)) {
    const int all = has_child(P_ALL, 0) ? open("/proc", O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (all < 0)
        return false;
    bool any = false;
    _Alignas(struct dirent64) char block[1 << 13];
    for (ssize_t count; (count = getdents64(all, block, sizeof block)) > 0;)
        for (const char *at = block; at < block + count;) {
            const struct dirent64 *entry = (const void *)at;
            const pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
            any |= pid > 0 && has_child(P_PID, pid) && visit(pid);
            at += entry->d_reclen;
        }
    close(all);
    return any;
}

uint64_t wb_oom_kills(void) {
    return number_in(0, "vmstat", "\noom_kill ", 0);
}
