/* The value of an expression in one row of an instance. */
#pragma once

#include "base/memory.h"
#include "description/instance.h"
#include "description/model.h"
#include "description/rules/key_index.h"

typedef struct {
    int row; /* Plus 1, so that zero is none. */
    Wide value;
} Memo;

typedef struct {
    const Instance *instance;
    int rows[MOST_SCOPES]; /* The current one of each scope. */
    bool is_missing;       /* A value was needed that is not there. A rule then says nothing. */
    /* For each expression that goes through many rows: its last result. */
    Memo *memos;
    struct Multiset *multisets; /* Only a replay has them. */
    bool has_changing_strings;  /* So no hash of a repeated one is kept. */
} Evaluator;

void evaluator_free(Evaluator *evaluator);
DEFINE_AUTO(Evaluator, evaluator_free)
/* Makes the row, and those that hold it, current. */
void evaluator_move(Evaluator *evaluator, int scope, int row);
/* Call this after changing a value that a sum or the like has been through. */
void evaluator_forget(Evaluator *evaluator, const Expression *expression);
Wide evaluate(Evaluator *evaluator, const Expression *expression);
/* What an OP_MULTISET asks about. False if no member could be that. */
bool evaluate_key(Evaluator *evaluator, const Expression *member, Key *key);
/* The row that an OP_ELEMENT means by the position, or NONE. Only a matrix's cell has a line. */
int evaluate_element_row(const Evaluator *evaluator, const Expression *element, Wide line,
                         Wide position);
/* The same for its own position and line. */
int evaluate_picked_row(Evaluator *evaluator, const Expression *element);
/* An OP_SEEN, without the current row. */
Wide evaluate_seen_before(Evaluator *evaluator, const Expression *seen);
