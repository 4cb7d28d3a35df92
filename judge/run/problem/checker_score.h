/* The score that a checker of the ICPC convention leaves in its folder. */
#pragma once

#include "run/problem/roles.h"
#include "run/problem/ruling.h"

/* For a ruling whose `right` is set. Fails if the files break the case's rule. */
bool checker_read_score(const RoleProgram *checker, const CaseSettings *settings, Ruling *ruling,
                        Error *err);
/* The score that is a full mark, or 0 if none is given. */
double checker_full_points(const RoleProgram *checker, const CaseSettings *settings);
