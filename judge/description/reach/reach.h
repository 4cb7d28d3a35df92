/* How far many inputs have gone within their description, and so what it allows that none had. */
#pragma once

#include "description/instance.h"
#include "description/reach/extent.h"

/* Zeroed, it has seen no input. */
typedef struct {
    int64_t inputs;
    Mask scopes;       /* Those that had a row. */
    Extents variables; /* In the description's order. */
    Extents totals;    /* Of the rules that limit a total, in their order. */
} Reach;

/* The instance must be valid. Its description may have further rules, as a line of a plan does. */
void reach_note(Reach *reach, const Instance *instance);
/* For another process. */
void reach_pack(const Reach *reach, Buf *message);
/* Takes a packed one off the message, and adds what that has seen. */
void reach_unpack(Reach *reach, Str *message);
/* Adds a sentence for each gap, the gravest first: "n never passed 23, and may reach 500000". With
 * no input there is none. */
void reach_gaps(const Reach *reach, const Description *description, Strings *gaps);
void reach_free(Reach *reach);
DEFINE_AUTO(Reach, reach_free)
