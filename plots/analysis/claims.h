/* What can be said of one panel. Each is a sentence without its full stop, or "" if there is
 * nothing to say, and each holds at every point that it names or spans. */
#pragma once

#include "plots/analysis/ranking.h"

/* In claims_of_leads.c. None of these names more than three leaders. */

/* "a leads up to n ≈ 300, and b from there to n = 1e6". */
const char *wb_claim_leads(const wb_panel *panel, wb_leads leads);

/* For a panel without curves: the fastest at each point. */
const char *wb_claim_winners(const wb_panel *panel, wb_leads leads);

/* For a panel of files: on how many of them each is the fastest. */
const char *wb_claim_files(const wb_panel *panel);

/* In claims_of_tradeoffs.c. */

/* "hashed beats bisect from about 3000 calls on". */
const char *wb_claim_setup(const wb_panel *panel);

/* Who is beaten on both speed and that score; and who has the best score, at what price. */
const char *wb_claim_beaten(const wb_panel *panel, const wb_quantity *score);
const char *wb_claim_best_score(const wb_panel *panel, const wb_quantity *score);

/* In claims.c. */

/* For where nothing can be ranked: the times themselves. */
const char *wb_claim_times(const wb_panel *panel);

/* How far the best tuned algorithm is ahead of the best plain one, or else the leader of
 * the next. */
const char *wb_claim_margin(const wb_panel *panel);

const char *wb_claim_laws(const wb_panel *panel);
const char *wb_claim_limits(const wb_panel *panel);
const char *wb_claim_memory(const wb_panel *panel);
const char *wb_claim_threads(const wb_panel *panel);
