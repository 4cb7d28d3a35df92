/* A text that is being reduced, and guesses at its format from the counts in it. */
#pragma once

#include "base/text.h"

typedef struct {
    size_t start, end; /* In the text. */
    bool is_number;
    int64_t value;
} Token;

typedef struct {
    size_t start, end;   /* With its line feed. */
    size_t first, count; /* Its tokens. */
} Line;

typedef struct {
    Str text;
    bool careful;
    int64_t skip, room;
    Strings *reduced;
    ARRAY(Token) tokens;
    ARRAY(Line) lines;
    Str before, after; /* The rest of the input, if the text is one test of several. */
} Reducer;

typedef ARRAY(size_t) Starts;

void guess_split(Reducer *reducer);
/* -1 if there is none. */
int64_t guess_number(const Reducer *reducer, size_t line, size_t column);
/* A line such as 1011 after a 4, or such rows after "2 4", is letters and not a number. */
void guess_find_digit_strings(Reducer *reducer);
/* How many lines from this one on have as many tokens as it has. */
size_t guess_alike(const Reducer *reducer, size_t line);
size_t guess_word_length(const Reducer *reducer, const Line *line);
/* Whether the number may announce how many lines, tokens or letters follow. */
bool guess_may_be_count(const Reducer *reducer, size_t line, size_t token);
/* How many lines at the end may be a graph's edges: each starts with two different vertices. */
size_t guess_count_edges(const Reducer *reducer);
/* Where each test starts, if the first line counts tests of several lines. */
bool guess_find_tests(const Reducer *reducer, Starts *starts);
