/* Reading how a program of the plain convention has ended. Any status but 0 means no there, and a
 * program that breaks ends in that way too. */
#pragma once

#include "run/problem/role_program.h"

typedef enum {
    PLAIN_YES,
    PLAIN_NO,
    PLAIN_STUMBLE, /* It could not read something, which may or may not be what it judges. */
} PlainEnding;

/* Of its last run. It fails if the program is itself at fault, or says no and exits with 0. */
bool plain_read_ending(const RoleProgram *self, PlainEnding *ending, Error *err);
/* What it said in that run. Of a traceback, that is the end. */
char *plain_last_words(const RoleProgram *self);
