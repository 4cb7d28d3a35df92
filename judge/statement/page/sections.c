#include "statement/page/sections.h"

#include "statement/page/headings.h"
#include "statement/page/notation.h"
#include "statement/page/samples.h"

typedef struct {
    Page *page;
    Arena *arena;
    SamplePairer pairer;
    Section section;
    size_t run_start;     /* Where the blocks since the last heading start in the section. */
    HeadingKind expected; /* Which half of a sample the next lines are, if any. */
    bool is_in_examples, has_begun;
    bool is_resumed[SECTION_COUNT]; /* It went on after a sample. */
} Sorter;

static bool has(const Sorter *sorter, Section section)
{
    return sorter->page->sections[section].count > 0;
}

/* Drops the blocks since the last heading if the section already starts with them. */
static void end_run(Sorter *sorter)
{
    Blocks *blocks = &sorter->page->sections[sorter->section];
    size_t start = sorter->run_start, same = 0;

    while (same < start && start + same < blocks->count &&
           !strcmp(blocks->items[same].text, blocks->items[start + same].text))
        same++;
    if (start + same == blocks->count)
        blocks->count = start;
    else if (start && sorter->page->samples.count)
        sorter->is_resumed[sorter->section] = true;
}

static void enter(Sorter *sorter, Section section)
{
    end_run(sorter);
    sorter->section = section;
    sorter->run_start = sorter->page->sections[section].count;
    sorter->expected = HEADING_UNKNOWN;
}

/* Whether "Input" or "Output" in front of this block is the label of a sample. */
static bool labels_sample(const Sorter *sorter, HeadingKind kind, const Block *next)
{
    if (!next || next->kind != BLOCK_LINES)
        return false;
    if (kind == HEADING_OUTPUT)
        return sorter->is_in_examples && sorter->page->samples.count;
    if (has(sorter, SECTION_INPUT) && has(sorter, SECTION_OUTPUT))
        return true;
    if (sorter->is_in_examples)
        return has(sorter, SECTION_INPUT) || !strpbrk(next->text, "$_");
    /* No format is all numbers. */
    return !next->text[strspn(next->text, "0123456789-. \n")];
}

static void follow_heading(Sorter *sorter, HeadingKind kind, const Block *next)
{
    static const Section sections[] = {
        [HEADING_STORY] = SECTION_STORY,        [HEADING_INPUT] = SECTION_INPUT,
        [HEADING_OUTPUT] = SECTION_OUTPUT,      [HEADING_CONSTRAINTS] = SECTION_CONSTRAINTS,
        [HEADING_SCORING] = SECTION_SCORING,    [HEADING_NOTES] = SECTION_NOTES,
        [HEADING_INTERACTION] = SECTION_OUTPUT, [HEADING_EXAMPLES] = SECTION_NOTES,
        [HEADING_SAMPLE_INPUT] = SECTION_NOTES, [HEADING_SAMPLE_OUTPUT] = SECTION_NOTES};

    if ((kind == HEADING_INPUT || kind == HEADING_OUTPUT) && labels_sample(sorter, kind, next))
        kind = kind == HEADING_INPUT ? HEADING_SAMPLE_INPUT : HEADING_SAMPLE_OUTPUT;
    /* Those of one subtask. */
    if (kind == HEADING_CONSTRAINTS && sorter->section == SECTION_SCORING &&
        has(sorter, SECTION_CONSTRAINTS))
        kind = HEADING_SCORING;
    enter(sorter, sections[kind]);
    sorter->has_begun = true;
    sorter->page->is_interactive |= kind == HEADING_INTERACTION;
    if (kind != HEADING_NOTES)
        sorter->is_in_examples = kind >= HEADING_EXAMPLES;
    if (kind >= HEADING_EXAMPLES)
        sorter->expected = kind;
}

static bool take_sample(Sorter *sorter, const Block *block, const Block *next)
{
    Str lines = str(block->text);
    HeadingKind expected = sorter->expected;

    sorter->expected = HEADING_UNKNOWN;
    if ((sorter->is_in_examples || sorter->section == SECTION_OUTPUT) &&
        samples_add_labelled(&sorter->pairer, lines)) {
        enter(sorter, SECTION_NOTES);
        sorter->is_in_examples = true;
    } else if (expected == HEADING_SAMPLE_OUTPUT) {
        samples_add_output(&sorter->pairer, lines);
    } else if (expected == HEADING_SAMPLE_INPUT) {
        samples_add_input(&sorter->pairer, lines);
    } else if (expected == HEADING_EXAMPLES && next && next->kind == BLOCK_LINES) {
        /* Two blocks with no labels. */
        samples_add_input(&sorter->pairer, lines);
        sorter->expected = HEADING_SAMPLE_OUTPUT;
    } else {
        return false;
    }
    return true;
}

static bool is_prose(const char *lines)
{
    return has_sentence(str(lines)) && text_ends_with(lines, ".\n") &&
           !text_ends_with(lines, "..\n");
}

/* Constraints and sentences that are set as lines become items. */
static void add(Sorter *sorter, Block block)
{
    Blocks *blocks = &sorter->page->sections[sorter->section];

    sorter->has_begun |= has_sentence(str(block.text));
    if (block.kind != BLOCK_LINES ||
        (sorter->section != SECTION_CONSTRAINTS && !is_prose(block.text))) {
        PUSH(blocks, block);
        return;
    }
    for (Str rest = str(block.text), line; str_split(&rest, '\n', &line);)
        if (str_trim(line).length)
            PUSH(blocks, (Block){BLOCK_ITEM, block.depth + 1,
                                 arena_keep(sorter->arena, str_copy(str_trim(line)))});
}

