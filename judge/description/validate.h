/* A description as a validator. */
#pragma once

#include "description/instance.h"

/* Fills a new instance. If the text is not valid, `objection` gets "LINE:COLUMN: why"; it may be
 * NULL. */
bool description_validate(Instance *instance, Str text, Buf *objection);
