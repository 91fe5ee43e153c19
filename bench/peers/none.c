/* The peers of a build without rival libraries. */
#include "bench/worker/linked.h"

const wb_peer wb_peers[] = {{0}};
