/* What --statement names, in place of --input. */
#pragma once

#include "cli/options.h"
#include "statement/reading/statement.h"
#include "workspace/config/problem.h"

typedef struct {
    Arena arena;
    StatementFile file;
    Statement read; /* After a refusal it may have a draft. */
} GivenStatement;

/* With the rules of --where. */
bool given_statement_read(GivenStatement *given, const Options *options, Error *err);
/* Gives the problem the statement's limits and way to compare, where no option has another. */
bool given_statement_take_settings(const GivenStatement *given, const Options *options,
                                   Problem *problem, Arena *arena, Error *err);
