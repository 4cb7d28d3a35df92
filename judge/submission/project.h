/* The programs among one student's files, which may be a whole project with tests and drafts. */
#pragma once

#include "submission/submission.h"

/* One for each file that a program starts in, the likeliest first. */
bool project_find(Submissions *list, const Host *host, const char *folder, Error *err);