/* What a paragraph means if it is only a name, such as a bold "Input". A remark or an example in
 * the middle of the rules does not end them. */
static HeadingKind kind_of_label(const Sorter *sorter, Str text, const Block *next)
{
    HeadingKind kind = label_kind(text);
    bool is_late = sorter->section >= SECTION_OUTPUT;

    if (kind == HEADING_NOTES && !is_late)
        return HEADING_UNKNOWN;
    if (kind == HEADING_EXAMPLES && !is_late && !has(sorter, SECTION_OUTPUT) &&
        !(next && (heading_is_of_input(heading_kind(str(next->text))) ||
                   (next->kind == BLOCK_LINES && !strncasecmp(next->text, "input", 5)))))
        return HEADING_UNKNOWN;
    if (kind == HEADING_OUTPUT && !strncasecmp(text.data, "print", 5))
        return HEADING_UNKNOWN;
    if (kind == HEADING_SCORING && !strncasecmp(text.data, "point", 5))
        return HEADING_UNKNOWN;
    return kind;
}

/* A paragraph such as "Input: one integer". */
static bool take_run_in(Sorter *sorter, const Block *block)
{
    const char *colon = strstr(block->text, ": ");

    if (!colon || block->kind != BLOCK_PARAGRAPH)
        return false;
    HeadingKind kind = label_kind((Str){block->text, (size_t)(colon + 1 - block->text)});
    Block rest = {BLOCK_PARAGRAPH, 0, colon + 2};
    if (!heading_is_of_input(kind) && !heading_is_of_output(kind) && kind != HEADING_CONSTRAINTS)
        return false;
    if (!strncasecmp(block->text, "print", 5) || !strncasecmp(rest.text, "standard ", 9))
        return false;
    if (kind != HEADING_CONSTRAINTS && !has_sentence(str(rest.text)) &&
        (sorter->is_in_examples || kind > HEADING_EXAMPLES)) {
        AUTO(Text) bare = text_replace(rest.text, "`", "");
        follow_heading(sorter, HEADING_EXAMPLES, NULL);
        (heading_is_of_input(kind) ? samples_add_input : samples_add_output)(&sorter->pairer,
                                                                             str(bare));
        return true;
    }
    if (sorter->is_in_examples && kind != HEADING_CONSTRAINTS)
        return false;
    follow_heading(sorter, kind, NULL);
    add(sorter, rest);
    return true;
}

/* Such as "Subtask 1: n is even". One that ends with a colon stays with what it introduces. */
static bool is_about_subtask(const Block *block)
{
    return block->kind != BLOCK_LINES &&
           !strncasecmp(block->text, "subtask ", strlen("subtask ")) &&
           !text_ends_with(block->text, ":");
}

/* These words start the Input even under a wrong heading. */
static bool announces_format(const Sorter *sorter, const Block *block, const Block *next)
{
    return sorter->section != SECTION_INPUT && !has(sorter, SECTION_INPUT) && next &&
           next->kind == BLOCK_LINES && strcasestr(block->text, "input is given") &&
           strcasestr(block->text, "following format");
}

static bool says_interactive(const Blocks *blocks)
{
    static const char *const phrases[] = {"is an interactive problem", "is an interactive task",
                                          "problem is interactive",    "task is interactive",
                                          "flush the output",          "flush standard output",
                                          "flush your output",         "fflush(stdout)"};

    FOR_EACH (block, blocks)
        for (size_t i = 0; i < COUNT(phrases); i++)
            if (strcasestr(block->text, phrases[i]))
                return true;
    return false;
}

bool sections_sort(const Blocks *blocks, Arena *arena, Page *page, Error *err)
{
    Sorter sorter = {page, arena, .pairer = {.arena = arena, .samples = &page->samples}};

    for (size_t i = 0; i < blocks->count; i++) {
        const Block *block = &blocks->items[i], *next = i + 1 < blocks->count ? block + 1 : NULL;
        HeadingKind kind = HEADING_UNKNOWN;

        if (block->kind == BLOCK_HEADING)
            kind = heading_kind(str(block->text));
        else if (block->kind == BLOCK_PARAGRAPH ||
                 (block->kind == BLOCK_ITEM && next && next->kind == BLOCK_LINES))
            kind = kind_of_label(&sorter, str(block->text), next);
        if (announces_format(&sorter, block, next))
            follow_heading(&sorter, HEADING_INPUT, NULL);
        if (kind)
            follow_heading(&sorter, kind, next);
        else if (block->kind == BLOCK_HEADING && !page->title && !sorter.has_begun)
            page->title = block->text;
        else if (is_about_subtask(block) && sorter.section != SECTION_SCORING)
            PUSH(&page->sections[SECTION_SCORING], *block);
        else if (block->kind == BLOCK_LINES ? !take_sample(&sorter, block, next)
                                            : !take_run_in(&sorter, block))
            add(&sorter, *block);
    }
    end_run(&sorter);
    samples_finish(&sorter.pairer);
    page->is_interactive |= says_interactive(blocks);
    if (sorter.is_resumed[SECTION_INPUT] && sorter.is_resumed[SECTION_OUTPUT] &&
        !page->is_interactive)
        return error_usage(err, "it has more than one problem; keep only one of them");
    return true;
}
