#include "statement/layout/prose/prose_names.h"

#include "statement/grammar/formula.h"

enum { MOST_NAMES = 24 };

/* A name as it is written, or dots. */
typedef struct {
    const char *stem, *subscript; /* NULL for dots. */
    Passage words;
} Item;

typedef ARRAY(Item) Items;

static const Word *word_at(const Sentence *sentence, size_t at)
{
    static const Word nothing = {WORD_SIGN, .text = ""};

    return at < sentence->words.count ? &sentence->words.items[at] : &nothing;
}

size_t aside_end(const Sentence *sentence, size_t at)
{
    return word_is(word_at(sentence, at), "(") ? formula_bracket_end(&sentence->words, at) : at;
}

/* Both x_{i,1} and x_{i1} are x_1. */
static const char *without_position(const char *subscript, Arena *arena)
{
    Buf rest = {0};

    if (subscript[strspn(subscript, DIGITS "ij,+-")])
        return subscript;
    for (const char *at = subscript; *at && !strpbrk(subscript, "+-"); at++)
        if (is_digit(*at))
            buf_push(&rest, *at);
    return rest.length ? arena_keep(arena, buf_take(&rest)) : "";
}

Field name_field(const Word *name, Arena *arena)
{
    return (Field){.stem = name->stem, .subscript = without_position(name->subscript, arena)};
}

bool name_is_indexed(const Word *name, Arena *arena)
{
    return strcmp(without_position(name->subscript, arena), name->subscript) != 0;
}

bool names_are_same(const Field *a, const Field *b)
{
    return a->stem && b->stem && !strcmp(a->stem, b->stem) && !strcmp(a->subscript, b->subscript);
}

/* A name, with a position in square brackets, or as in b(i), if it has one. */
static bool read_item(const Sentence *sentence, size_t at, Item *item, Arena *arena)
{
    const Word *word = word_at(sentence, at);

    *item = (Item){word->stem, word->subscript, {sentence, at, at + 1}};
    if (word_is(word, "..."))
        return true;
    if (word->kind != WORD_NAME || word_is_among(word, "and or min max"))
        return false;
    while (word_is(word_at(sentence, at = item->words.end), "[") &&
           !word_at(sentence, at)->follows_space) {
        size_t end = formula_bracket_end(&sentence->words, at);
        if (end < at + 3)
            break;
        item->subscript = words_formula(word_at(sentence, at + 1), end - at - 2, arena);
        item->words.end = end;
    }
    at = item->words.end;
    if (word_is(word_at(sentence, at), "(") && !word_at(sentence, at)->follows_space &&
        word_is_among(word_at(sentence, at + 1), "i j") &&
        word_is(word_at(sentence, at + 2), ")")) {
        item->subscript = word_at(sentence, at + 1)->text;
        item->words.end += 3;
    }
    const Word *next = word_at(sentence, item->words.end);
    return !word_is_among(next, "+ - * / ^") && (next->kind != WORD_ENGLISH || next->follows_space);
}

static bool repeats_name(const Items *items, const Item *item)
{
    FOR_EACH (earlier, items)
        if (item->stem && earlier->stem && !strcmp(earlier->stem, item->stem) &&
            !strcmp(earlier->subscript, item->subscript))
            return true;
    return false;
}

/* Behind the lower bound in "1 <= n <= 5", or behind the bracket of "(x, y)"; or `at`. */
static size_t skip_opening(const Sentence *sentence, size_t at)
{
    size_t end = formula_expression_end(&sentence->words, at);

    if (end > at && word_at(sentence, at)->kind != WORD_NAME &&
        word_is_among(word_at(sentence, end), "< <="))
        return end + 1;
    end = aside_end(sentence, at);
    for (size_t i = at + 1; i + 1 < end; i++)
        if (word_at(sentence, i)->kind != WORD_NAME &&
            !word_is_among(word_at(sentence, i), ", ..."))
            return at;
    return at + (end > at + 2);
}

/* Behind the bounds that follow a name, in brackets or not. */
static size_t skip_bounds(const Sentence *sentence, size_t at)
{
    while (word_is_comparison(word_at(sentence, at)))
        at = formula_expression_end(&sentence->words, at + 1);
    return skip_opening(sentence, at) == at + 1 ? at : aside_end(sentence, at);
}

