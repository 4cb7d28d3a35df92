/* Whose file is this? The names that Moodle and Canvas give their downloads. */
#pragma once

#include "submission/submission.h"

typedef enum { LAYOUT_FOLDERS, LAYOUT_MOODLE, LAYOUT_CANVAS } Layout;

/* `file` gets the rest of the name, as the student called it. False if the name does not fit. */
bool roster_parse(Layout layout, const char *name, Student *student, const char **file);
