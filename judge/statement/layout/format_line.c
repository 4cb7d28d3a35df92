#include "statement/layout/format_line.h"

#include "statement/grammar/formula.h"

bool format_add_indices(Node *value, const char *subscript, Arena *arena)
{
    const char *start = subscript;
    int depth = 0;

    for (const char *at = subscript; *start; at++) {
        depth += (*at == '{' || *at == '(') - (*at == '}' || *at == ')');
        if (*at && (*at != ',' || depth))
            continue;
        if (value->index_count == MOST_INDICES)
            return false;
        if (at > start)
            value->indices[value->index_count++] =
                arena_keep(arena, str_copy((Str){start, (size_t)(at - start)}));
        start = at + (*at != '\0');
    }
    return true;
}

/* What follows ^ or _, or stands in square brackets. */
static const char *take_script(const Words *words, size_t *at, Arena *arena)
{
    size_t first = *at + !word_is(&words->items[*at], "[");
    size_t end = *at = MAX(formula_bracket_end(words, first), first + 1);

    while (end > first + 2 && formula_bracket_end(words, first) == end)
        first++, end--;
    return arena_keep(
        arena, text_replace(words_formula(words->items + first, end - first, arena), " ", ""));
}

static bool take_value(const Words *words, size_t *at, Arena *arena, Node *value)
{
    const Word *word = &words->items[(*at)++];

    value->kind = NODE_VALUE;
    value->text = word->kind == WORD_NAME ? word->stem : word->written;
    if (word->kind == WORD_NAME && !format_add_indices(value, word->subscript, arena))
        return false;
    while (*at + 1 < words->count && word_is_among(&words->items[*at], "^ _ ["))
        if (!format_add_indices(value, take_script(words, at, arena), arena))
            return false;
    return true;
}

static bool is_value(const Words *words, size_t at)
{
    const Word *word = &words->items[at];

    return word->kind == WORD_NAME ||
           (word->kind == WORD_ENGLISH && at + 1 < words->count && word_is(word + 1, "_"));
}

static bool is_all_dots(const Words *words)
{
    FOR_EACH (word, words)
        if (!word_is_among(word, "... : . * \\ddots ： ・ ( )"))
            return false;
    return !word_is_among(words->items, "( )") && (words->count > 1 || !word_is(words->items, "*"));
}

static bool is_text(const Word *word)
{
    if (word->kind == WORD_SIGN && word_is_among(word, "== ; { } ^ _ <= >="))
        return false;
    for (const char *at = word->written; *at; at++)
        if (*at < ' ' || *at == '\\' || *at == '"')
            return false;
    return true;
}

/* Two full stops or more are dots, and so are dots twice over. */
static size_t dots_end(const Words *words, size_t at)
{
    size_t end = at;

    while (end < words->count && word_is_among(&words->items[end], "... ."))
        end++;
    return end == at + 1 && word_is(&words->items[at], ".") ? at : end;
}

static bool take_node(const Words *words, size_t *at, Arena *arena, Node *node)
{
    const Word *word = &words->items[*at];
    size_t end = dots_end(words, *at);

    if (end > *at) {
        node->kind = NODE_DOTS;
        *at = end;
        return true;
    }
    if (is_value(words, *at))
        return take_value(words, at, arena, node);
    node->kind = NODE_LITERAL;
    node->text = word->kind == WORD_LITERAL ? word->text : word->written;
    ++*at;
    return is_text(word);
}

/* A comma with a space behind it, or one in a list with dots, only parts the values. */
static bool is_parting_comma(const Words *words, size_t at)
{
    bool has_dots = false;

    if (!word_is(&words->items[at], ","))
        return false;
    FOR_EACH (word, words)
        has_dots |= word_is(word, "...");
    return has_dots || at + 1 == words->count || words->items[at + 1].follows_space;
}

bool format_line_read(Passage passage, Arena *arena, Node *line)
{
    Words words = {passage.sentence->words.items + passage.first, passage.end - passage.first, 0};
    bool is_plain = true, is_parted = true;

    if (words.count > MOST_FORMAT_WORDS)
        return false;
    FOR_EACH (word, &words)
        is_plain &= !word->is_in_formula;
    if (words.count == 1 && words.items->kind == WORD_LITERAL) {
        is_plain = true;
        words = words_read(str(words.items->text), arena);
        if (!strchr(passage.sentence->words.items[passage.first].text, '$'))
            words = words_of_formula(str(passage.sentence->words.items[passage.first].text), arena);
    } else if (is_plain) {
        words = words_of_formula(str(passage_quote(passage, arena)), arena);
    }
    if (!words.count || words.count > MOST_FORMAT_WORDS)
        return false;
    *line = (Node){is_all_dots(&words) ? NODE_DOTS : NODE_LINE, .mention = passage};
    for (size_t at = 0; line->kind == NODE_LINE && at < words.count;) {
        size_t first = at;
        Node node = {.is_attached = !is_parted && !words.items[at].follows_space};
        if ((is_parted = is_parting_comma(&words, at))) {
            at++;
            continue;
        }
        if (!take_node(&words, &at, arena, &node))
            return false;
        node.mention = is_plain
                           ? passage
                           : (Passage){passage.sentence, passage.first + first, passage.first + at};
        ARENA_PUSH(arena, &line->nodes, node);
    }
    return line->kind == NODE_DOTS || line->nodes.count;
}

/* The first index is one character, with any `-1` behind it, or stands in brackets. */
static void part_index(Node *value, Arena *arena)
{
    const char *both = value->indices[0];
    size_t length = *both == '(' ? strcspn(both, ")") + 1 : 1;

    if (strlen(both) > 3 && strchr("+-", both[1]))
        length = 3;
    if (length >= strlen(both))
        return;
    value->indices[0] = arena_keep(arena, str_copy((Str){both, length}));
    value->indices[value->index_count++] = both + length;
}

void format_part_indices(Nodes *lines, Arena *arena)
{
    AUTO(Strings) seen = {0}, doubled = {0};

    FOR_EACH (line, lines)
        FOR_EACH (node, &line->nodes) {
            if (node->kind != NODE_VALUE || node->index_count != 1)
                continue;
            if (!strings_contain(&seen, node->text)) {
                strings_add(&seen, node->text);
                if (strings_contain(STRINGS("00", "01", "11", "12"), node->indices[0]))
                    strings_add(&doubled, node->text);
            }
            if (strings_contain(&doubled, node->text))
                part_index(node, arena);
        }
}
