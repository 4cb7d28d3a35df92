/* Making one line keep the rules about multisets. */
#pragma once

#include "description/generate/steer/steering.h"

/* Sets up steering->lines and steering->taken, in the arena. */
void steer_plan_lines(Steering *steering, Arena *arena);
/* Changes the line's values until it works, and carries out its effects. If that fails, no effect
 * is left. A line that `is_needed` has no alternative, and is tried for longer. */
bool steer_line(Steering *steering, const Step *step, bool is_needed);
