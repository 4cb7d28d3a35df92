/* What was read besides the description, as comments for under it. */
#pragma once

#include "statement/reading/statement.h"

/* The sentences that the description does not keep, and the one that calls for a checker. */
void comments_write_cautions(const Statement *statement, Buf *out);
/* The limits and the comparison, as the options that give them. */
void comments_write_settings(const Statement *statement, Buf *out);
