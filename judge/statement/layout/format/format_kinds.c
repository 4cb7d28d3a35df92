/* A form such as `1 x y` is known by its look. One without values, such as `2`, looks like any
 * literal, and counts only in the sentence or the list that has the others. */
#include "statement/layout/format/format_kinds.h"

#include "statement/layout/format/format_blocks.h"
#include "statement/layout/format/format_fold.h"
#include "statement/layout/format/format_index.h"
#include "statement/layout/format/format_line.h"

enum { MOST_LEADS = 400, LONGEST_FORM = 30 };

bool format_lead_with_literal(Node *line, Arena *arena)
{
    Nodes nodes = {0};

    if (line->kind != NODE_LINE || !line->nodes.items->text)
        return false;
    const Node *lead = line->nodes.items;
    /* PUSH_BACK is one word, and x_i is none. */
    if (lead->index_count &&
        (lead->index_count > 1 || strlen(lead->text) < 3 || strlen(lead->indices[0]) < 3))
        return false;
    const char *text = lead->index_count
                           ? arena_keep(arena, text_format("%s_%s", lead->text, lead->indices[0]))
                           : lead->text;
    ARENA_PUSH(arena, &nodes, (Node){NODE_LITERAL, text, .mention = lead->mention});
    for (size_t i = 1; i < line->nodes.count; i++)
        ARENA_PUSH(arena, &nodes, line->nodes.items[i]);
    line->nodes = nodes;
    return true;
}

static const char *doubt_about(const Node *line, Arena *arena)
{
    return arena_keep(arena, text_format("A kind of line like \"%s\" may have been missed.",
                                         passage_quote(line->mention, arena)));
}

const char *format_doubt_forms(const Nodes *lines, const Sentences *introduction, Arena *arena)
{
    const char *announced = format_find_phrase(introduction, "format_number_of_forms", arena, NULL);
    int number, least = 1, most = 0;

    if (announced && index_is_number(announced, &number))
        return (size_t)number == lines->count ? NULL : doubt_about(lines->items, arena);
    FOR_EACH (line, lines)
        if (index_is_number(node_first(line)->text, &number))
            least = MIN(least, number), most = MAX(most, number);
    return most - least >= (int)lines->count ? doubt_about(lines->items, arena) : NULL;
}

/* A word or a number, and then values with spaces between them. */
static bool read_form(Passage passage, Arena *arena, Node *form)
{
    Nodes folded;

    if (passage.first == passage.end || !format_line_read(passage, arena, form) ||
        !format_fold(&(Folding){WRITTEN_APART, .arena = arena}, &(Nodes){form, 1, 0}, &folded) ||
        folded.items->kind != NODE_LINE)
        return false;
    *form = *folded.items;
    FOR_EACH (node, &form->nodes)
        if (node_first(node)->stands_for ||
            (node > form->nodes.items && (node->is_attached || node->kind == NODE_LITERAL)))
            return false;
    return true;
}

