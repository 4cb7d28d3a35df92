/* Which of one author's files make a program together. */
#pragma once

#include "grade/submission/submission.h"
#include "workspace/config/rules.h"

/* Several files, just one place to start, and not all of it in one subfolder. */
bool project_is_one_program(const Source *source, const ProgramRules *rules);
/* One for each of the folder's `files` that a program starts in, the likeliest first. Under the
 * rules, that may be a file that a driver calls. */
bool project_find(Submissions *list, const Languages *languages, const ProgramRules *rules,
                  const char *folder, const Strings *files, Error *err);
