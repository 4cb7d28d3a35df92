/* The inverse of problem_read. */
#pragma once

#include "base/json.h"
#include "workspace/config/problem.h"

/* Adds the problem's keys as YAML. Those that have their default are left out, but for the limits.
 */
void problem_write(const Problem *problem, Buf *out);

/* For one that has a name: a text, or a mapping from languages. */
json_t *package_name_json(const PackageIdentity *package);

json_t *group_json(const Group *group);
/* Each single value is a string. */
json_t *node_json(const Node *node);
