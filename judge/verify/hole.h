/* A hole in a problem: one way in which it could give a wrong verdict, with what shows that. */
#pragma once

#include "base/blob.h"
#include "base/memory.h"
#include "base/text.h"

/* The worst come first. */
typedef enum {
    HOLE_STORED,       /* One of a verification's `flaws`. */
    HOLE_BEATS_JURY,   /* The checker finds a solution's output better than the reference's. */
    HOLE_DISAGREEMENT, /* Among accepted solutions. */
    HOLE_CRASH,        /* Of an accepted solution. */
    HOLE_OVER_LIMIT,
    HOLE_STRICT_CHECKER, /* It rejects an output that is known to be right. */
    HOLE_LAX_CHECKER,
    HOLE_CHECKER_CRASH,
    HOLE_WRONG_GROUP,
    HOLE_WRONG_SOLUTION, /* It passes the stored cases, or a group's, and fails another input. */
    HOLE_STRICT_VALIDATOR,
    HOLE_LAX_VALIDATOR,
    HOLE_UNDEFINED,
    HOLE_MUTANT,
    HOLE_CONSTANT_ANSWER,
    HOLE_NEAR_LIMIT,
    HOLE_KIND_COUNT
} HoleKind;

typedef struct {
    const char *key;   /* In JSON. */
    const char *title; /* For people. */
    bool is_flaw;      /* Else a setter may well mean it, and the exit status stays 0. */
} HoleKindInfo;

extern const HoleKindInfo HOLE_KINDS[HOLE_KIND_COUNT];

/* Some files, or "the answer" and the like, and what they gave. */
typedef struct {
    Strings files;
    Buf output;
} HoleSide;

/* It owns all that it holds. */
typedef struct {
    HoleKind kind;
    char *subject; /* The program at fault, by a short name; or the group or the case. */
    char *summary; /* One line, which does not repeat the subject. */
    char *detail;  /* Further lines, such as a sanitizer's or the statement's sentence; or NULL. */
    char *group;   /* In which it holds; NULL for the whole problem. */
    bool has_input;
    Blob input;
    ARRAY(HoleSide) sides;
    /* The words after `gauntlet` of a command that shows it again. The word "-" is the input. */
    Strings replay;
    char *command; /* The same as a line for a shell, once `cli` has made that. */
} Hole;

typedef ARRAY(Hole) Holes;

/* Takes the summary. The result is the caller's to fill in, until the next one is added. */
Hole *holes_add(Holes *holes, HoleKind kind, const char *subject, char *summary);
void hole_set_input(Hole *hole, const Blob *input);
void hole_add_side(Hole *hole, const char *file, Str output);
size_t holes_count_flaws(const Holes *holes);
void holes_free(Holes *holes);
DEFINE_AUTO(Holes, holes_free)
