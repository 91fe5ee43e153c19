#include "core/outcome.h"

const wb_outcome_traits wb_outcomes[WB_OUTCOMES] = {
    [WB_VERIFIED] = {"ok", "", .valid = true},
    [WB_UNVERIFIED] = {"unverified", "", .valid = true},
    [WB_MISTAKEN] = {"wrong", "", .failed = true},
    [WB_CRASHED] = {"crash", "", .failed = true},
    [WB_TIMEOUT] = {"timeout", "", .at_limit = true},
    [WB_MEMORY] = {"memory", "", .at_limit = true},
    [WB_TOO_SLOW] = {"skipped", "time", .at_limit = true},
    [WB_TOO_LARGE] = {"skipped", "memory", .at_limit = true},
    [WB_UNSUPPORTED] = {"skipped", "unsupported", .valid = false},
    [WB_PROBLEM_FAULT] = {"skipped", "problem", .valid = false}};
