/* What the finders of causes share. Most are errands, whose reply is a row of causes. */
#pragma once

#include "search/debug/errands.h"
#include "search/debug/study.h"

/* The failing witnesses that a slower build runs. */
enum { LOOKED_AT = 3 };
/* Of something that has gone wrong in a failing run, on that line. */
#define WEIGHT_OF_A_FAULT 0.6
#define CAUSES_LOST "some causes may be missed"

Cause cause_of(CauseClass class, SourcePlace place, double weight, const char *kind, Str detail);
void cause_put(Buf *reply, Cause cause);
/* Follows a fault with the lines that had called it, the innermost first. They end at a line 0. */
void cause_put_with_callers(Buf *reply, Cause fault, const SourcePlace callers[MOST_CALLERS]);
/* Its work gets the study, and its causes are added to that. */
Errand cause_errand(Study *study, bool (*work)(void *study, Buf *reply, Error *err));
void causes_take(void *study, Str reply);

/* For a run of the witness that is so many times as slow as the ordinary one. */
int64_t time_for_witness(const Study *study, const Witness *witness, int slowdown);
/* The line is 0 unless the path, within the program's folder, is one of the author's files. */
SourcePlace authors_place(const Source *source, Str path, Str line_number);
/* False if the node is unused, or the traces show that no failing run comes by. */
bool failure_may_reach(const Study *study, const SyntaxNode *node);
