/* Strings as members of a multiset, which knows only their hashes. The string that is changed must
 * be the last of its name so far. */
#pragma once

#include "description/generate/steer/steering.h"

/* Remembers the strings that the line's effects have used. */
void steer_note_strings(Steering *steering, const Step *step);
/* Makes it the remembered one with that hash. */
void steer_recall_string(Steering *steering, int letters, int64_t hash);
/* Gives it so many letters at random. */
void steer_draw_string(Steering *steering, int letters, int length);
