/* Which of the teacher's files a program starts in, if any. */
#pragma once

#include "run/toolchain/source.h"
#include "workspace/config/rules.h"

/* Among the teacher's files, or NULL. `authors` may be NULL, or has the names of an author's files,
 * for a problem that does not say what those are called. */
const SourceFile *find_driver(const Source *source, const ProgramRules *rules,
                              const Strings *authors);
/* Whether programs in that language start in one of the teacher's files. */
bool rules_have_driver(const ProgramRules *rules, const Language *language);
/* That of the driver which could include it, or NULL. */
const Language *rules_language_of_header(const ProgramRules *rules, const char *path);
