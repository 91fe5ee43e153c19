/* From other tools' JSON to a results folder. */
#pragma once

#include "core/error.h"
#include "support/memory.h"

/* Nothing is written unless every file can be read. `command` is for the record. */
wb_status wb_import(const wb_strings *paths, const char *command, const char *folder,
                    bool overwrite, wb_error *error);
