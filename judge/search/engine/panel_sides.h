/* Who is on which side: sorting the runs of a panel's members by what they came to. */
#pragma once

#include "search/engine/panel_member.h"

typedef ARRAY(Member) Members;

typedef struct {
    Numbers members; /* Their places in the panel. */
    Strings files;   /* Their names. A source that is there twice has its first. */
    /* AC if they gave an output that is not known to be wrong. WA if the checker or the interactor
     * rejects it, and JE if that fails on it. Else how they crashed, or which limit they broke. */
    Verdict verdict;
    bool is_better;    /* The checker finds its output better than another side's. */
    size_t assertions; /* How many of them have stopped at an assertion of their own. */
    Blob output;       /* Of the first of them. */
    Buf message;       /* On the verdict; or empty. */
} Side;

/* Where several hold, a split is of the first. */
typedef enum {
    SPLIT_NONE,
    SPLIT_BEATEN,     /* A side `is_better`, and another has WA for that. */
    SPLIT_OUTPUTS,    /* They differ, or some are rejected. */
    SPLIT_CRASH,      /* RE */
    SPLIT_LIMIT,      /* MLE or OLE */
    SPLIT_CHECKER,    /* JE: the checker or the interactor is at fault. */
    SPLIT_TIME_LIMIT, /* TLE */
} SplitKind;

typedef struct {
    SplitKind kind;
    ARRAY(Side) sides;    /* The largest first. Without a split, there is at most one. */
    Strings sat_out;      /* Members that are not excused, and on no side. */
    bool is_compared;     /* An output was judged, or compared with another. */
    bool only_differs;    /* Outputs differ where several are right, and nothing can judge them. */
    bool is_intermittent; /* In other ordinary runs there was no split. */
    bool omits_known;     /* A side is left out, since the panel knows of its failure. */
} Split;

/* What is known of the problem's checker. */
typedef enum {
    ANSWERS_ARE_OUTPUTS,
    ANSWERS_UNPROVEN, /* It may be that no output will do as an answer file. */
    ANSWERS_GIVEN, /* None will, so outputs are judged against the case's answer, if it has one. */
} AnswerUse;

/* Of the members that are heard. Where a run has no output, its verdict is all that counts. */
bool split_find(Split *split, Roles *roles, const Members *members, const Case *item,
                AnswerUse answers, Error *err);
/* Whether its two largest sides are as large. */
bool split_is_tie(const Split *split);
void split_pack(const Split *split, Buf *message);
void split_unpack(Split *split, Str message);
void split_free(Split *split);
DEFINE_AUTO(Split, split_free)
