/* All that a statement says about its input, its limits and its answers. */
#pragma once

#include "statement/page/page.h"
#include "statement/reading/answers.h"

enum { STATEMENT_TOO_MANY_BYTES = MIB };

typedef struct {
    const char *name; /* For messages. */
    Str bytes;
    StatementSamples more_samples; /* Those that a package keeps beside its statement. */
    const char *more_rules;        /* The user's own, or NULL. */
} StatementFile;

/* Lines of a description's rules, which some words say and about which there is no doubt. */
typedef struct {
    const char *rules;
    const char *passage, *sentence;
    bool has_rivals; /* Less likely readings of the same words. */
} SureRules;

typedef ARRAY(SureRules) SureRulesList;

typedef struct {
    Page page;               /* Its samples include the further ones, each once. */
    const char *description; /* It parses, and accepts every sample. */
    Strings unread;          /* Sentences about the input that it does not keep, and doubts. */
    SureRulesList sure;      /* Of the description, or of the draft. */
    Answers answers;
    const char *draft; /* After a refusal: the part that was understood, or NULL. */
    bool lacks_rules;  /* The draft's layout fits the samples. */
} Statement;

/* The result lives in the arena. If there is no description, the error says why;
 * `page` is then still filled if the page could be read. */
bool statement_read(const StatementFile *file, Arena *arena, Statement *statement, Error *err);
/* Only that part, which is much quicker and needs no layout. */
bool statement_read_answers(const StatementFile *file, Arena *arena, Answers *answers, Error *err);
