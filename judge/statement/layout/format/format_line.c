#include "statement/layout/format/format_line.h"

#include "statement/grammar/formula.h"
#include "statement/grammar/match.h"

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

/* What follows ^ or _, or stands in brackets. */
static const char *take_script(const Words *words, size_t *at, Arena *arena)
{
    size_t first = *at + word_is_among(&words->items[*at], "^ _");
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
    while (*at + 1 < words->count &&
           (word_is_among(&words->items[*at], "^ _ [") ||
            (word_is(&words->items[*at], "(") && !words->items[*at].follows_space)))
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
    for (size_t i = 0; i < words->count; i++)
        if (!word_is_among(&words->items[i], "... : . * \\ddots ： ・ ( )"))
            return false;
    return !word_is_among(words->items, "( )") && (words->count > 1 || !word_is(words->items, "*"));
}

static bool is_text(const Word *word)
{
    if (word->kind == WORD_SIGN && word_is_among(word, "== ; { } ^ _ <= >= |"))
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
    for (size_t i = 0; i < words->count; i++)
        has_dots |= word_is(&words->items[i], "...");
    return has_dots || at + 1 == words->count || words->items[at + 1].follows_space;
}

/* Of a line such as query_1 or "Description of shop N", which becomes one value. */
static void find_stand_in(Node *line, Arena *arena)
{
    AUTO(Buf) name = {0};
    Node *nodes = line->nodes.items, value = {NODE_VALUE, .mention = line->mention};
    size_t count = line->nodes.count, words = 0;

    while (words < count && nodes[words].text && strlen(nodes[words].text) > 1 &&
           !is_digit(*nodes[words].text) && !(words && nodes[words - 1].index_count))
        buf_printf(&name, "%s ", nodes[words++].text);
    if (!words)
        return;
    Sentence sentence = {.words = words_read(buf_view(&name), arena)};
    AUTO(Matcher) matcher = {.sentence = &sentence, .arena = arena};
    Matches matches = matcher_find(&matcher, "format_stand_in", 0);
    if (!matches.count || nodes[words - 1].index_count + (words < count) != 1)
        return;
    AUTO(Buf) index = {0};
    buf_append(&index, str(nodes[words - 1].indices[0]));
    for (size_t i = words; i < count; i++) {
        if (!nodes[i].text ||
            (i > words && nodes[i].kind == nodes[i - 1].kind && nodes[i].kind == NODE_VALUE))
            return;
        buf_append(&index, str(nodes[i].text));
    }
    value.text = nodes->text;
    value.indices[value.index_count++] = arena_keep(arena, buf_take(&index));
    value.stands_for = strcmp(matches.items->meaning, "tests") ? STANDS_FOR_QUERY : STANDS_FOR_TEST;
    *nodes = value;
    line->nodes.count = 1;
}

/* The words of the passage, taken as a formula if they have none. */
static Words words_of_line(Passage passage, Arena *arena)
{
    Words words = {passage.sentence->words.items + passage.first, passage.end - passage.first, 0};

    if (words.count == 1 && words.items->kind == WORD_LITERAL)
        return (strchr(words.items->text, '$') ? words_read
                                               : words_of_formula)(str(words.items->text), arena);
    FOR_EACH (word, &words)
        if (word->is_in_formula || word->kind == WORD_LITERAL)
            return words;
    return words_of_formula(str(passage_quote(passage, arena)), arena);
}

bool format_line_read(Passage passage, Arena *arena, Node *line)
{
    Words words = words_of_line(passage, arena);
    bool is_plain = words.items != passage.sentence->words.items + passage.first, is_parted = true;

    if (!words.items || !words.count || words.count > MOST_FORMAT_WORDS)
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
    find_stand_in(line, arena);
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

static bool has_dots(const Node *nodes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (nodes[i].kind == NODE_DOTS || has_dots(nodes[i].nodes.items, nodes[i].nodes.count))
            return true;
    return false;
}

/* Behind a1, the name an has the index n. */
static void part_stems(Nodes *lines, Arena *arena)
{
    AUTO(Strings) stems = {0};

    FOR_EACH (line, lines)
        FOR_EACH (node, &line->nodes) {
            if (node->kind != NODE_VALUE || node->index_count)
                continue;
            size_t length = strcspn(node->text, "0123456789");
            if (node->text[length])
                PUSH(&stems, str_copy((Str){node->text, length}));
            FOR_EACH (stem, &stems)
                if (!node->index_count && text_starts_with(node->text, *stem) &&
                    node->text[strlen(*stem)]) {
                    node->indices[node->index_count++] = node->text + strlen(*stem);
                    node->text = arena_keep(arena, text_copy(*stem));
                }
        }
}

void format_part_indices(Nodes *lines, Arena *arena)
{
    AUTO(Strings) seen = {0}, doubled = {0};

    if (has_dots(lines->items, lines->count))
        part_stems(lines, arena);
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
