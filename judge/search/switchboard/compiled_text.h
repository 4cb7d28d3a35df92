/* The source of a switchboard in C or C++. */
#pragma once

#include "search/switchboard/compiled_fittings.h"
#include "search/switchboard/compiled_sites.h"

enum { MOST_SWITCHES = MOST_CHOSEN * MOST_PIECES };

/* What support/gauntlet_board.h reads from the front of its input. The edits count from 1. */
typedef struct {
    int64_t fuel;
    int traces, sites[MOST_SWITCHES], edits[MOST_SWITCHES];
} CompiledSetting;

/* What it writes for a trail. No text has these bytes. The number is that of a watched line, or
 * minus the times that the steps have doubled. */
enum { MARK_HEAD = 0x1dfe00f7, MARK_TAIL = 0x00c1f805 };
typedef struct {
    int head, tail, number;
} TrailMark;

/* One piece of one edit. */
typedef struct {
    Piece piece;
    int edit, site; /* Branches of one site have the same number. */
} Branch;

typedef ARRAY(Branch) Branches;

/* Whose text a line of the board has. Each is NONE or an index of the branches. */
typedef struct {
    int copy;  /* The line is that branch's. */
    int frame; /* It is within that branch's site, and no smaller one. */
} LineOwner;

typedef struct {
    Source source;
    ARRAY(LineOwner) *owners; /* For each file, by the line's number. */
} BoardText;

/* Sorts the branches, and numbers their sites. */
BoardText board_text_of(const TreeFacts *facts, const Edits *edits, const Fittings *fittings,
                        Branches *branches, bool hoists_header);
void board_text_free(BoardText *text);
DEFINE_AUTO(BoardText, board_text_free)
