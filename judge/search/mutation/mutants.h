/* The mutants of a program: those of its edits that people make by mistake. */
#pragma once

#include "run/toolchain/host.h"
#include "search/edits/edit.h"

typedef struct {
    SyntaxTree tree;
    int file;    /* The one where it starts or, if that is the teacher's, the author's first. */
    Edits edits; /* In the order of the text. */
} Mutants;

/* The source must compile, and outlive them. It fails if the source's parser does. */
bool mutants_find(Host *host, const Source *source, Mutants *mutants, Error *err);
/* Keeps those of the tree's edits that are slips in that file. */
void mutants_choose(Edits *edits, int file);
void mutants_free(Mutants *mutants);
DEFINE_AUTO(Mutants, mutants_free)

/* The mutated file's. In C and C++ every line keeps its number. */
void mutant_text(const Mutants *mutants, size_t index, Buf *text);

typedef struct {
    size_t line;
    const char *kind;
    char *lead, *removed, *added, *trail; /* The line around and in the change, cut to size. */
} MutantView;

MutantView mutant_view(const Mutants *mutants, size_t index);
void mutant_view_free(MutantView *view);
DEFINE_AUTO(MutantView, mutant_view_free)