/* As in a_1 < a_2 < ... < a_n. */
static bool continues_chain(const Sentence *sentence, size_t at, const char *stem)
{
    const Word *next = word_at(sentence, at + 1);

    return word_is_comparison(word_at(sentence, at)) &&
           (word_is(next, "...") || (next->kind == WORD_NAME && !strcmp(next->stem, stem)));
}

static Items read_items(const Sentence *sentence, size_t at, Arena *arena)
{
    Items items = {0};
    bool is_in_brackets = false, was_compared = false;
    Item item;

    while (items.count < MOST_NAMES) {
        size_t start = skip_opening(sentence, at);
        is_in_brackets |= start == at + 1;
        if (!read_item(sentence, start, &item, arena) || repeats_name(&items, &item) ||
            (!items.count && !item.stem))
            break;
        /* In "m, k <= m", a bound follows the list. */
        bool is_compared = word_is_comparison(word_at(sentence, item.words.end));
        if (items.count && is_compared && !was_compared && word_at(sentence, at)->starts_formula &&
            word_is(word_at(sentence, at - 1), ","))
            break;
        was_compared |= is_compared;
        ARENA_PUSH(arena, &items, item);
        at = item.words.end;
        if (is_in_brackets && word_is(word_at(sentence, at), ")")) {
            is_in_brackets = false;
            at++;
        }
        at =
            continues_chain(sentence, at, items.items[0].stem) ? at + 1 : skip_bounds(sentence, at);
        at += word_is(word_at(sentence, at), ",");
        at += word_is(word_at(sentence, at), "and");
    }
    return items;
}

/* What is left of two subscripts without the start that they share, as i in a_{i,1} and a_{i,m}. */
static void drop_row(const char **first, const char **last)
{
    size_t length = strlen(*first);

    while (length && is_digit((*first)[length - 1]))
        length--;
    if (!strncmp(*first, *last, length) && (*last)[length]) {
        *first += length;
        *last += length;
    }
}

static Field dotted_array(const Item *first, const Item *last, Arena *arena)
{
    Field array = {.stem = first->stem, .subscript = ""};
    const char *from = first->subscript, *to = last->subscript;
    int64_t start;

    drop_row(&from, &to);
    if (!str_to_int(str(from), &start) || start < 0 || start > 2 || !*to)
        return array;
    array.index_shift = (int)start - 1;
    array.count = !start && text_ends_with(to, "-1")
                      ? arena_keep(arena, str_copy(str_head(str(to), strlen(to) - 2)))
                      : arena_keep(arena, text_format("%s%s", to,
                                                      start == 1 ? ""
                                                      : start    ? " - 1"
                                                                 : " + 1"));
    return array;
}

/* The last item of the array with dots that starts at `first`; or `first`. */
static const Item *array_end(const Item *first, const Item *end)
{
    const Item *at = first, *last = first;
    bool has_dots = false;

    for (; at < end && (!at->stem || (*at->subscript && !strcmp(at->stem, first->stem))); at++) {
        has_dots |= !at->stem;
        last = has_dots && at->stem ? at : last;
    }
    return last;
}

NameList names_read(const Sentence *sentence, size_t at, size_t most, Arena *arena)
{
    Items items = read_items(sentence, at, arena);
    NameList list = {.end = at};

    for (size_t i = 0; i < items.count && list.fields.count < most; i++) {
        const Item *item = &items.items[i];
        if (!item->stem) {
            list.is_interleaved = true;
            break;
        }
        const Item *last = array_end(item, items.items + items.count);
        Field single = {.stem = item->stem, .subscript = without_position(item->subscript, arena)};
        ARENA_PUSH(arena, &list.fields, last > item ? dotted_array(item, last, arena) : single);
        for (const Item *part = item; part <= last; part++) {
            Passage read = part->words;
            read.end += part < last && word_is(word_at(sentence, read.end), ",");
            ARENA_PUSH(arena, &list.read, read);
        }
        list.end = last->words.end;
        i += (size_t)(last - item);
    }
    return list;
}
