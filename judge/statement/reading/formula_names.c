#include "statement/reading/formula_names.h"

#include "description/model.h"

void list_once(Strings *list, Str text, Arena *arena)
{
    char *copy = arena_keep(arena, str_copy(text));

    if (!strings_contain(list, copy))
        ARENA_PUSH(arena, list, copy);
}

void names_find_arrays(FormulaReader *reader, const Words *words)
{
    const Word *end = words->items + words->count;

    FOR_EACH (word, words) {
        if (word->kind != WORD_NAME || !*word->subscript)
            continue;
        bool is_indexed = text_matches(word->subscript, "^[ijk]+([-+,].*)?$|^[a-z],[a-z]$");
        if (is_indexed || (word + 1 < end && word_is(word + 1, "...")) ||
            (word + 2 < end && word_is(word + 1, ",") && word_is(word + 2, "...")))
            list_once(&reader->array_stems, str(word->stem), reader->arena);
        for (const char *at = word->subscript; is_indexed && *at; at++)
            if (strchr("ijk", *at))
                list_once(&reader->indexes, (Str){at, 1}, reader->arena);
    }
}

void names_find_mentions(FormulaReader *reader, const Words *words)
{
    FOR_EACH (start, words) {
        WordRun formula =
            start->starts_formula ? formula_at(words, start) : (WordRun){start, start};
        for (const Word *word = formula.first; word < formula.end; word++)
            if (is_formula_name(word) && !run_has_sign(formula, "< <= > >="))
                list_once(&reader->mentions, str(word->text), reader->arena);
    }
}

void names_split_products(const FormulaReader *reader, Words *words)
{
    Words split = {0};

    FOR_EACH (word, words) {
        Word letters[] = {*word, *word};
        bool is_product = is_formula_name(word) && strlen(word->text) == COUNT(letters) &&
                          !*word->subscript && !strings_contain(&reader->mentions, word->text);
        for (size_t i = 0; i < COUNT(letters) && is_product; i++) {
            letters[i].text = letters[i].stem = letters[i].written =
                arena_keep(reader->arena, str_copy((Str){word->text + i, 1}));
            is_product = strings_contain(&reader->mentions, letters[i].text);
        }
        letters[1].starts_formula = letters[1].follows_space = false;
        ARENA_PUSH(reader->arena, &split, is_product ? letters[0] : *word);
        if (is_product)
            ARENA_PUSH(reader->arena, &split, letters[1]);
    }
    *words = split;
}

FormulaName names_name_of(const FormulaReader *reader, const Word *word)
{
    bool is_array = *word->subscript && strings_contain(&reader->array_stems, word->stem);

    return (FormulaName){is_array ? word->stem : word->text, .is_array = is_array};
}

static int find_name(const FormulaReader *reader, FormulaName name, size_t among)
{
    for (size_t i = among; i--;) {
        const FormulaName *known = &reader->formulas->names.items[i];
        if (known->is_array == name.is_array && !strcmp(known->text, name.text))
            return (int)i;
    }
    return NONE;
}

int names_look_up(const FormulaReader *reader, const Word *word)
{
    return find_name(reader, names_name_of(reader, word), reader->formulas->names.count);
}

int names_add(FormulaReader *reader, FormulaName name)
{
    if (reader->formulas->names.count == MOST_NAMES)
        return NONE;
    ARENA_PUSH(reader->arena, &reader->formulas->names, name);
    return (int)reader->formulas->names.count - 1;
}

/* Whether the name has a lower bound before it and an upper one behind it, as b in 1 <= a, b < n.
 */
static bool is_enclosed(WordRun formula, const Word *word)
{
    const Word *before = word, *after = word;

    while (before > formula.first && (is_formula_name(before) || word_is_among(before, ", |")))
        before--;
    while (after + 1 < formula.end && (is_formula_name(after) || word_is_among(after, ", |")))
        after++;
    return word_is_among(before, "< <=") && word_is_among(after, "< <=") &&
           !(word_is(word + 1, ",") && before - formula.first > 1 &&
             run_has_sign((WordRun){formula.first, before}, "< <="));
}

/* Whether the sentence gives both bounds again to a name that has had them. It then means another
 * value, as the x of a second kind of query does. */
static bool is_reused(const FormulaReader *reader, int name)
{
    const Words *words = &reader->sentence->words;

    FOR_EACH (start, words) {
        WordRun formula =
            start->starts_formula ? formula_at(words, start) : (WordRun){start, start};
        for (const Word *word = formula.first; word < formula.end; word++)
            if (is_formula_name(word) && names_look_up(reader, word) == name &&
                is_enclosed(formula, word))
                return reader->bounded_in[name] && reader->bounded_in[name] != reader->sentence;
    }
    return false;
}

void names_introduce(FormulaReader *reader, WordRun whole)
{
    const Words *words = &reader->sentence->words;
    WordRun formula = run_without_brackets(whole);
    bool is_list = true;
    bool is_ordinal = whole.end < words->items + words->count && !whole.end->follows_space &&
                      (whole.end->kind == WORD_ENGLISH || word_is_among(whole.end, ": ' -"));

    for (const Word *word = formula.first; word < formula.end; word++)
        is_list &= is_formula_name(word) || word_is_among(word, ", ...");
    for (const Word *word = formula.first; word < formula.end; word++) {
        if (!is_formula_name(word))
            continue;
        bool is_bounded = is_enclosed(formula, word);
        bool is_subject = word == formula.first && word + 1 < formula.end &&
                          word_is_among(word + 1, "< <= > >= in");
        int name = names_look_up(reader, word);
        if (name == NONE && is_ordinal && word_is_among(word, "i j k"))
            list_once(&reader->indexes, str(word->text), reader->arena);
        /* A k may be a value here and an index elsewhere. */
        bool is_index = strings_contain(&reader->indexes, word->text) &&
                        (!word_is(word, "k") || !is_list || is_ordinal);
        if ((name == NONE || is_reused(reader, name)) && !is_index &&
            (is_list || is_bounded || is_subject))
            name = names_add(reader, names_name_of(reader, word));
        if (name != NONE && is_bounded)
            reader->bounded_in[name] = reader->sentence;
    }
}
