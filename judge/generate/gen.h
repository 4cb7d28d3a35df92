/* Brings a case folder into line with the problem's plan and programs. */
#pragma once

#include "generate/update_case.h"

typedef struct {
    size_t total, changes[CHANGE_COUNT];
    Strings drift;
    Strings undersized; /* A sentence for each case that is much smaller than planned. */
} GenReport;

void gen_report_free(GenReport *report);
DEFINE_AUTO(GenReport, gen_report_free)

bool gen_run(Roles *roles, const GenOptions *options, GenReport *report, Error *err);
