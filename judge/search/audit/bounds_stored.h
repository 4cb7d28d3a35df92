/* A problem's stored inputs, and the layout that they are read by. */
#pragma once

#include "description/infer/examples.h"
#include "run/problem/roles.h"
#include "search/audit/bounds_binding.h"
#include "workspace/cases/cases.h"

typedef struct {
    const StoredCase *item;
    size_t size;
} SizedCase;

typedef struct {
    CaseSet set;
    ARRAY(SizedCase) cases; /* The smallest first. */
    Examples examples;      /* Small ones, from all over that list. */
} StoredInputs;

bool stored_inputs_open(StoredInputs *stored, Roles *roles, Error *err);
void stored_inputs_close(StoredInputs *stored);

/* Fills a new instance, if the text follows its layout once white space and long decimals are
 * tidied. */
bool layout_read(Instance *instance, Str text);
/* As it is on the disk, which saves hashing it. */
bool stored_input_load(const StoredInputs *stored, const StoredCase *item, Blob *input, Error *err);
bool stored_input_read(const StoredInputs *stored, const StoredCase *item, Instance *instance);
void instances_free(Instances *instances);
DEFINE_AUTO(Instances, instances_free)
