#include "statement/layout/format/format_blocks.h"

#include "statement/grammar/match.h"
#include "statement/layout/format/format_line.h"

enum { MOST_BLOCKS = 24, MOST_BYTES = 6000, MOST_SOUGHT_NAMES = 40 };

static bool is_named_outside(const Sentences *sentences, const char *stem)
{
    FOR_EACH (sentence, sentences)
        for (size_t i = 0; sentence->block->kind != BLOCK_LINES && i < sentence->words.count; i++) {
            const Word *word = &sentence->words.items[i];
            if (word->kind == WORD_NAME ? !strcmp(word->stem, stem)
                                        : (!stem[1] || sentence->section == SECTION_CONSTRAINTS) &&
                                              !strcmp(word->written, stem))
                return true;
        }
    return false;
}

/* A block may be an example or a program. Of a format's names that look like words, the
 * statement speaks of at least half. */
static bool has_known_names(const Sentences *sentences, const Nodes *lines)
{
    AUTO(Strings) names = {0};
    size_t known = 0;

    FOR_EACH (line, lines)
        FOR_EACH (node, &line->nodes)
            if (node->kind == NODE_VALUE && !node->stands_for && strlen(node->text) > 2 &&
                node->text[1] >= 'a' && names.count < MOST_SOUGHT_NAMES &&
                !strings_contain(&names, node->text)) {
                strings_add(&names, node->text);
                known += is_named_outside(sentences, node->text);
            }
    return 2 * known >= names.count;
}

static bool read_block(const Sentence *first, const Sentence *end, Arena *arena, FormatBlock *block)
{
    if (end - first > MOST_FORMAT_LINES)
        return false;
    for (const Sentence *sentence = first; sentence < end; sentence++) {
        Node line;
        if (!format_line_read(whole_sentence(sentence), arena, &line))
            return false;
        ARENA_PUSH(arena, &block->lines, line);
        ARENA_PUSH(arena, &block->read, whole_sentence(sentence));
    }
    format_part_indices(&block->lines, arena);
    return true;
}

static bool has_value(const Nodes *lines)
{
    FOR_EACH (line, lines)
        FOR_EACH (node, &line->nodes)
            if (node->kind == NODE_VALUE)
                return true;
    return false;
}

static bool can_be_first(const Sentences *sentences, const Nodes *lines)
{
    const Node *start = node_first(lines->items);

    return has_value(lines) && start->text && !is_digit(*start->text) &&
           has_known_names(sentences, lines);
}

static bool is_example(const FormatBlock *block, Arena *arena)
{
    const Sentences *before = &block->introduction;

    return before->count &&
           format_find_phrase(&(Sentences){before->items + before->count - 1, 1, 0},
                              "format_of_example", arena, NULL);
}

/* If the first is no format, the others are only parts of one. */
FormatBlocks format_find_blocks(const Sentences *sentences, Arena *arena)
{
    FormatBlocks blocks = {0};
    size_t introduced = 0, tried = 0, bytes = 0;

    for (size_t at = 0, end; at < sentences->count && tried < MOST_BLOCKS; at = end) {
        const Sentence *first = &sentences->items[at];
        for (end = at; end < sentences->count && sentences->items[end].block == first->block;)
            end++;
        if (first->section == SECTION_INPUT && first->block->kind != BLOCK_LINES)
            continue;
        introduced = MAX(introduced, at - MIN(at, MOST_INTRODUCING_SENTENCES));
        FormatBlock block = {.introduction = {sentences->items + introduced, at - introduced, 0}};
        introduced = end;
        if (first->section != SECTION_INPUT)
            continue;
        tried++;
        bytes += strlen(first->block->text);
        if (bytes <= MOST_BYTES && read_block(first, sentences->items + end, arena, &block) &&
            !is_example(&block, arena) && (blocks.count || can_be_first(sentences, &block.lines)))
            ARENA_PUSH(arena, &blocks, block);
        else if (!blocks.count && !is_example(&block, arena))
            break;
    }
    return blocks;
}

static Matches find_at(Matcher *matcher, const char *phrase, size_t at, Passage *where)
{
    Matches matches = matcher_find(matcher, phrase, at);

    if (matches.count && where)
        *where = (Passage){matcher->sentence, at, matches.items->end};
    return matches;
}

const char *format_find_phrase(const Sentences *sentences, const char *phrase, Arena *arena,
                               Passage *where)
{
    for (size_t i = sentences->count; i--;) {
        AUTO(Matcher) matcher = {.sentence = &sentences->items[i], .arena = arena};
        for (size_t at = 0; at < MIN(matcher.sentence->words.count, MOST_MATCHED_WORDS); at++) {
            Matches matches = find_at(&matcher, phrase, at, where);
            if (matches.count)
                return matches.items->meaning;
        }
    }
    return NULL;
}

void format_add_explanations(const Sentences *sentences, Arena *arena, Passages *read)
{
    FOR_EACH (sentence, sentences) {
        AUTO(Matcher) matcher = {.sentence = sentence, .arena = arena};
        if (sentence->block->kind == BLOCK_LINES || sentence->words.count > MOST_MATCHED_WORDS ||
            (sentence->section != SECTION_INPUT && sentence->section != SECTION_CONSTRAINTS))
            continue;
        const char *phrase =
            sentence->section == SECTION_INPUT ? "format_explanation" : "format_reminder";
        for (size_t at = 0; at < sentence->words.count; at++) {
            Passage where;
            if (find_at(&matcher, phrase, at, &where).count)
                ARENA_PUSH(arena, read, where);
        }
    }
}
