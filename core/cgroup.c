/* /proc/self/cgroup names this process's group in each hierarchy, and /proc/self/mountinfo says
 * which part of that hierarchy is mounted where. */
#include "core/cgroup.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static FILE *open_in(const char *folder, const char *name) {
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%s/%s", folder, name) < PATH_MAX ? fopen(path, "re") : NULL;
}

/* The number that is word `index` of the line that starts with `key`. "max", -1 and a missing file
 * all mean that there is no limit. */
static double limit_in(const char *folder, const char *name, const char *key, int index) {
    FILE *file = open_in(folder, name);
    char line[128];
    double value = 0;
    while (file && fgets(line, sizeof line, file))
        if (strncmp(line, key, strlen(key)) == 0) {
            const char *word = index > 0 ? strchr(line, ' ') : line;
            value = word ? strtod(word, NULL) : 0;
        }
    if (file)
        fclose(file);
    return value > 0 ? value : INFINITY;
}

/* Each version has its own files, so both can be asked for. fmin passes over a NaN. */
static void include_group(const char *folder, wb_cgroup_limits *limits) {
    const double bytes[] = {
        limit_in(folder, "memory.max", "", 0),
        limit_in(folder, "memory.high", "", 0) /* past which it is throttled */,
        limit_in(folder, "memory.limit_in_bytes", "", 0),
        limit_in(folder, "memory.stat", "hierarchical_memory_limit ", 1) /* of unseen parents */};
    const double cores[] = {limit_in(folder, "cpu.max", "", 0) / limit_in(folder, "cpu.max", "", 1),
                            limit_in(folder, "cpu.cfs_quota_us", "", 0) /
                                limit_in(folder, "cpu.cfs_period_us", "", 0)};
    for (size_t i = 0; i < WB_COUNT(bytes); i++)
        limits->bytes = fmin(limits->bytes, bytes[i]);
    for (size_t i = 0; i < WB_COUNT(cores); i++)
        limits->cores = fmin(limits->cores, cores[i]);
}

static bool lists(const char *list, const char *item) {
    const size_t length = strlen(item);
    for (const char *at = list; (at = strstr(at, item)); at++)
        if ((at == list || at[-1] == ',') && (!at[length] || at[length] == ','))
            return true;
    return false;
}

/* `group` is a path in the hierarchy, whose folder `top` is mounted at `place`. */
static void include_upwards(const char *root, const char *place, const char *top, const char *group,
                            wb_cgroup_limits *limits) {
    const size_t hidden = strcmp(top, "/") == 0 ? 0 : strlen(top);
    char folder[PATH_MAX];
    if (strncmp(group, top, hidden) != 0 ||
        snprintf(folder, sizeof folder, "%s%s%s/", root, place, group + hidden) >= PATH_MAX)
        return;
    for (char *slash; (slash = strrchr(folder + strlen(root) + strlen(place), '/'));) {
        *slash = '\0';
        include_group(folder, limits);
    }
}

/* `controller` is "" for version 2, whose one hierarchy has them all. */
static void include_hierarchy(const char *root, const char *controller, const char *group,
                              wb_cgroup_limits *limits) {
    FILE *mounts = open_in(root, "proc/self/mountinfo");
    char *line = NULL, top[1024], place[1024], type[16], options[256];
    for (size_t room = 0; mounts && getline(&line, &room, mounts) > 0;) {
        const char *tail = strstr(line, " - ");
        if (tail && sscanf(line, "%*s %*s %*s %1023s %1023s", top, place) == 2 &&
            sscanf(tail, " - %15s %*s %255s", type, options) == 2 &&
            strcmp(type, *controller ? "cgroup" : "cgroup2") == 0 &&
            (!*controller || lists(options, controller)))
            include_upwards(root, place, top, group, limits);
    }
    free(line);
    if (mounts)
        fclose(mounts);
}

wb_cgroup_limits wb_cgroup_read(const char *root) {
    static const char *const wanted[] = {"memory", "cpu"};
    wb_cgroup_limits limits = {INFINITY, INFINITY};
    FILE *groups = open_in(root, "proc/self/cgroup");
    for (char line[PATH_MAX]; groups && fgets(line, sizeof line, groups);) {
        char *group = line;
        strsep(&group, ":");
        const char *controllers = strsep(&group, ":");
        if (!group)
            continue;
        group[strcspn(group, "\n")] = '\0';
        if (!*controllers)
            include_hierarchy(root, "", group, &limits);
        for (size_t i = 0; i < WB_COUNT(wanted); i++)
            if (lists(controllers, wanted[i]))
                include_hierarchy(root, wanted[i], group, &limits);
    }
    if (groups)
        fclose(groups);
    return limits;
}
