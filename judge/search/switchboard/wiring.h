/* What the switchboards of all languages have in common. */
#pragma once

#include "search/edits/edit.h"
#include "search/switchboard/variant.h"

/* What has become of an edit. */
typedef enum {
    SWITCH_SET_ASIDE,    /* It is not wanted on a board. */
    SWITCH_WAITING,      /* It is, and none has had room for it. */
    SWITCH_WIRED,        /* It is on this board. */
    SWITCH_NEEDS_BUILD,  /* It cannot be switched on while the program runs. */
    SWITCH_BREAKS_BUILD, /* It does not compile. */
} SwitchState;

typedef struct {
    const SyntaxTree *tree;
    const Edits *edits;
    SwitchState *states; /* For each edit. */
    Variant variant;     /* If it has no program, its complaint says why. */
    Buf wires;           /* Whatever the language's board must remember, as plain bytes. */
} Switchboard;

/* What one run is to do. */
typedef struct {
    Combination chosen;
    int64_t fuel; /* The steps that it may take before it gives up, with a status other than 0. */
    bool traces;  /* What it prints is then a trail, and no output to judge. */
} Setting;

typedef struct {
    int file, line;
    bool is_reached;
} WatchedLine;

/* Where a run went, also if it crashed or gave up. */
typedef struct {
    ARRAY(WatchedLine) lines; /* Each where a statement starts, once and in order. */
    int64_t steps;            /* To within a factor of two: rounds of loops, and calls. */
} Trail;

/* One language's board. switchboard.h says what each does. */
typedef struct {
    bool (*build)(Switchboard *board, Host *host, Error *err);
    bool (*can_join)(const Switchboard *board, int edit, int other);
    void (*set)(const Switchboard *board, Setting setting, Buf *preamble);
    void (*read_trail)(const Switchboard *board, Str printed, Trail *trail);
} Wiring;
