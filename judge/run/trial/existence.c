#include "run/trial/existence.h"

#include <strings.h>

static bool is_word(Str text, const char *word, bool ignores_case)
{
    return text.length == strlen(word) &&
           !(ignores_case ? strncasecmp : strncmp)(text.data, word, text.length);
}

/* One text has more lines that are just the word than the other has the word, in any case and
 * anywhere. A number may be part of a solution, so it counts only as a whole output. */
static bool denies_more(const char *word, bool ignores_case, Str text, Str other)
{
    int64_t more = 0;

    if (is_digit(word[strlen(word) - 1]))
        return str_is(str_trim(text), word) && !str_is(str_trim(other), word);
    for (Str line; str_split(&text, '\n', &line);)
        more += is_word(str_trim(line), word, ignores_case);
    for (Str token; str_token(&other, &token);)
        more -= is_word(token, word, true);
    return more > 0;
}

bool disagree_on_existence(const char *word, bool ignores_case, Str a, Str b)
{
    return denies_more(word, ignores_case, a, b) || denies_more(word, ignores_case, b, a);
}
