/* An instance's numbers that may pass 64 bits, and whether they keep their rules.
 *
 * Their texts lie in one pool, and the column of a VARIABLE_BIG holds handles into it, so that rows
 * are cut and copied like any others. A hidden VARIABLE_BIG_LENGTH counts each one's characters.
 * Ordinary rules only ever see that length; the rules about the value are the `big_rules`. */
#pragma once

#include "description/evaluate.h"
#include "description/violation.h"

/* Lasts until the instance is given another. */
Str big_value(const Instance *instance, int variable, int row);
/* Returns a handle. The text must not lie in the pool. */
int64_t big_keep(Instance *instance, Str number);
/* Sets its length too. */
void big_set(Instance *instance, int variable, int row, Str number);
/* What the rule compares with, in the evaluator's row. It may lie in `spare`. */
Str big_other_side(Evaluator *evaluator, const BigRule *rule, Buf *spare);
bool big_rule_allows(const BigRule *rule, Str number, Str other);
/* Of a `distinct`'s operands in the current row, without the variable `except`. */
uint64_t big_key(Evaluator *evaluator, const Property *distinct, int except);
/* The part of instance_check that is about these numbers. */
void big_check(RuleChecker *checker, bool is_whole);
