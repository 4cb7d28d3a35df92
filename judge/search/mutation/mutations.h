/* One-change variants of a C or C++ text. Some will not compile; the compiler sorts those out. */
#pragma once

#include "base/text.h"

typedef struct {
    size_t start, end; /* The bytes that are replaced. */
    char *with;
    const char *kind;
} Mutation;

typedef ARRAY(Mutation) Mutations;

/* In the order of the text, which must be followed by a NUL. */
void mutations_find(Str text, Mutations *mutations);
void mutations_free(Mutations *mutations);
DEFINE_AUTO(Mutations, mutations_free)
/* Every line keeps its number. */
void mutation_apply(Str text, const Mutation *mutation, Buf *out);

typedef struct {
    size_t line;
    char *lead, *removed, *trail; /* The line around and in the change, cut to size. */
} MutationView;

MutationView mutation_view(Str text, const Mutation *mutation);
void mutation_view_free(MutationView *view);
DEFINE_AUTO(MutationView, mutation_view_free)
