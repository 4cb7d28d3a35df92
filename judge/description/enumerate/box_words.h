/* Saying which inputs a box has. */
#pragma once

#include "description/enumerate/input_box.h"

/* Such as "every input with n <= 6 and a in 1..5", or just "every input". */
char *input_box_words(const InputBox *box);
