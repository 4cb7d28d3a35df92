/* A script's expressions and tests. */
#pragma once

#include "run/toolchain/support/checktestdata/script.h"

/* `unread` is what is left of the input. */
Value evaluate(const Node *node, Str unread);
bool evaluate_test(const Node *node, Str unread);
Str evaluate_string(const Node *node, Str unread);
int64_t evaluate_count(const Node *node, Str unread);
/* Takes the value. The target may be NULL. */
void assign(const Node *target, Str unread, Value value);
