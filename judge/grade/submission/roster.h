/* Whose file is this? The names that Moodle and Canvas give their downloads. */
#pragma once

#include "grade/submission/submission.h"

typedef enum { LAYOUT_FOLDERS, LAYOUT_MOODLE, LAYOUT_CANVAS } Layout;

/* `file` gets the rest of the name, as the student called it. False if the name does not fit. A
 * group's name may end in numbers, so a name can fit in several ways; `passed` of those are passed
 * over. */
bool roster_parse(Layout layout, const char *name, int passed, Student *student, const char **file);
/* The length of what Canvas adds to the stem of a repeated upload, "-2" or a UUID, or 0. */
size_t roster_upload_suffix(Str stem);
