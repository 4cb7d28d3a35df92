/* What the parsers of values and of comparisons share: building expressions, with errors that name
 * a token. */
#pragma once

#include "description/syntax/rounding.h"
#include "description/syntax/tokens.h"

typedef bool ParseInner(Description *description, Phrase tokens, int scope,
                        const Expression **result, Error *err);

typedef struct {
    Description *description;
    Phrase tokens;
    int position_scope, depth;
    Error *err;
    bool is_exact; /* A / does not round. */
    /* For what a value holds: a multiset's member, and the condition of a count. */
    ParseInner *parse_expression, *parse_test;
    Divisions *divisions; /* Gets each / that rounds; may be NULL. */
} Parser;

#define NOT_A_NUMBER                                                                              \
    "a set that has more than whole numbers holds words, which can only be compared with one of " \
    "them, or with a name of the same set"

#define FAIL(parser, token, ...) \
    (description_error((parser)->description, (token)->place, (parser)->err, __VA_ARGS__), NULL)

/* The words that the value is one of, or NULL. */
const Strings *words_of(const Description *description, const Expression *value);
bool parser_expect(Parser *parser, const char *text);
/* These give NULL after an error, and parser_apply also if it is given NULL. */
const Expression *parser_apply(Parser *parser, const InputToken *token, Operator op,
                               const Expression *a, const Expression *b);
const Expression *parser_length_of(Parser *parser, const InputToken *token, const Expression *of);
const Expression *parser_aggregate(Parser *parser, const InputToken *token, Operator op,
                                   const Expression *term);
