/* Whose turn it is: sharing a search's time among members whose speeds differ a thousandfold. */
#pragma once

#include "search/engine/panel_sides.h"

typedef enum {
    TURN_ALWAYS,   /* It is among the quickest. */
    TURN_RATIONED, /* Any run of it is dear, so it gets a share of the time. */
    TURN_TOO_SLOW  /* For this input, for now. */
} Turn;

/* One for each member. `elapsed` is the time that this process has searched for. */
void turns_find(const Members *members, const Blob *input, int64_t elapsed, Turn *turns);
/* Inputs of one kind are of like size, and have answers that look alike. */
size_t turn_kind(const Blob *input, Str answer);
/* Whether a rationed member can afford an input of that kind. */
bool turn_is_due(const Members *members, const Member *member, size_t kind, int64_t elapsed);
/* The CPU time after which its run is given up. */
int64_t turn_allowance(const Member *member, const Blob *input);
/* Adds its run, which took that long. */
void turn_note(Member *member, const Blob *input, int64_t time);

/* Whether the input is short and has only small numbers. */
bool input_is_small(const Blob *input);
/* After a time-out: whether the member cannot just be slow on such an input. */
bool turn_suggests_loop(const Member *member, const Blob *input);
