#include "description/generate/shapes/overlaps.h"

#include "base/memory.h"

/* For each length of a prefix, that of its longest border: Knuth, Morris and Pratt's table. */
static size_t *find_borders(Str word)
{
    size_t *borders = allocate(word.length + 1, sizeof *borders);

    for (size_t end = 1, border = 0; end < word.length; end++) {
        while (border && word.data[end] != word.data[border])
            border = borders[border];
        border += word.data[end] == word.data[border];
        borders[end + 1] = border;
    }
    return borders;
}

void overlaps_fill(KitRandom *random, Str word, char *text, size_t length)
{
    size_t *borders = find_borders(word), matched = 0;
    int whole_share = kit_between(random, 20, 100);

    for (size_t end = 0; end < length;) {
        size_t stop = kit_chance(random, whole_share)
                          ? word.length
                          : (size_t)kit_between(random, (int)matched + 1, (int)word.length);
        while (matched < stop && end < length)
            text[end++] = word.data[matched++];
        do
            matched = borders[matched];
        while (matched && kit_chance(random, 35));
    }
    free(borders);
}
