/* Writing YAML, through libyaml's emitter. */
#pragma once

#include "base/json.h"
#include "workspace/config/document.h"

/* Its single values become strings. */
json_t *node_to_json(const Node *node);

/* Adds the object as a document in which every value keeps its type, also for a reader of YAML 1.1.
 */
void yaml_emit(const json_t *object, Buf *out);
