/* From an author's files to what is compiled under a problem's rules. */
#pragma once

#include "base/error.h"
#include "run/toolchain/source.h"
#include "workspace/config/language.h"
#include "workspace/config/rules.h"

/* For a source that is settled. It is refused if it is in a language that is not allowed. */
bool source_apply_rules(Source *source, const ProgramRules *rules, Error *err);
/* Only the teacher's files and flags, and not even those if it is a whole program of its own. */
bool source_apply_to_reference(Source *source, const ProgramRules *rules, Error *err);
/* Makes a reference into a program that is handed in with no code. False if that cannot be done. */
bool source_hollow_out(Source *source);
/* Those files and flags, to be built without an author's. */
bool source_of_teacher(Source *source, const ProgramRules *rules, const Language *language,
                       Error *err);
