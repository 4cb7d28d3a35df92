/* A text's tree and edits, from the real parsers. A test that lacks its parser is skipped. What is
 * returned lasts until the next `parsed`. */
#pragma once

#include "harness/harness.h"
#include "search/edits/edit.h"

typedef struct {
    Source source;
    SyntaxTree tree;
    Edits edits;
} Parsed;

/* The language is "c", "cpp", "python" or "pypy". The file is main.c, main.cpp or main.py. */
const Parsed *parsed(const char *language, const char *text);
/* The same with an answer, which the wording of the output may be fitted to. */
const Parsed *parsed_with_answer(const char *language, const char *text, const char *answer);

/* The first node of that kind with exactly that text. There must be one. */
const SyntaxNode *parsed_node(const Parsed *program, SyntaxKind kind, const char *text);
/* The whole text after one of its edits. */
const char *parsed_after(const Parsed *program, const Edit *edit);
/* The cheapest edit that turns the whole text into that one, or NULL. */
const Edit *parsed_edit_to(const Parsed *program, const char *text);
/* The same for the text with the first `from` replaced. There must be one. */
const Edit *parsed_edit(const Parsed *program, const char *from, const char *to);
