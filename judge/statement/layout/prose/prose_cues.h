/* An Input section as the list of the phrases in it that may bear on the layout. */
#pragma once

#include "statement/layout/prose/prose_mentions.h"

/* All but the last four are tags in phrases/lines.txt. */
enum {
    CUE_LINE = 1 << 0,   /* One line. */
    CUE_FIRST = 1 << 1,  /* The first or only one. */
    CUE_LATER = 1 << 2,  /* The second, the third and so on. */
    CUE_LAST = 1 << 3,   /* The last one. */
    CUE_SAME = 1 << 4,   /* "This line". */
    CUE_ROWS = 1 << 5,   /* Several lines. */
    CUE_BLOCKS = 1 << 6, /* Several things of one or more lines. */
    CUE_EACH = 1 << 7,   /* Each of the lines that were spoken of. */
    CUE_WHOLE = 1 << 8,  /* It says what a whole input, test or item consists of. */
    CUE_INPUT = 1 << 9,  /* These three say what it is a part of. */
    CUE_TEST = 1 << 10,
    CUE_ITEM = 1 << 11,
    CUE_HOLDS = 1 << 12,     /* Values should follow. */
    CUE_THEN = 1 << 13,      /* They follow earlier ones, in this line or the next. */
    CUE_EMPTY = 1 << 14,     /* An empty line. */
    CUE_COUNTS = 1 << 15,    /* "The number of test cases". */
    CUE_REMARK = 1 << 16,    /* It says only that there are tests. */
    CUE_COLUMN = 1 << 17,    /* "One per line". */
    CUE_BETWEEN = 1 << 18,   /* An empty line between tests. */
    CUE_LIMIT = 1 << 19,     /* "At most 20 tests". */
    CUE_ZEROS = 1 << 20,     /* A line of zeros ends the input. */
    CUE_SOME = 1 << 21,      /* "A line". */
    CUE_FORM = 1 << 22,      /* "In the following format". */
    CUE_REFERENCE = 1 << 23, /* "In the i-th line", within a gloss. */
    CUE_VALUES = 1 << 24,    /* A mention. */
    CUE_JOINED = 1 << 25,    /* Of a mention: "and" or a comma is before it. */
    CUE_PICTURE = 1 << 26,   /* A mention that shows a whole line. */
    CUE_CASE = 1 << 27,      /* "If t = 1". */
};

/* A name behind a mention, which may be that of one of its values. */
typedef struct {
    Field field;
    Passage words;
    enum { NAME_IN_BRACKETS, NAME_IN_TEXT, NAME_IN_LIST, NAME_WITH_BOUNDS } standing;
    bool is_sequence; /* It has a position or bars, or stands behind "array". */
} LaterName;

typedef struct {
    unsigned tags;
    Passage words;
    const char *count; /* Or the type of a case. */
    Mention mention;
    ARRAY(LaterName) later_names;
} Cue;

typedef ARRAY(Cue) Cues;

Cues cues_of_input(const Sentences *sentences, Arena *arena);
/* The pictures of lines in the story. */
Cues cues_of_story(const Sentences *sentences, Arena *arena);