static bool is_in_capitals(const Word *word)
{
    return !word->written[strspn(word->written, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")];
}

static bool may_lead(const Sentence *sentence, size_t at)
{
    const Word *word = &sentence->words.items[at];
    BlockKind kind = sentence->block->kind;

    if (word->kind == WORD_LITERAL || (word->kind == WORD_NUMBER && (word->starts_formula || !at)))
        return true;
    return !at && (kind == BLOCK_LINES || is_in_capitals(word) ||
                   (kind == BLOCK_ITEM && word->kind == WORD_NAME));
}

/* Behind the words that may be a form: a literal, or a lead and then formulas. */
static size_t candidate_end(const Sentence *sentence, size_t at)
{
    const Word *words = sentence->words.items, *lead = &words[at];
    size_t end = at + 1, count = sentence->words.count;

    while (end < MIN(count, at + LONGEST_FORM) && words[end].is_in_formula &&
           !word_is_among(&words[end], ": ,"))
        end++;
    if (end == count || word_is_among(&words[end], ": --") ||
        (sentence->section == SECTION_INPUT && end > at + 1 &&
         word_is_among(&words[end], ", or and")))
        return lead->kind == WORD_LITERAL || !at || end > at + 1 ? end : at;
    return at + (lead->kind == WORD_LITERAL);
}

/* None if there are too many places to look at. */
static Nodes find_candidates(const Sentences *sentences, Section section, Arena *arena)
{
    Nodes candidates = {0};
    size_t leads = 0;

    FOR_EACH (sentence, sentences)
        for (size_t at = 0; sentence->section == section && at < sentence->words.count; at++) {
            if (!may_lead(sentence, at))
                continue;
            if (++leads > MOST_LEADS)
                return (Nodes){0};
            Node form;
            size_t end = candidate_end(sentence, at);
            if (read_form((Passage){sentence, at, end}, arena, &form))
                ARENA_PUSH(arena, &candidates, form);
            at = MAX(end, at + 1) - 1;
        }
    return candidates;
}

static const Block *block_of(const Node *form)
{
    return form->mention.sentence->block;
}

/* Whether the two stand in one list, or both in blocks of lines. */
static bool are_siblings(const Block *a, const Block *b)
{
    if (a->kind != b->kind || a->depth != b->depth || a->kind == BLOCK_PARAGRAPH)
        return false;
    for (const Block *between = MIN(a, b); a->kind == BLOCK_ITEM && between < MAX(a, b); between++)
        if (between->depth < a->depth)
            return false;
    return true;
}

static bool belongs_with(const Node *form, const Node *model, const Nodes *found)
{
    const Block *block = block_of(form);

    if (is_digit(*node_first(form)->text) != is_digit(*node_first(model)->text))
        return false;
    if (form->nodes.count > 1 || form->mention.sentence == model->mention.sentence)
        return true;
    FOR_EACH (other, found)
        if (block_of(other) == block && block->kind == BLOCK_ITEM)
            return false;
    const Words *words = &form->mention.sentence->words;
    return are_siblings(block, block_of(model)) ||
           (form->mention.end < words->count && word_is(&words->items[form->mention.end], ":"));
}

static bool has_item_without_form(const Sentences *sentences, const Nodes *forms)
{
    const Sentence *model = forms->items->mention.sentence;
    const Block *last = NULL;

    FOR_EACH (sentence, sentences) {
        if (model->block->kind != BLOCK_ITEM || sentence->section != model->section ||
            sentence->block == last || !are_siblings(last = sentence->block, model->block))
            continue;
        bool has_form = false;
        FOR_EACH (form, forms)
            has_form |= block_of(form) == sentence->block;
        if (!has_form)
            return true;
    }
    return false;
}

static const char *find_doubt(const Sentences *sentences, const Nodes *forms, Arena *arena)
{
    size_t end = (size_t)(forms->items->mention.sentence - sentences->items) + 1;
    size_t count = MIN(end, MOST_INTRODUCING_SENTENCES);

    if (forms->count == 1 || has_item_without_form(sentences, forms))
        return doubt_about(forms->items, arena);
    return format_doubt_forms(forms, &(Sentences){sentences->items + end - count, count, 0}, arena);
}

static QueryForms forms_in(const Sentences *sentences, Section section, Arena *arena)
{
    Nodes candidates = find_candidates(sentences, section, arena);
    QueryForms forms = {0};
    const Node *model = NULL;

    FOR_EACH (form, &candidates)
        if (!model && form->nodes.count > 1 &&
            (section != SECTION_INPUT || block_of(form)->kind != BLOCK_LINES))
            model = form;
    for (size_t i = 0; model && i < candidates.count; i++) {
        Node form = candidates.items[i];
        const Node *same = NULL;
        if ((section == SECTION_INPUT && block_of(&form)->kind == BLOCK_LINES) ||
            !belongs_with(&form, model, &forms.lines) || !format_lead_with_literal(&form, arena))
            continue;
        FOR_EACH (known, &forms.lines)
            same = strcmp(node_first(known)->text, node_first(&form)->text) ? same : known;
        if (!same)
            ARENA_PUSH(arena, &forms.lines, form);
        else if (form.nodes.count > 1 && same->nodes.count != form.nodes.count)
            forms.doubt = doubt_about(&form, arena);
    }
    if (model && forms.lines.count < 2 && node_first(model)->kind == NODE_VALUE) {
        forms = (QueryForms){0};
        ARENA_PUSH(arena, &forms.lines, *model);
        forms.doubt =
            has_item_without_form(sentences, &forms.lines) ? doubt_about(model, arena) : NULL;
    } else if (forms.lines.count && !forms.doubt) {
        forms.doubt = find_doubt(sentences, &forms.lines, arena);
    }
    return forms;
}

QueryForms format_find_forms(const Sentences *sentences, Arena *arena)
{
    QueryForms forms = forms_in(sentences, SECTION_INPUT, arena);

    if (forms.lines.count && !forms.doubt)
        return forms;
    QueryForms of_story = forms_in(sentences, SECTION_STORY, arena);
    return of_story.lines.count > forms.lines.count ? of_story : forms;
}
