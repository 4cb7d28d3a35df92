/* What a description would have to say, to fit an input that it rejects. */
#pragma once

#include "description/check.h"
#include "description/read.h"

/* Each adds "; ADVICE" to an objection, or nothing. The instance has what could be read. */
void advice_on_reading(const Instance *instance, Str text, const Reading *reading, Buf *out);
void advice_on_violation(const Instance *instance, const Violation *violation, Buf *out);
