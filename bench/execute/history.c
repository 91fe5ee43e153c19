#include "bench/execute/history.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/hash.h"

/* A shorter first run is mostly cold caches and page faults. */
static const double INFORMATIVE_SECONDS = 2e-3;

/* Between two sizes that are closer than this, noise in the times would pass for steep growth. */
static const double LEAST_STEP = 1.25;

/* All of it is searched for every trial, and saved after every instance. */
enum { MOST_OBSERVATIONS = 1024 };

wb_coordinates wb_coordinates_of(const wb_params *params) {
    wb_coordinates coordinates = {0};
    for (size_t i = 0, sizes = 0; params->table[i].name; i++) {
        const wb_value *value = &params->values[i];
        if ((params->table[i].traits & WB_SIZE) && sizes < WB_MAX_SIZES)
            coordinates.sizes[sizes++] = (double)value->integer + value->share;
        else
            coordinates.group = wb_hash_text(coordinates.group, value->text);
    }
    return coordinates;
}

void wb_history_add(wb_history *history, wb_observation observation) {
    if (!history->items)
        history->items = wb_resize(NULL, MOST_OBSERVATIONS, sizeof *history->items);
    if (history->count == MOST_OBSERVATIONS) { /* the oldest goes, but a stop is worth more */
        size_t oldest = 0;
        while (oldest < MOST_OBSERVATIONS / 2 && history->items[oldest].stopped)
            oldest++;
        memmove(&history->items[oldest], &history->items[oldest + 1],
                (--history->count - oldest) * sizeof *history->items);
    }
    history->items[history->count++] = observation;
}

void wb_history_free(wb_history *history) {
    free(history->items);
    *history = (wb_history){0};
}

static bool precedes(const wb_observation *earlier, uint64_t solver,
                     const wb_coordinates *coordinates) {
    bool smaller = earlier->solver == solver && earlier->coordinates.group == coordinates->group;
    for (size_t i = 0; smaller && i < WB_MAX_SIZES; i++)
        smaller = earlier->coordinates.sizes[i] <= coordinates->sizes[i];
    return smaller;
}

/* The power of one size by which the time grew up to `base`, from the nearest run that differs in
 * that size alone. 0 if there is none. */
static double exponent_along(const wb_history *history, const wb_observation *base, size_t size) {
    const wb_observation *nearest = NULL;
    for (const wb_observation *o = history->items; o < history->items + history->count; o++) {
        bool in_line = !o->stopped && o->seconds > 0 &&
                       precedes(o, base->solver, &base->coordinates) &&
                       o->coordinates.sizes[size] > 0 &&
                       o->coordinates.sizes[size] * LEAST_STEP <= base->coordinates.sizes[size];
        for (size_t i = 0; in_line && i < WB_MAX_SIZES; i++)
            in_line = i == size || o->coordinates.sizes[i] == base->coordinates.sizes[i];
        if (in_line && (!nearest || o->coordinates.sizes[size] > nearest->coordinates.sizes[size]))
            nearest = o;
    }
    if (!nearest)
        return 0;
    return fmax(log(base->seconds / nearest->seconds) /
                    log(base->coordinates.sizes[size] / nearest->coordinates.sizes[size]),
                0);
}

static double extrapolate(const wb_history *history, const wb_observation *base,
                          const wb_coordinates *coordinates) {
    double seconds = base->seconds;
    for (size_t i = 0; i < WB_MAX_SIZES; i++)
        if (coordinates->sizes[i] > base->coordinates.sizes[i] && base->coordinates.sizes[i] > 0)
            seconds *= pow(coordinates->sizes[i] / base->coordinates.sizes[i],
                           exponent_along(history, base, i));
    return seconds;
}

wb_expectation wb_history_expect(const wb_history *history, uint64_t solver,
                                 const wb_coordinates *coordinates, double estimate) {
    wb_expectation expected = {.seconds = estimate};
    const wb_observation *longest = NULL;
    for (size_t i = 0; i < history->count; i++) {
        const wb_observation *o = &history->items[i];
        if (!precedes(o, solver, coordinates))
            continue;
        expected.seen = true;
        /* Estimates tell which is longest, so that one pause does not count for all later. */
        if (!o->stopped && (!longest || (estimate > 0 ? o->estimate >= longest->estimate
                                                      : o->seconds > longest->seconds)))
            longest = o;
        if (o->stopped && estimate >= o->estimate) { /* a larger instance can be an easier one */
            expected.stopped_seconds = fmax(expected.stopped_seconds, o->seconds);
            expected.stopped_bytes = fmax(expected.stopped_bytes, o->bytes);
        }
    }
    expected.informed = longest && longest->seconds > INFORMATIVE_SECONDS;
    if (expected.informed && longest->estimate > 0)
        expected.seconds = estimate * longest->seconds / longest->estimate;
    else if (expected.informed)
        expected.seconds = extrapolate(history, longest, coordinates);
    return expected;
}

json_t *wb_history_to_json(const wb_history *history) {
    json_t *list = json_array();
    for (size_t i = 0; i < history->count; i++) {
        const wb_observation *o = &history->items[i];
        json_t *sizes = json_array();
        for (size_t s = 0; s < WB_MAX_SIZES; s++)
            json_array_append_new(sizes, json_real(o->coordinates.sizes[s]));
        json_array_append_new(list, json_pack("[I,I,o,f,f,f,b]", (json_int_t)o->solver,
                                              (json_int_t)o->coordinates.group, sizes, o->estimate,
                                              o->seconds, o->bytes, o->stopped));
    }
    return list;
}

void wb_history_from_json(const json_t *list, wb_history *history) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        wb_observation o = {0};
        json_int_t solver = 0, group = 0;
        json_t *sizes = NULL;
        int stopped = 0;
        if (json_unpack(json_array_get(list, i), "[I,I,o,F,F,F,b]", &solver, &group, &sizes,
                        &o.estimate, &o.seconds, &o.bytes, &stopped) != 0)
            continue;
        o.solver = (uint64_t)solver;
        o.coordinates.group = (uint64_t)group;
        o.stopped = stopped;
        for (size_t s = 0; s < WB_MAX_SIZES; s++)
            o.coordinates.sizes[s] = json_number_value(json_array_get(sizes, s));
        wb_history_add(history, o);
    }
}
