/* The test plan that a description gets if its problem has none. */
#pragma once

#include "base/memory.h"
#include "description/generate/fill_plan.h"

typedef struct {
    const char *name, *family;
    int count, least_size, most_size;
} DefaultTest;

typedef ARRAY(DefaultTest) DefaultTests;

/* Small cases first. It lives in the description's arena. */
DefaultTests default_plan(const FillPlan *plan);
