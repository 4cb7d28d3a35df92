#include "statement/reading/formula_words.h"

static const char FUNCTIONS[] = "min max abs gcd floor ceil";

int bracket_step(const Word *word)
{
    return word_is_among(word, "( [ {") - word_is_among(word, ") ] }");
}

bool run_has_sign(WordRun run, const char *signs)
{
    for (const Word *word = run.first; word < run.end; word++)
        if (word_is_among(word, signs))
            return true;
    return false;
}

WordRun run_without_brackets(WordRun run)
{
    while (run.end > run.first && word_is_among(run.end - 1, ", . ;"))
        run.end--;
    int depth = 0;
    for (const Word *word = run.first; word < run.end; word++)
        if (!(depth += bracket_step(word)) && word + 1 < run.end)
            return run;
    return run.end - run.first > 2 && word_is(run.first, "(")
               ? run_without_brackets((WordRun){run.first + 1, run.end - 1})
               : run;
}

WordRun formula_at(const Words *words, const Word *word)
{
    WordRun run = {word, word};

    while (run.end < words->items + words->count && run.end->is_in_formula &&
           (run.end == word || !run.end->starts_formula))
        run.end++;
    return run;
}

bool is_formula_name(const Word *word)
{
    return word->kind == WORD_NAME && !word_is_among(word, FUNCTIONS) &&
           !word_is_among(word, "in and or");
}

void lower_arguments(Words *words, Arena *arena)
{
    size_t kept = 0;

    for (size_t at = 0; at < words->count; at++) {
        Word *word = &words->items[at];
        size_t length = at + 3 < words->count && word_is_among(word + 3, ") ]") ? 3
                        : at + 5 < words->count && word_is(word + 3, ",") && word_is(word + 5, ")")
                            ? 5
                            : 0;
        Word copy = *word;
        if (length && is_formula_name(word) && !*word->subscript &&
            word_is_among(word + 1, "( [") && word[1].is_in_formula && !word[1].starts_formula &&
            !word[1].follows_space) {
            copy.subscript =
                length == 3 ? word[2].text
                            : arena_keep(arena, text_format("%s,%s", word[2].text, word[4].text));
            copy.written = words_quote(word, length + 1, arena);
            at += length;
        }
        words->items[kept++] = copy;
    }
    words->count = kept;
}
