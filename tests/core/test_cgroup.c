/* The limits of control groups, on trees of files laid out as the kernel has them. */
#include <math.h>
#include <string.h>

#include "core/cgroup.h"
#include "support/files.h"
#include "support/process.h"
#include "support/scratch.h"
#include "tests/reference.h"

/* `files` has paths and contents in turn, and ends with null. */
static wb_cgroup_limits limits_with(const char *const *files) {
    static unsigned trees;
    const char *scratch = NULL;
    wb_error error;
    assert_int_equal(wb_scratch_folder(&scratch, &error), WB_OK);
    const char *root = wb_sprintf("%s/%u", scratch, trees++);
    for (; *files; files += 2) {
        const int folder = (int)(strrchr(files[0], '/') - files[0]);
        wb_make_folder(wb_sprintf("%s/%.*s", root, folder, files[0]), &error);
        assert_int_equal(
            wb_write_file(wb_sprintf("%s/%s", root, files[0]), files[1], strlen(files[1]), &error),
            WB_OK);
    }
    return wb_cgroup_read(root);
}

static void version_2_with_the_limits_in_parents(void **state) {
    (void)state;
    const wb_cgroup_limits limits = limits_with((const char *[]){
        "proc/self/cgroup", "0::/slurm/job/task\n", "proc/self/mountinfo",
        "20 1 8:1 / / rw - ext4 /dev/sda1 rw\n30 20 0:26 / /cg rw shared:4 - cgroup2 cgroup2 rw\n",
        "cg/slurm/job/task/memory.max", "max\n", "cg/slurm/job/task/cpu.max", "max 100000\n",
        "cg/slurm/job/memory.max", "4096000\n", "cg/slurm/memory.max", "8192000\n",
        "cg/slurm/cpu.max", "150000 100000\n", "cg/other/memory.max", "1000\n", NULL});
    assert_true(limits.bytes == 4096000 && limits.cores == 1.5);
}

static void version_2_counts_the_limit_at_which_it_throttles(void **state) {
    (void)state;
    const wb_cgroup_limits limits = limits_with((const char *[]){
        "proc/self/cgroup", "0::/unit/task\n", "proc/self/mountinfo",
        "30 20 0:26 / /high rw - cgroup2 cgroup2 rw\n", "high/unit/task/memory.max", "8192000\n",
        "high/unit/task/memory.high", "max\n", "high/unit/memory.high", "2048000\n", NULL});
    assert_true(limits.bytes == 2048000);
}

static void version_1_in_a_container_that_sees_only_its_own_group(void **state) {
    (void)state;
    const char *mounts = "1 0 0:1 /docker/x /cg/memory rw - cgroup cgroup rw,memory\n"
                         "2 0 0:2 /docker/x /cg/cpuset rw - cgroup cgroup rw,cpuset\n"
                         "3 0 0:3 /docker/x /cg/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n";
    const wb_cgroup_limits limits = limits_with((const char *[]){
        "proc/self/cgroup", "5:cpuset:/docker/x\n4:memory:/docker/x\n3:cpu,cpuacct:/docker/x/in\n",
        "proc/self/mountinfo", mounts, "cg/memory/memory.limit_in_bytes", "9223372036854771712\n",
        "cg/memory/memory.stat", "cache 7\nhierarchical_memory_limit 5000\nrss 9\n",
        "cg/cpu,cpuacct/in/cpu.cfs_quota_us", "-1\n", "cg/cpu,cpuacct/in/cpu.cfs_period_us",
        "100000\n", "cg/cpu,cpuacct/cpu.cfs_quota_us", "100000\n",
        "cg/cpu,cpuacct/cpu.cfs_period_us", "50000\n", NULL});
    assert_true(limits.bytes == 5000 && limits.cores == 2);
}

static void no_groups_are_no_limits(void **state) {
    (void)state;
    const wb_cgroup_limits limits = limits_with((const char *[]){NULL});
    assert_true(isinf(limits.bytes) && isinf(limits.cores));
}

int main(void) {
    wb_guard_children();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_2_with_the_limits_in_parents),
        cmocka_unit_test(version_2_counts_the_limit_at_which_it_throttles),
        cmocka_unit_test(version_1_in_a_container_that_sees_only_its_own_group),
        cmocka_unit_test(no_groups_are_no_limits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
