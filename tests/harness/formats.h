/* The descriptions in tests/fixtures/descriptions, as the rows of a table. */
#pragma once

static const struct {
    const char *name;
} FORMATS[] = {{"doors"},       {"tree-queries"}, {"simple-graph"}, {"dag"},     {"parents"},
               {"permutation"}, {"words"},        {"to-the-end"},   {"numbers"}, {"matrix"},
               {"points"},      {"stack"},        {"partition"}};
