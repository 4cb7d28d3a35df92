/* Small changes to a source that may mend it. */
#pragma once

#include "base/memory.h"
#include "base/text.h"
#include "search/debug/syntax.h"

/* Replaces tokens. Without any, it inserts before `first`. */
typedef struct {
    int first, end;
    const char *with;
} Splice;

/* What an edit costs: the cheaper of two that both work is more likely to be the mistake. */
enum { COST_USUAL = 1, COST_PLAIN = 2, COST_RARE = 4, COST_BOLD = 6, COST_GUARD = 9 };

typedef struct {
    int site; /* NONE if it needs a compile of its own. */
    int cost, line;
    Splice *splices; /* In the order of the text. */
    int splice_count;
} Edit;

typedef ARRAY(Edit) Edits;

typedef struct {
    const Syntax *syntax;
    const Strings *answers; /* Texts that literals may be made to match. */
    Arena *arena;
    Edits *edits;
    int site;
} Proposer;

void propose_splices(Proposer *proposer, int cost, const Splice *splices, size_t count);
void propose(Proposer *proposer, int cost, int first, int end, const char *format, ...) PRINTF(5);
const char *proposer_text(const Proposer *proposer, int first, int end);
/* Whether the variable can be named at the token, and is not hidden there. */
bool is_in_scope(const Syntax *syntax, const Declared *variable, int at);
bool edits_overlap(const Edit *a, const Edit *b);
/* Every line keeps its number. */
void edits_apply(const Syntax *syntax, const Edit *const *edits, size_t count, Buf *text);
