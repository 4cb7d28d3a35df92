/* Whether a judging program's status follows from what is right. The probes change one value of a
 * real output or dialogue a little, so that it keeps its form and is likely to stay in range. */
#pragma once

#include "run/problem/checker.h"
#include "run/trial/specimen.h"

/* Fails for a plain checker that tells outputs apart in its words, and not by its status. */
bool probe_checker_words(RoleProgram *checker, const Specimens *specimens, Error *err);
/* Whether an answer would change the verdict on the specimen, which has none, or on one like it. */
bool probe_needs_answer(Roles *roles, const Specimen *specimen);
/* Whether the interactor is a plain one from the command line that judges alone. */
bool probe_suits_interactor(const Roles *roles);
/* Fails if such a one accepts the program's dialogues whatever their last values are. */
bool probe_interactor(Roles *roles, const Program *program, const Specimens *specimens, Error *err);
