/* What is found out about a failing submission after its verdict. */
#pragma once

#include "base/json.h"

typedef struct {
    char *name, *hint; /* NULL if it is like no known wrong solution. */
    size_t compared, agreed;
    size_t both_wrong; /* Of those that agreed. */
    size_t left_out; /* Left out: the known solution's own answer depends on its order of search. */
} Diagnosis;

/* A small input that it fails. The texts are NULL if there is none. */
typedef struct {
    char *input, *expected, *output, *message, *trace;
} Example;

typedef struct {
    char *file; /* As its author knows it. */
    int line;
} SuspectedLine;

typedef struct {
    Diagnosis diagnosis;
    Example example;
    bool is_recalled;  /* Those two came from the result store. */
    char *behaviour;   /* Equal for unnamed failures with the same result on every case; or NULL. */
    char *explanation; /* For the judges: it may quote a secret case. */
    char *cause;       /* For its author. */
    char *fix, *guess; /* For its author too, if the judges asked for that. One at most. */
    ARRAY(SuspectedLine) suspects; /* They come with the explanation, the likeliest first. */
} Feedback;

void feedback_add_suspect(Feedback *feedback, const char *file, int line);
/* Adds its keys to the object, and returns that. */
json_t *feedback_store(const Feedback *feedback, json_t *object);
void feedback_load(Feedback *feedback, const json_t *object);
void feedback_free(Feedback *feedback);
