/* Where a sentence names the values of the layout. */
#pragma once

#include "statement/claims/context.h"

/*   <named>          a name or a sequence with dots, but not one element of an array
 *   <any_element>    a name with any index
 *   <telling_noun>   an English word that may tell one value from another
 *   <before_general_statement>, <unnarrowed>   no words; they look at the next ones */
extern const Terminal NAME_TERMINALS[];

/* The value that the word names, whatever its index is; or NULL. */
const Field *names_field(const Layout *layout, const Word *word);
/* The values whose mention has the word. */
Referents names_mentioned(const Layout *layout, const Sentence *sentence, size_t at, Arena *arena);
/* The bracket that the word `at` is in or closes; or `at`. */
size_t names_opening(const Sentence *sentence, size_t at);
/* Those that are named or mentioned just before the word, apart from remarks in brackets. */
Referents names_before(const Layout *layout, const Sentence *sentence, size_t at, Arena *arena);
/* The last that were brought in before the word, in this sentence. */
Referents names_latest(const Layout *layout, const Sentence *sentence, size_t at, Arena *arena);
