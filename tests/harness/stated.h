/* For tests of the reader of statements. What it returns lives until the test ends. */
#pragma once

#include "statement/reading/statement.h"

/* The parts of a made-up statement, in Markdown. Any may be NULL. */
typedef struct {
    const char *story;
    const char *constraints; /* Each line becomes an item of a list. */
    const char *format;      /* The lines of a format block, with their dollars. */
    const char *input;       /* Prose, behind the format block. */
    const char *sample;
} MadeUp;

const char *made_up_text(MadeUp parts);
/* It fails the test if there is no description. */
const Statement *stated(const char *text);
#define STATED(...) stated(made_up_text((MadeUp){__VA_ARGS__}))
/* Why there is no description. */
const char *stated_refusal(const char *text);

/* One to a line, without their comments. */
const char *stated_rules(const Statement *statement);
bool stated_has_rule(const Statement *statement, const char *rule);
/* One to a line. */
const char *stated_unread(const Statement *statement);
bool stated_accepts(const Statement *statement, const char *input);
