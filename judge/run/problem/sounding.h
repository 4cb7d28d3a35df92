/* Finding out from a problem's stored cases and validators what its inputs may be. The result only
 * proposes inputs, and never calls one valid. */
#pragma once

#include "description/generate/fill_plan.h"
#include "run/problem/validator.h"
#include "workspace/cases/cases.h"

typedef struct {
    Roles *roles; /* Its validators have been prepared. */
    const CaseSet *cases;
    typeof(roles_ask_validators) *ask_validators;
} Sounding;

/* Whether its description is from its statement, and rejects the input. No solution is to blame for
 * such a one, whatever the validators say. */
bool problem_statement_forbids(const Problem *problem, Str input);

typedef ARRAY(CaseSettings) SettingsList;

/* False if the list has some that give the validators the same arguments. It lives in the arena. */
bool settings_list_add(SettingsList *list, CaseSettings settings, Arena *arena);

typedef struct {
    const StoredCase *stored;
    size_t size;
    CaseSettings settings;
} SizedCase;

typedef ARRAY(SizedCase) SizedCases;

/* Those whose input is a plain one and not empty, the smallest first. The list lives in the arena.
 */
SizedCases cases_by_size(const Problem *problem, const CaseSet *cases, Arena *arena);

/* Drops the settings under which the validators seem to allow no more than under some others. Among
 * equals the first stays. */
void sounding_keep_widest(const Sounding *sounding, SettingsList *choices);
/* Whether under these the validators seem to allow the cases that have other settings. */
bool sounding_allows_all(const Sounding *sounding, CaseSettings settings);
/* By how many they reject of three damaged cases: one with a sign for its first token, one without
 * its last, and one with a further line. */
typedef enum { CARELESS, LENIENT, STRICT } Strictness;
Strictness sounding_strictness(const Sounding *sounding);
/* The text of a description that is inferred from the cases, and brought near to what the
 * validators allow under the settings. Unless it is `for_all`, only the cases that are valid there
 * count. It takes a few seconds at most, and is cached. Fails if no description fits. */
bool sounding_describe(const Sounding *sounding, CaseSettings settings, bool for_all, Buf *text,
                       Error *err);
/* The same for a description that is given: it only gets further rules. */
bool sounding_tighten(const Sounding *sounding, CaseSettings settings, const char *given, Buf *text,
                      Error *err);
/* "LINE:COLUMN: why", if the input breaks a bound or a rule that every stored case keeps; else
 * NULL, also if that cannot be told. Validators that accept such an input may allow more than the
 * statement does. The names in it are made up. */
char *sounding_novelty(const Sounding *sounding, Str input);
/* How many in a hundred of the description's small inputs the validators accept. */
int sounding_acceptance(const Sounding *sounding, CaseSettings settings, const FillPlan *plan);
