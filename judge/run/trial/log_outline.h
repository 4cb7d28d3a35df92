/* What an author may be told of standard error, where that may hold the teacher's secrets. */
#pragma once

#include "run/toolchain/build.h"

/* A driver's values may be anywhere in it, and a library's lines wherever its file is named. */
bool log_may_hold_secrets(const Program *program, Str log);
/* The kind of fault that it names, such as an exception; or NULL. It may be any program's own text,
 * so it is not for an author. */
char *log_fault(Str log);
/* Adds the kind of fault and the places in the author's own files, and no other text. */
void log_outline(const Program *program, Str log, Buf *message);
