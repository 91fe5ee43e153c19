#include "cli/verdicts.h"

#include <math.h>

enum { VERDICT_COLUMN = 4, GATE_COLUMN };

wb_status wb_verdicts_start(wb_verdicts *verdicts, const wb_arguments *arguments, wb_error *error) {
    *verdicts = (wb_verdicts){.json = wb_option_value(arguments, "json"),
                              .markdown = wb_option_value(arguments, "markdown"),
                              .counted = wb_option_value(arguments, "instructions"),
                              .gated = wb_option_value(arguments, "fail-slower"),
                              .points = wb_keep_json(json_array())};
    if (verdicts->json && verdicts->markdown)
        return WB_FAIL(error, WB_BAD_INPUT, "choose one of --json and --markdown");
    return wb_option_gate(arguments, &verdicts->allowed, error);
}

static json_t *number_or_null(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *wb_effect_json(const char *label, const wb_effect *effect) {
    const wb_effect j = effect ? *effect : (wb_effect){{NAN, NAN, NAN}, WB_UNCLEAR, NAN};
    return json_pack("{s:o,s:o,s:o,s:o,s:s,s:o}", "instance", wb_json_text(label), "ratio",
                     number_or_null(j.ratio.value), "low", number_or_null(j.ratio.low), "high",
                     number_or_null(j.ratio.high), "verdict", wb_verdict_names[j.verdict],
                     "detectable", number_or_null(j.detectable));
}

void wb_verdicts_head(wb_verdicts *verdicts, const char *caption, const char *old,
                      const char *new) {
    const char *headings[] = {"instance", old, new, "new/old", "verdict", "gate", "note"};
    verdicts->table.caption = caption;
    for (size_t i = 0; i < WB_COUNT(headings); i++)
        if (verdicts->gated || i != GATE_COLUMN)
            WB_APPEND(verdicts->table.headings, headings[i]);
}

static const char *ratio_text(const wb_effect *effect) {
    if (!effect)
        return "";
    const wb_interval r = effect->ratio;
    return r.low == r.high ? wb_sprintf("%.4f", r.value)
                           : wb_sprintf("%.3g (%.3g to %.3g)", r.value, r.low, r.high);
}

static const char *verdict_text(const wb_verdicts *verdicts, const wb_effect *effect) {
    if (!effect)
        return "none";
    return (verdicts->counted ? wb_count_verdict_names : wb_verdict_names)[effect->verdict];
}

static void add_line(wb_verdicts *verdicts, wb_verdict_line given, const char *gate, bool failed) {
    const char *texts[] = {given.instance,
                           given.old,
                           given.new,
                           ratio_text(given.effect),
                           verdict_text(verdicts, given.effect),
                           gate,
                           given.note};
    const bool clear = given.effect && given.effect->verdict != WB_UNCLEAR;
    wb_line line = {0};
    for (size_t i = 0; i < WB_COUNT(texts); i++)
        if (verdicts->gated || i != GATE_COLUMN)
            WB_APPEND(
                line,
                ((wb_entry){texts[i],
                            (i == VERDICT_COLUMN && clear) || (i == GATE_COLUMN && failed), NAN}));
    WB_APPEND(verdicts->table.lines, line);
}

/* The column of notes is the last, and is left out if it is empty. */
static void print_table(wb_table table) {
    bool notes = false;
    for (size_t i = 0; i < table.lines.count; i++)
        notes |= *table.lines.items[i].items[table.headings.count - 1].text != '\0';
    table.headings.count -= !notes;
    wb_print_markdown_table(stdout, &table);
    putchar('\n');
}

void wb_verdicts_add(wb_verdicts *verdicts, json_t *point, wb_verdict_line line, wb_status gate) {
    static const char *const names[] = {
        [WB_OK] = "passed", [WB_WRONG] = "failed", [WB_UNABLE] = "undecided"};
    if (verdicts->gated)
        json_object_set_new(point, "gate", json_string(names[gate]));
    json_array_append_new(verdicts->points, point);
    add_line(verdicts, line, names[gate], gate == WB_WRONG);
    verdicts->failed += gate == WB_WRONG;
    verdicts->undecided += gate == WB_UNABLE;
}

wb_status wb_verdicts_finish(const wb_verdicts *verdicts, const char *advice, wb_error *error) {
    const size_t count = json_array_size(verdicts->points);
    const double percent = 100 * verdicts->allowed;
    if (verdicts->json) {
        json_dumpf(wb_keep_json(json_pack("{s:O}", "points", verdicts->points)), stdout,
                   JSON_INDENT(2) | JSON_REAL_PRECISION(6));
        putchar('\n');
    }
    if (verdicts->markdown)
        print_table(verdicts->table);
    fflush(stdout);
    if (verdicts->wrong)
        return WB_FAIL(error, WB_WRONG, "there is a wrong answer or a crash");
    const char *worse = verdicts->counted ? wb_sprintf("runs over %g%% more instructions", percent)
                                          : wb_sprintf("is slower by over %g%%", percent);
    if (verdicts->gated && verdicts->failed)
        return WB_FAIL(
            error, WB_WRONG,
            "gate failed at %zu of %zu points: the new %s, or has no time where the old has one",
            verdicts->failed, count, worse);
    if (verdicts->gated && (verdicts->undecided || count == 0))
        return WB_FAIL(error, WB_UNABLE,
                       "gate undecided at %zu of %zu points: a slowdown of %g%% is not ruled out, "
                       "or a time is missing or unverified; %s",
                       verdicts->undecided, count, percent, advice);
    if (verdicts->gated)
        fprintf(wb_verdicts_in_words(verdicts) ? stdout : stderr, "gate passed: nothing %s\n",
                worse);
    return verdicts->nothing_timed && !verdicts->gated
               ? WB_FAIL(error, WB_UNABLE, "no point has a time for both")
               : WB_OK;
}
