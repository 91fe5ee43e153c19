#include "bench/check/history.h"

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

wb_place wb_place_of(const wb_params *params) {
    wb_place place = {0};
    for (size_t i = 0, sizes = 0; params->table[i].name; i++) {
        const wb_value *value = &params->values[i];
        if ((params->table[i].traits & WB_SIZE) && sizes < WB_MAX_SIZES)
            place.sizes[sizes++] = (double)value->integer + value->share;
        else
            place.group = wb_hash_text(place.group, value->text);
    }
    return place;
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

static bool precedes(const wb_observation *earlier, uint64_t solver, const wb_place *place) {
    bool smaller = earlier->solver == solver && earlier->place.group == place->group;
    for (size_t i = 0; smaller && i < WB_MAX_SIZES; i++)
        smaller = earlier->place.sizes[i] <= place->sizes[i];
    return smaller;
}

/* The power of one size by which the time grew up to `base`, from the nearest run that differs in
 * that size alone. 0 if there is none. */
static double exponent_along(const wb_history *history, const wb_observation *base, size_t size) {
    const wb_observation *nearest = NULL;
    for (const wb_observation *o = history->items; o < history->items + history->count; o++) {
        bool in_line = !o->stopped && o->seconds > 0 && precedes(o, base->solver, &base->place) &&
                       o->place.sizes[size] > 0 &&
                       o->place.sizes[size] * LEAST_STEP <= base->place.sizes[size];
        for (size_t i = 0; in_line && i < WB_MAX_SIZES; i++)
            in_line = i == size || o->place.sizes[i] == base->place.sizes[i];
        if (in_line && (!nearest || o->place.sizes[size] > nearest->place.sizes[size]))
            nearest = o;
    }
    if (!nearest)
        return 0;
    return fmax(log(base->seconds / nearest->seconds) /
                    log(base->place.sizes[size] / nearest->place.sizes[size]),
                0);
}

static double extrapolate(const wb_history *history, const wb_observation *base,
                          const wb_place *place) {
    double seconds = base->seconds;
    for (size_t i = 0; i < WB_MAX_SIZES; i++)
        if (place->sizes[i] > base->place.sizes[i] && base->place.sizes[i] > 0)
            seconds *=
                pow(place->sizes[i] / base->place.sizes[i], exponent_along(history, base, i));
    return seconds;
}

wb_expectation wb_history_expect(const wb_history *history, uint64_t solver, const wb_place *place,
                                 double estimate) {
    wb_expectation expected = {.seconds = estimate};
    const wb_observation *longest = NULL;
    for (size_t i = 0; i < history->count; i++) {
        const wb_observation *o = &history->items[i];
        if (!precedes(o, solver, place))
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
        expected.seconds = extrapolate(history, longest, place);
    return expected;
}

json_t *wb_history_to_json(const wb_history *history) {
    json_t *list = json_array();
    for (size_t i = 0; i < history->count; i++) {
        const wb_observation *o = &history->items[i];
        json_t *sizes = json_array();
        for (size_t s = 0; s < WB_MAX_SIZES; s++)
            json_array_append_new(sizes, json_real(o->place.sizes[s]));
        json_array_append_new(list, json_pack("[I,I,o,f,f,f,b]", (json_int_t)o->solver,
                                              (json_int_t)o->place.group, sizes, o->estimate,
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
        o.place.group = (uint64_t)group;
        o.stopped = stopped;
        for (size_t s = 0; s < WB_MAX_SIZES; s++)
            o.place.sizes[s] = json_number_value(json_array_get(sizes, s));
        wb_history_add(history, o);
    }
}
