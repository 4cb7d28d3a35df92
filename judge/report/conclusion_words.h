/* The last line of `verify`. It has the word "sound" only where all was checked. */
#pragma once

#include "verify/conclusion.h"

char *conclusion_in_words(const Conclusion *conclusion);
char *conclusions_in_words(const Conclusions *conclusions);
/* Its subject and its summary, as one line. */
char *hole_in_words(const Hole *hole);
