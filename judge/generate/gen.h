/* Brings a case folder into line with the problem's plan and programs. */
#pragma once

#include "generate/update_case.h"

typedef struct {
    size_t total, changes[CHANGE_COUNT];
    Strings drift;
} GenReport;

bool gen_run(Roles *roles, const GenOptions *options, GenReport *report, Error *err);
