/* Operators run backwards: where one operand must go for a wanted result, if the other stays. */
#pragma once

#include "description/model.h"

/* There are two for an operator such as abs or %, whose operand may go up or down. */
typedef struct {
    Interval items[2];
    int count;
} Targets;

typedef struct {
    Operator op; /* From OP_ADD to OP_ABS. */
    bool is_left;
    Wide own, other; /* What the operands are now. */
} Operand;

/* Where no value gives a wanted result, there may be a target that comes near, or none. */
Targets operand_targets(Operand operand, Interval wanted);
