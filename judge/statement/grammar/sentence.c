#include "statement/grammar/sentence.h"

#include "description/model.h"

static bool ends_sentence(const Word *word, const Word *first, const Word *end)
{
    const Word *next = word + 1;

    if (!word_is_among(word, ". ? !") || (word->is_in_formula && !word_is(word, ".")))
        return false;
    if (next == end)
        return true;
    if (word > first && word[-1].kind == WORD_ENGLISH &&
        word_is_among(word - 1, "i e g mr mrs ms dr vs"))
        return false;
    if (next->kind == WORD_ENGLISH)
        return *next->written >= 'A' && *next->written <= 'Z';
    return next->follows_space && (next->starts_formula || !word->is_in_formula) &&
           !word_is_among(next, ". , )");
}

static void add_sentence(Sentence sentence, size_t with_stop, Sentences *sentences, Arena *arena)
{
    sentence.quote = words_quote(sentence.words.items, with_stop, arena);
    if (sentence.words.count)
        ARENA_PUSH(arena, sentences, sentence);
}

static void add_paragraph(Sentence sentence, Sentences *sentences, Arena *arena)
{
    Words words = words_read(str(sentence.block->text), arena);
    size_t first = 0;

    for (size_t i = 0; i < words.count; i++) {
        bool is_stop = ends_sentence(&words.items[i], words.items, words.items + words.count);
        if (!is_stop && i + 1 < words.count)
            continue;
        sentence.words = (Words){words.items + first, i - first + !is_stop, 0};
        add_sentence(sentence, i + 1 - first, sentences, arena);
        first = i + 1;
    }
}

static void add_lines(Sentence sentence, Sentences *sentences, Arena *arena)
{
    Str rest = str(sentence.block->text), line;

    while (str_split(&rest, '\n', &line)) {
        sentence.words = words_read(line, arena);
        add_sentence(sentence, sentence.words.count, sentences, arena);
    }
}

Sentences sentences_of(const Page *page, Arena *arena)
{
    Sentences sentences = {0};

    for (Section section = 0; section < SECTION_COUNT; section++)
        FOR_EACH (block, &page->sections[section])
            (block->kind == BLOCK_LINES ? add_lines : add_paragraph)(
                (Sentence){.section = section, .block = block}, &sentences, arena);
    return sentences;
}

const char *passage_quote(Passage passage, Arena *arena)
{
    return words_quote(passage.sentence->words.items + passage.first, passage.end - passage.first,
                       arena);
}
