/* The names that prose gives to values: "n (1 <= n <= 5) and m", "k, a_1, ..., a_k". */
#pragma once

#include "description/model.h"
#include "statement/layout/layout.h"

typedef ARRAY(Field) Row;

typedef struct {
    Row fields;
    Passages read;
    size_t end;
    bool is_interleaved; /* As x_1, y_1, ..., x_n, y_n, which no layout can keep. */
} NameList;

/* The longest list that starts at the word `at`, of at most so many fields. It may be empty. */
NameList names_read(const Sentence *sentence, size_t at, size_t most, Arena *arena);
/* The value that one name stands for, without the position in its subscript. */
Field name_field(const Word *name, Arena *arena);
/* Whether its subscript has a position, as a_i does. */
bool name_is_indexed(const Word *name, Arena *arena);
bool names_are_same(const Field *a, const Field *b);
/* Behind the round brackets that start at the word `at`; or `at`. */
size_t aside_end(const Sentence *sentence, size_t at);
