/* A quantity is anything that a row can have an amount of. The CSV files, the tables, the findings,
 * the charts, `compare` and `diff` all work from its descriptor. To add one, write that in a file
 * of quantities/, and add its name to the end of WB_QUANTITIES. */
#pragma once

#include "support/memory.h"
#include "support/statistics.h"

/* Their columns come in this order. */
#define WB_QUANTITIES(X)                                                                           \
    X(time)                                                                                        \
    X(peak_memory)                                                                                 \
    X(setup_time)                                                                                  \
    X(setup_memory)                                                                                \
    X(total_memory)                                                                                \
    X(memory_per_item)                                                                             \
    X(work)                                                                                        \
    X(rate)                                                                                        \
    X(time_per_item)                                                                               \
    X(cpu_time)                                                                                    \
    X(allocations)                                                                                 \
    X(instructions)                                                                                \
    X(busy_cores)                                                                                  \
    X(disturbance)

typedef enum {
    WB_NUMBERS, /* of a parameter, or a count */
    WB_SECONDS,
    WB_BYTES,
    WB_FACTORS,
    WB_REALS, /* of any size and sign */
    WB_ITEMS_A_SECOND,
    WB_BYTES_A_SECOND
} wb_unit;

/* How several amounts make one. */
typedef enum {
    WB_SUM,
    WB_MOST,
    WB_MEDIAN,
    WB_SUM_OR_MEAN /* whole numbers are added, and others get their mean, weighted by the work */
} wb_combination;

typedef struct wb_quantity wb_quantity;
typedef WB_ARRAY(const wb_quantity *) wb_quantities;

typedef struct {
    const wb_quantity *quantity;
    double value;
} wb_amount;
typedef WB_ARRAY(wb_amount) wb_amounts;

/* What is known of one row. */
typedef struct {
    wb_interval seconds;
    wb_amounts amounts;
    double size; /* of its instance, or 0 if that is unknown */
} wb_facts;

/* What a sweep calls its work and its size. Either may be "". */
typedef struct {
    const char *work_unit, *size;
} wb_terms;

struct wb_quantity {
    const char *word;   /* for --show; no two quantities have the same */
    const char *name;   /* in a sentence, or on an axis */
    const char *column; /* of results.csv, or null */
    wb_unit unit;
    bool higher_is_better;
    bool sampled;      /* each sample has an amount, and the row has their median */
    bool has_interval; /* it follows from the time */
    bool metered;      /* amounts compare only if they have the same `meter` */
    bool trades_off;   /* against time, so that the report has its Pareto front */
    wb_combination over_files, over_seeds;
    const char *needs; /* what gives it an amount, for a message */

    /* These three may be null. The first is for one that follows from others. The second says
     * whether a summary shows it unasked. The third gives it a name and a unit for one sweep. */
    wb_interval (*derive)(const wb_facts *facts);
    bool (*is_notable)(const wb_facts *facts);
    void (*adapt)(wb_quantity *quantity, wb_terms terms);
};

#define WB_DECLARE_QUANTITY(name) extern const wb_quantity wb_##name;
WB_QUANTITIES(WB_DECLARE_QUANTITY)

/* Those of the table, and then `scores`. */
wb_quantities wb_all_quantities(wb_quantities scores);

/* A score of a user's problem. It lasts until the program ends. */
const wb_quantity *wb_score_named(const char *name, bool higher_is_better);

bool wb_same_quantity(const wb_quantity *a, const wb_quantity *b);
const wb_quantity *wb_quantity_in(const wb_quantity *quantity, wb_terms terms);

/* NaN if there is none. Setting NaN adds none. */
double wb_amount_of(wb_amounts amounts, const wb_quantity *quantity);
void wb_set_amount(wb_amounts *amounts, const wb_quantity *quantity, double value);

/* NaN if the row has none. Both ends are the value itself if it has no interval. */
wb_interval wb_value_of(const wb_quantity *quantity, const wb_facts *facts);

/* Whether the row has a value that a summary should show. */
bool wb_is_notable(const wb_quantity *quantity, const wb_facts *facts);

/* An `is_notable` for what is shown wherever it has a value. */
bool wb_always(const wb_facts *facts);

static inline wb_interval wb_exactly(double value) {
    return (wb_interval){value, value, value};
}

static inline bool wb_is_preferred(const wb_quantity *quantity, double a, double b) {
    return quantity->higher_is_better ? a > b : a < b;
}

/* "12.3 µs", "64 MiB", "2.5×", "410 MB/s" or "3.2 M/s". */
const char *wb_amount_text(wb_unit unit, double value);
