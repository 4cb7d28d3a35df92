/* The flags that the ICPC package format gives to validators. Packages and self-tests have them. */
#pragma once

#include "workspace/config/judging.h"

/* The keys for them, as today's format and the legacy one spell them. */
#define INPUT_FLAG_KEYS "input_validator_args input_validator_flags"
#define OUTPUT_FLAG_KEYS "output_validator_args output_validator_flags"
#define ANSWER_FLAG_KEYS "answer_validator_args answer_validator_flags"

/* A list's items, or a text's words. */
Strings node_words(const Node *node);
/* The value of the first of the keys, which are separated by spaces, that the map has; or NULL. */
const Node *node_get_any(const Node *map, const char *keys);
/* From the default output validator's flags. `place` is for messages. */
bool comparison_from_flags(const Strings *flags, const char *place, Comparison *how, Error *err);
/* From `input_validator_args`, which may be NULL: the arguments of all validators, or of each. */
void validator_arguments_read(const Node *node, CaseSettings *settings, Arena *arena);
