/* Inputs to infer a description from, as lines of tokens. */
#pragma once

#include "base/memory.h"
#include "base/text.h"

typedef struct {
    uint32_t start, width; /* Its first byte, and its number of tokens. */
    uint32_t run_end;      /* The first later line of another width. */
} ExampleLine;

typedef struct {
    char *name;
    Buf text; /* Tokens are parted by one space, and every line is ended. */
    ARRAY(ExampleLine) lines;
} ExampleInput;

typedef ARRAY(ExampleInput) Examples;

void examples_add(Examples *examples, const char *name, Str text);
Str example_line(const ExampleInput *example, size_t line);
void examples_free(Examples *examples);
DEFINE_AUTO(Examples, examples_free)
