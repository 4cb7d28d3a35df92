/* One text of the program with its tree, its edits, and a switchboard that has some of them. */
#pragma once

#include "search/debug/errands.h"
#include "search/debug/study.h"
#include "search/switchboard/switchboard.h"

typedef struct {
    Study *study;
    Source source;
    Strings answers; /* For the edits of the output's wording. */
    SyntaxTree tree;
    Text unparsed; /* Why there is no tree; else NULL. */
    Edits edits;
    Switchboard board;
    Trial trial; /* Of the board, in the process that first runs it. */
} Workbench;

/* The errand parses the source and builds the first board. The workbench may not be moved. */
Errand workbench_open(Workbench *bench, Study *study, const Source *source);
/* Another board, for edits that are still waiting. */
bool workbench_rebuild(Workbench *bench, Error *err);

static inline bool workbench_has_board(const Workbench *bench)
{
    return bench->board.variant.program.folder;
}

/* The output is then in the trial's runner. */
bool workbench_run(Workbench *bench, Setting setting, const Case *item, int64_t time,
                   Outcome *outcome, Error *err);
/* Where a run with those edits goes. `time` becomes what it took. */
bool workbench_trace(Workbench *bench, Combination chosen, const Witness *witness, Trail *trail,
                     int64_t *time, Error *err);
/* Ends this process's runs. Call it before workers start. */
void workbench_rest(Workbench *bench);
void workbench_close(Workbench *bench);
DEFINE_AUTO(Workbench, workbench_close)

/* Whether the run has come by what the edit changes, as far as the trail tells. */
bool trail_reaches(const Trail *trail, const Edit *edit);
