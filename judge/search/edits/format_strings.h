/* Reading the formats of printf and scanf. */
#pragma once

#include "run/syntax/tree.h"

typedef struct {
    Bytes bytes;                /* In the file. */
    char letter;                /* Its last. */
    const SyntaxNode *argument; /* What it prints or reads into; NULL if that is missing. */
} Conversion;

typedef struct {
    const SyntaxNode *literal; /* NULL if the call has no format that is written. */
    bool is_read;
    ARRAY(Conversion) conversions;
} Format;

/* Of any node. */
Format format_of(const SyntaxTree *tree, const SyntaxNode *call);
void format_free(Format *format);
DEFINE_AUTO(Format, format_free)

/* The object that a conversion prints, or that it reads into without the `&`. */
const SyntaxNode *conversion_subject(const Conversion *conversion);
