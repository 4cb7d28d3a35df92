/* Reading a search's evidence: whether it could have found anything, and what it has left open. */
#pragma once

#include "run/toolchain/build.h"
#include "search/engine/evidence.h"

/* Fails, with the cause, unless an input has been run. */
bool grounds_require_a_run(const Evidence *evidence, Error *err);
/* The same unless a wrong answer of that program could have been seen, where answers are checked.
 */
bool grounds_require_comparisons(const Evidence *evidence, const Oracle *oracle,
                                 const Program *program, Error *err);
/* The same if the comparison has ignored all that was printed. */
bool grounds_require_unignored(const Evidence *evidence, Error *err);
/* Always fails. */
bool grounds_blame_silent_generator(const ProgramSpec *generator, Error *err);
/* Fails if all the inputs were one. */
bool grounds_require_variety(const Evidence *evidence, const Problem *problem, Error *err);

/* Adds what the description allows, and no input had. */
void grounds_list_gaps(const Evidence *evidence, const Problem *problem, Strings *gaps);
/* Adds a sentence for each other reason to trust the search less. */
void grounds_list_doubts(const Evidence *evidence, const Oracle *oracle, Strings *doubts);
