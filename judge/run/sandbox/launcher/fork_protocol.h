/* What the launcher and a program's fork server say to each other. */
#pragma once

#include <stdint.h>

enum { TEMPLATE_CHANNEL = 4 };

/* The server greets with one byte. Each request is the fork key and the run's arguments, each
 * ending in a NUL, with the run's descriptors 0 and 1, and is answered by the pid as an int32_t, or
 * a negative errno. */
typedef uint64_t TemplateRequest;
