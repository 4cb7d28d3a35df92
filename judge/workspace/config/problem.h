/* One problem of config.yaml. */
#pragma once

#include "statement/page/block.h"
#include "workspace/config/graders.h"
#include "workspace/config/judging.h"
#include "workspace/config/kind.h"
#include "workspace/config/rules.h"

/* Microseconds and bytes. */
typedef struct {
    int64_t time, memory, output;
    bool same_for_all; /* No language gets more time. */
} Limits;

typedef enum {
    ROLE_GENERATOR,
    ROLE_VALIDATOR,
    ROLE_REFERENCE,
    ROLE_CHECKER,
    ROLE_EDITOR,
    ROLE_TRACER,
    ROLE_INTERACTOR,
    ROLE_COUNT
} Role;

extern const char *const ROLE_NAMES[ROLE_COUNT];

/* How a validator, a checker or an interactor is called, and what its status means. */
typedef enum {
    CONVENTION_UNKNOWN,
    CONVENTION_ICPC,
    CONVENTION_TESTLIB,
    CONVENTION_PLAIN
} Convention;
#define CONVENTION_LIST "icpc, testlib or plain"
Convention convention_named(const char *name);

/* The program that plays a role. It has no sources if the problem lacks the role. */
typedef struct {
    Strings sources; /* Files and folders, relative to the workspace. */
    Strings libraries, arguments;
    Strings portable;       /* Files that stand in for the libraries in an exported package. */
    const char *convention; /* Its name, or NULL to go by what it includes. */
    const char *place;
    double full_points; /* What a testlib checker's quitp gives for a full mark; 0 if not known. */
    bool is_on_trial;   /* It is from the command line, so its convention is guessed or checked. */
} ProgramSpec;

typedef struct {
    const char *input, *answer; /* The answer is optional. */
    const char *place;
} Sample;

typedef struct {
    int64_t low, high;
} Range;

/* One line of the test plan: either `count` generated cases or the `inputs` as they stand. */
typedef struct {
    const char *name, *family;
    int64_t count;
    Range size;
    Strings arguments, inputs;
    const char *place;
    const FillPlan *described; /* With the `where` rules, which are its one argument; or NULL. */
    ProgramSpec generator;     /* Its own; without sources if the problem's makes it. */
    bool is_unseeded;          /* The generator gets exactly the arguments. */
    bool names_case;           /* Its one case has its name, with no number. */
    const char *input_file, *answer_file; /* What the generator may write instead; or NULL. */
} PlanEntry;

/* What the cases of a line are drawn from, where they fall into groups that have rules. */
typedef struct {
    Strings arguments; /* The line's: its own `where`, or nothing. */
    uint64_t groups;
    const FillPlan *described;
} NarrowedLine;

/* What `import` keeps of a package for `export` alone. */
typedef struct {
    const char *uuid;
    Strings name_languages, names; /* In pairs. A name in no stated language has "". */
    Strings set_aside;             /* Solutions that cannot be run, below the submissions folder. */
    const Node *about; /* Keys of its problem.yaml that only describe it, as they were; or NULL. */
    const char *files; /* A folder with its files that gauntlet has no use for; or NULL. */
} PackageIdentity;

typedef struct {
    const char *name, *statement;
    const char *author, *source, *license; /* Or NULL. */
    const char *noun;                      /* What messages call its inputs, such as "maps". */
    const char *cases, *submissions;       /* Folders, as paths from the current one; or NULL. */
    const char *unpacked_cases; /* Where those are, if `cases` is an archive or a JSON file. */
    const ProblemKind *kind;
    Limits limits;
    int64_t role_time_limit;
    Comparison comparison;
    bool doubts_log; /* Nobody has said that an interactor's log is to be compared. */
    ProgramRules rules;
    const FillPlan *described; /* Its `input`, or NULL. */
    bool is_guessed; /* That was inferred, so it generates and edits but does not validate. */
    bool is_from_statement; /* Then it is not in config.yaml, and these two are set. */
    Blocks story;
    Strings unread; /* Sentences about the input that it does not keep. */
    /* The sentence that allows several outputs, if nothing can judge them; and then what an output
     * is where there is no solution, or NULL. */
    const char *checker_needed, *no_solution;
    bool has_default_plan;
    ProgramSpec programs[ROLE_COUNT];
    ARRAY(ProgramSpec) more_validators;
    int64_t passes; /* The most, if a case takes several; else 0. */
    PackageIdentity package;
    int64_t seed;
    ARRAY(Sample) samples;
    ARRAY(PlanEntry) tests;
    Strings maximize;
    Strings no_output; /* Patterns, for the cases on which printing nothing may rightly score. */
    Groups groups;
    uint64_t ruled_groups; /* Those with a `where`. None once its `input` has been replaced. */
    ARRAY(NarrowedLine) narrowings;
    Graders graders;
    Overrides overrides;
    Expectations expectations;
    KnownMistakes hints;

} Problem;

Problem problem_defaults(const char *name);
/* Gives it a description, and that one's plan if it has no tests and no generator. `more` has
 * further rules, and may be NULL. */
bool problem_describe(Problem *problem, DescriptionText text, const DescriptionText *more,
                      Arena *arena, Error *err);
/* Its description with the rules of those groups, of which there is at least one, and with `more`,
 * which may be NULL. It fails if they contradict each other. */
bool problem_narrow(const Problem *problem, uint64_t groups, const char *more, Arena *arena,
                    const FillPlan **narrowed, Error *err);
/* What a line with those arguments draws a case of just those groups from, or NULL. */
const FillPlan *problem_narrowing(const Problem *problem, const Strings *arguments,
                                  uint64_t groups);
FieldReader field_package_name; /* PackageIdentity */

bool problem_read(const Node *node, Problem *problem, Arena *arena, Error *err);

/* The role's program of that number, from 0, or NULL. Only validators may be several. */
const ProgramSpec *problem_program(const Problem *problem, Role role, size_t number);
/* Those of the first override that matches the name, and the rules of the groups that count it. */
CaseSettings problem_case_settings(const Problem *problem, const char *case_name);
const Comparison *problem_comparison(const Problem *problem, const CaseSettings *settings);

static inline bool problem_has(const Problem *problem, Role role)
{
    return problem->programs[role].sources.count > 0;
}

/* Whether it has points, and not only a verdict. */
static inline bool problem_is_scored(const Problem *problem)
{
    return problem->groups.count || graders_give_scores(&problem->graders);
}

/* Of the line's case of that number, from 0. */
char *entry_case_name(const PlanEntry *entry, int64_t index);

/* Whether the line can give other inputs than its own cases. */
static inline bool entry_varies(const PlanEntry *entry)
{
    return !entry->inputs.count && !entry->is_unseeded;
}

/* Whether it has a way to make new inputs. */
bool problem_generates(const Problem *problem);

static inline bool problem_validates(const Problem *problem)
{
    return (problem->described && !problem->is_guessed) || problem_has(problem, ROLE_VALIDATOR);
}

/* Whether its generator is its description. */
static inline bool problem_draws(const Problem *problem)
{
    return problem->described && !problem_has(problem, ROLE_GENERATOR);
}

/* The role that talks to the program, in a problem whose kind converses. */
static inline Role problem_interactor(const Problem *problem)
{
    return problem_has(problem, ROLE_INTERACTOR) ? ROLE_INTERACTOR : ROLE_CHECKER;
}

static inline bool problem_needs_reference(const Problem *problem)
{
    return problem->kind->has_output || problem_has(problem, ROLE_REFERENCE);
}
