/* The problem that `new --statement` adds. */
#pragma once

#include "cli/given_statement.h"
#include "workspace/adding/draft.h"

/* The samples become cases of their own, so that it can grade before it has a reference. */
bool draft_fill_from_statement(Draft *draft, GivenStatement *given, const Options *options,
                               Error *err);
