/* The parts of a problem that pick out cases or solutions by name. */
#pragma once

#include "workspace/config/fields.h"

/* Of the wing `description`. Most code only passes them on. */
typedef struct FillPlan FillPlan;
typedef struct DescriptionText DescriptionText;

typedef struct {
    bool exact, ignore_case, same_spaces, floats;
    double absolute, relative;
    bool lines;     /* Spaces at a line's end and blank last lines do not count; all others do. */
    bool any;       /* Every output passes. */
    bool prompts;   /* An output's lines may start with some. */
    Strings ignore; /* Regular expressions, for what is taken out of both texts first. */
    /* With `any`: but for one that disagrees with the answer on this word; or NULL. */
    const char *no_solution;
} Comparison;

enum { MOST_GROUPS = 64 };

typedef struct {
    const char *name;
    Strings cases; /* Patterns. */
    double points;
    bool per_case; /* Else all or nothing. */
    bool public;   /* Its cases may be shown, as samples are. */
    const char *place;
    bool stops_at_failure;   /* The cases after its first failure score nothing. */
    Strings required;        /* Patterns, for cases that must all pass before it scores. */
    Strings required_groups; /* Of these, one must pass whole before it scores. */
    bool is_withheld;        /* In a bundle: secret cases decide its points, so it gives none. */
    const DescriptionText *where; /* Rules that its cases must keep; or NULL. */
    const FillPlan *described;    /* The problem's `input` with those rules. */
} Group;

/* What is made of the scores that a checker gives. */
typedef enum {
    SCORES_UNSTATED,
    SCORES_NONE,
    SCORES_BOUNDED,
    SCORES_UNBOUNDED,
    SCORES_COUNT
} ScoreRule;
extern const char *const SCORE_RULE_NAMES[SCORES_COUNT];

typedef struct {
    const char *validator; /* The name of its first source, with or without the extension. */
    Strings arguments;
} NamedArguments;

/* What an override and its groups change for a case. Zeroed, it changes nothing. */
typedef struct {
    size_t override; /* Its number, from 1. */
    bool compares;
    Comparison comparison;
    Strings checker_arguments, validator_arguments; /* Added to the programs' own. */
    ARRAY(NamedArguments) named_arguments;          /* The same, for single validators. */
    ScoreRule scores;
    double full_points;    /* The checker's score for a full mark; 0 if the checker's own counts. */
    bool is_worth_nothing; /* Its `full_points` is given, and is 0. */
    uint64_t ruled_groups; /* A bit for each of the problem's groups whose `where` it must keep. */
} CaseSettings;

typedef struct {
    Strings cases; /* Patterns. */
    CaseSettings settings;
} Override;

/* What `verify` demands of some solutions, instead of the verdict of their folder. */
typedef struct {
    Strings solutions;           /* Patterns, below the problem's submissions folder. */
    Strings permitted, required; /* Verdict codes: each case gets one of the first, and some case
                                    one of the second. */
    bool partial;                /* It scores some of the points, but not all. */
    Strings cases; /* Patterns, for the cases that the verdicts are about; empty for all. */
    bool has_score;
    double score[2]; /* The least and the most. */
    Strings groups;  /* Those whose points make that score; empty for all. */
    Strings overall; /* Verdict codes. The graders must make one of them of all the cases. */
} Expectation;

/* A known mistake, for a bundle, which cannot have the wrong solution itself. */
typedef struct {
    const char *name, *text;
    const char *behaviour; /* A hash of its results on all the cases. */
} KnownMistake;

typedef ARRAY(KnownMistake) KnownMistakes;
typedef ARRAY(Group) Groups;
typedef ARRAY(Override) Overrides;
typedef ARRAY(Expectation) Expectations;

FieldReader field_comparison, field_groups, field_overrides, field_expectations, field_hints;
FieldReader field_expected_score; /* Expectation */

/* NULL if there is none of that name. */
const Group *groups_find(const Groups *groups, const char *name);

/* From the keys of `compare`, each as KEY or KEY=VALUE. */
bool comparison_from_words(const Strings *words, Comparison *comparison, Arena *arena, Error *err);
bool comparison_equal(const Comparison *a, const Comparison *b);
/* They may differ in which inputs are valid. */
bool case_settings_judge_alike(const CaseSettings *a, const CaseSettings *b);
/* Whether the validators get the same arguments. */
bool case_settings_validate_alike(const CaseSettings *a, const CaseSettings *b);
bool case_settings_equal(const CaseSettings *a, const CaseSettings *b);
/* Adds those that the case gives the validator whose first source is at that path. */
void case_validator_arguments(const CaseSettings *settings, const char *path, Strings *arguments);
/* A warning if its tolerance is likely to be a slip, or NULL. */
char *comparison_doubt(const Comparison *how);
/* By shell patterns, in which * also matches a slash; or by the very name. */
bool name_matches(const Strings *patterns, const char *name);
