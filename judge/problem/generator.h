/* Asking a problem's generator for inputs. */
#pragma once

#include "problem/roles.h"

/* How to make one case. */
typedef struct {
    const char *family; /* Or NULL. */
    int64_t seed, size;
    Strings arguments; /* Borrowed. */
    CaseSettings settings;
} Recipe;

char *recipe_describe(const Recipe *recipe);
/* "the generator FILE", or "the description". */
char *generator_name(const Problem *problem);
/* The families that a kit generator lists; none for any other. */
bool roles_families(Roles *roles, Strings *families, Error *err);
/* What a description generates, the validators have accepted. */
bool roles_generate(Roles *roles, const Recipe *recipe, Blob *input, Error *err);
