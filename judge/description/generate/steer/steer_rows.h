/* The rows of an instance that is being steered, each copied from the draft or drawn. */
#pragma once

#include "description/generate/steer/steering.h"

/* The draft's row that the scope's current one came from, or NONE. */
int steer_origin(Steering *steering, int scope);
/* The draft's rows of the scope that belong to the current row of its parent. */
Span steer_draft_rows(Steering *steering, int scope);
/* Gives a row its values. With NONE as its origin they are drawn. */
void steer_add_row(Steering *steering, int scope, int row, int origin);
/* Gives the current row of the scope's parent its rows, unless an earlier line has. */
void steer_open_rows(Steering *steering, int scope, Span origins);
/* The same for an array's elements and a string's letters. */
void steer_open_field(Steering *steering, const LineField *field);
/* Takes back the scope's rows from that row of its parent on. */
void steer_drop_rows(Steering *steering, int scope, int parent_row);
