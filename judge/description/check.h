/* Whether an instance keeps its description's rules. */
#pragma once

#include "base/memory.h"
#include "description/evaluate.h"
#include "description/instance.h"
#include "description/model.h"
#include "description/violation.h"

/* Adds the first violation of each rule or, with `all`, every one. With NULL it only answers. A
 * value that is missing breaks no comparison, and an instance that is not `whole` keeps every
 * property. */
bool instance_check(const Instance *instance, bool is_whole, bool all, Violations *violations);
/* Whether every scope has as many rows as its count says. Reading an input makes that so. */
bool instance_has_counts(const Instance *instance);
/* Of a property's operands in the current row. An edge that is not directed has one either way
 * round. */
uint64_t property_key(Evaluator *evaluator, const Property *property);
