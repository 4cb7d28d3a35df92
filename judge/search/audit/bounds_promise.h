/* One rule that a statement gives for its inputs, and how an input stands to it. */
#pragma once

#include "description/instance.h"
#include "workspace/cases/pairing.h"
#include "workspace/config/judging.h"

/* A rule that random values would have broken so often, and that always holds, holds on purpose. */
enum { TELLING_CHANCES = 5 };
/* Words such as "letters" leave open which, but they never allow this one. */
enum { STRANGEST_LETTER = '?' };

typedef enum {
    PROMISE_FORMULA,
    PROMISE_PROSE, /* The reader of English statements has understood it. */
    PROMISE_HINT,  /* A word such as "distinct" suggests it, and the stored inputs single it out. */
    PROMISE_GUESS, /* Nobody has promised it. It only helps to make inputs that are valid. */
} PromiseKind;

typedef struct {
    PromiseKind kind;
    const char *left, *sign, *right; /* In the layout's names. Without a sign, `left` is all. */
    const char *quote;               /* The statement's own words. */
    const char *sentence;
    bool is_plain;      /* As in a FormulaRule. */
    const char *part;   /* Just this comparison of a formula, as it is written; or NULL. */
    bool has_rivals;    /* The words could have been read otherwise. */
    bool is_guaranteed; /* Of a hint: its sentence says so. */
    const Group *group; /* NULL if it is about every input. */

    const Description *description; /* The layout, with just this rule. */
    const Expression *test;         /* If it is one comparison; else NULL. */
    Mask variables;

    /* Among the stored cases that it is about. */
    size_t keepers, breakers;
    const StoredCase *breaker,
        *tight;     /* The smallest that breaks it and is no sample, and that is at its bound. */
    double chances; /* How often random values would have repeated. */
} Promise;

typedef ARRAY(Promise) PromiseList;

typedef enum { PROMISE_KEPT, PROMISE_TIGHT, PROMISE_BROKEN } Keeping;

/* Adds those that a line of a description's rules makes, each like `model`: one for each comparison
 * of a chain, or else one for the line. */
void promises_of_line(Str line, Promise model, PromiseList *list, Arena *arena);
char *promise_text(const Promise *promise);
/* Gives it its description. `context` is the layout's own text and any rules that it may need.
 * False if it does not parse, or would change how the layout is read. */
bool promise_settle(Promise *promise, const Description *layout, const char *context, Arena *arena);
/* The instance is the layout's. */
Keeping promise_check(const Promise *promise, const Instance *instance);
/* Whether the line says what kind of value a name is, without which an input cannot be read. */
bool declares_kind(const char *line);
