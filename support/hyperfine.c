/* Version 1 has the lists "times" and "exit_codes". Version 2 has "measurements", with an object
 * for each run, and gives each number its unit. */
#include "support/hyperfine.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include "support/json.h"
#include "support/memory.h"

static const char WALL_CLOCK[] = "time_wall_clock";

size_t wb_hyperfine_run_count(const json_t *result) {
    const json_t *measurements = json_object_get(result, "measurements");
    return json_array_size(measurements ? measurements : json_object_get(result, "times"));
}

static const json_t *in_seconds(const json_t *quantity, const char *key) {
    return strcmp(wb_json_get(quantity, "unit"), "second") == 0 ? json_object_get(quantity, key)
                                                                : NULL;
}

wb_hyperfine_run wb_hyperfine_run_at(const json_t *result, size_t index) {
    const json_t *measurement = json_array_get(json_object_get(result, "measurements"), index);
    const json_t *time = measurement ? in_seconds(json_object_get(measurement, WALL_CLOCK), "value")
                                     : json_array_get(json_object_get(result, "times"), index);
    const json_t *code = measurement ? json_object_get(measurement, "exit_code")
                                     : json_array_get(json_object_get(result, "exit_codes"), index);
    const bool exited = !code || (json_is_number(code) && fabs(json_number_value(code)) < INT_MAX);
    return (wb_hyperfine_run){json_is_number(time) ? json_number_value(time) : NAN,
                              exited ? (int)json_number_value(code) : WB_NO_EXIT_CODE};
}

double wb_hyperfine_statistic(const json_t *result, const char *name) {
    const json_t *summary = json_object_get(json_object_get(result, "summary"), WALL_CLOCK);
    return json_number_value(summary ? in_seconds(summary, name) : json_object_get(result, name));
}

static double mean_of(const json_t *result, const char *name) {
    const json_t *summary = json_object_get(result, "summary");
    const json_t *mean =
        summary ? in_seconds(json_object_get(summary, wb_sprintf("time_%s", name)), "mean")
                : json_object_get(result, name);
    return json_is_number(mean) ? json_number_value(mean) : NAN;
}

double wb_hyperfine_cpu_seconds(const json_t *result) {
    return mean_of(result, "user") + mean_of(result, "system");
}

const char *wb_hyperfine_name(const json_t *result) {
    const char *name = json_string_value(json_object_get(result, "name"));
    return name ? name : json_string_value(json_object_get(result, "command"));
}

const json_t *wb_hyperfine_value(const json_t *parameter) {
    return json_is_object(parameter) ? json_object_get(parameter, "value") : parameter;
}
