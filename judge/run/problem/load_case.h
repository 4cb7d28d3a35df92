/* From files to cases, each with the settings that go with its name. */
#pragma once

#include "run/problem/roles.h"
#include "workspace/cases/case.h"
#include "workspace/cases/cases.h"

/* The problem's, for reading. */
bool roles_open_cases(const Roles *roles, CaseSet *set, Error *err);
/* The input as programs get it, and the answer if there is one. */
bool case_load(Roles *roles, const CaseSet *set, const StoredCase *stored, Case *item, Error *err);
/* A file, or "-" for standard input, as it is. It keeps its settings if it is a stored case. */
bool case_load_file(const Problem *problem, const char *path, Case *item, Error *err);
/* The same, or the name of a stored case; tidied and valid, and without an answer. */
bool case_load_operand(Roles *roles, const char *operand, Case *item, Error *err);
/* For a command that makes inputs of its own: fails if every stored case has extras or, with `all`,
 * if any has. */
bool roles_require_streams(Roles *roles, bool all, Error *err);

/* Gives a stored case its key, which stands for its contents and its settings. Hashing a large case
 * costs as much as a run, so the key is kept until one of the files changes. */
bool case_key(Roles *roles, const CaseSet *set, StoredCase *stored, const Case *loaded, Error *err);
bool cases_key_all(Roles *roles, const CaseSet *set, Error *err);
