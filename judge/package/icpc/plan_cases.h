/* The cases and folders that BAPCtools' generators.yaml stands for, under the names that it gives
 * them. */
#pragma once

#include "base/error.h"
#include "workspace/config/document.h"

typedef struct {
    const char *path;     /* Below data/. */
    const char *key;      /* By which `include` knows it. */
    const char *original; /* The path of the case that it is included from, or NULL. */
    const Node *node;
    bool is_folder;
    int64_t count_value;
    const char *salt;
    const Node *solution; /* The nearest, or NULL. */
} PlanItem;

typedef ARRAY(PlanItem) PlanItems;

/* A regular expression for the folders of data/ that hold self-tests, in every spelling. */
#define SELF_TEST_ROOTS "bad|invalid_(input|answer|output)s?|valid_outputs?"

/* Those of sample and secret. Their texts live in the arena. */
bool plan_list_items(const Node *root, Arena *arena, PlanItems *items, Error *err);
/* The same, followed by the self-tests. */
bool plan_list_with_self_tests(const Node *root, Arena *arena, PlanItems *items, Error *err);
