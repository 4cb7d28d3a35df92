/* The headings are found first, since a sample must stay as it is while the formulas around it are
 * mended. */
#include "statement/page/plain/plain.h"

#include "statement/page/notation.h"
#include "statement/page/plain/plain_formulas.h"
#include "statement/page/plain/plain_prose.h"
#include "statement/page/plain/plain_repeats.h"
#include "statement/page/plain/plain_scripts.h"
#include "statement/page/plain/plain_stacks.h"

#include <ctype.h>
#include <strings.h>

enum {
    LONGEST_TITLE = 60,
    LONGEST_LABEL = 100,
    MOST_LINES_OF_FORMULA = 120,
    WORDS_OF_EXPLANATION = 9
};

typedef struct {
    Arena *arena;
    Blocks *blocks;
    CopiedLines lines;
    Repeats repeats;
    bool has_stacks, is_broken;
    bool has_input, has_output, is_in_examples, has_lost_sample;
} Copy;

static bool is_blank(const Copy *copy, size_t at)
{
    return !str_trim(copy->lines.items[at]).length;
}

/* The first line from `at` that is neither blank nor a button. */
static size_t skip_blank(const Copy *copy, size_t at, size_t end)
{
    while (at < end && (is_blank(copy, at) || str_is(str_trim(copy->lines.items[at]), "Copy")))
        at++;
    return at;
}

static Str without_button(Str line)
{
    line = str_trim(line);
    if (line.length > 4 && str_is(str_skip(line, line.length - 4), "Copy"))
        line.length -= 4;
    return str_trim(line);
}

static HeadingKind kind_of_line(const Copy *copy, Str line)
{
    /* A sentence that goes on with a formula in the next line. */
    if (str_is(line, "Score: ") || str_is(line, "Score : ") ||
        (str_is(line, "Output ") && copy->has_output && !copy->is_in_examples))
        return HEADING_UNKNOWN;
    line = without_button(line);
    if (copy->is_in_examples && (str_is(line, "input") || str_is(line, "output")))
        return heading_kind(line);
    HeadingKind kind = label_kind(line);
    /* These are more often a sample's data, or what is left of a sentence beside a formula. */
    if (kind && (!strncasecmp(line.data, "print", 5) || !strncasecmp(line.data, "point", 5)))
        return HEADING_UNKNOWN;
    if (copy->is_in_examples && kind == HEADING_STORY)
        return HEADING_UNKNOWN;
    /* USACO explains its sample under these. */
    return kind && line.length > 8 && !strncasecmp(line.data + line.length - 8, "details:", 8) &&
                   copy->has_input
               ? HEADING_NOTES
               : kind;
}

/* The head of a table, with the label of an input and that of an output. */
static bool is_pair_of_labels(Str line)
{
    for (size_t i = 1; line.length < LONGEST_LABEL && i < line.length; i++)
        if (is_space(line.data[i]) && strchr("SOE", line.data[MIN(i + 1, line.length - 1)]) &&
            heading_is_of_input(label_kind(str_head(line, i))) &&
            heading_is_of_output(label_kind(str_skip(line, i))))
            return true;
    return false;
}

static size_t next_heading(const Copy *copy, size_t at)
{
    while (at < copy->lines.count && !kind_of_line(copy, copy->lines.items[at]) &&
           !is_pair_of_labels(copy->lines.items[at]))
        at++;
    return at;
}

static void add_heading(Copy *copy, Str text)
{
    Buf heading = {0};
    notation_add_verbatim(&heading, text);
    PUSH(copy->blocks, (Block){BLOCK_HEADING, 0, arena_keep(copy->arena, buf_take(&heading))});
}

static void add_prose(Copy *copy, size_t from, size_t to, HeadingKind section)
{
    AUTO(Buf) lines = {0};
    AUTO(Buf) once = {0};
    if (from >= to)
        return;
    if (copy->has_stacks)
        plain_join_stacks(copy->lines.items + from, to - from, &lines);
    else
        for (size_t i = from; i < to; i++)
            buf_printf(&lines, "%.*s\n", STR_ARGS(copy->lines.items[i]));
    plain_undo_repeats(buf_view(&lines), copy->repeats, &once);
    plain_prose_blocks(buf_view(&once), section, copy->is_broken, copy->arena, copy->blocks);
}

static void add_sample(Copy *copy, const char *label, size_t from, size_t to)
{
    while (to > from && is_blank(copy, to - 1))
        to--;
    size_t indent = SIZE_MAX;
    for (size_t i = from; i < to; i++)
        if (!is_blank(copy, i))
            indent = MIN(indent,
                         (size_t)(str_trim(copy->lines.items[i]).data - copy->lines.items[i].data));
    Buf text = {0};
    for (size_t i = from; i < to; i++) {
        notation_add_verbatim(&text, str_skip(copy->lines.items[i], indent));
        buf_push(&text, '\n');
    }
    for (size_t i = 0; i < text.length; i++)
        text.data[i] = text.data[i] == FIXED_SPACE ? ' ' : text.data[i];
    add_heading(copy, str(label));
    PUSH(copy->blocks, (Block){BLOCK_LINES, 0, arena_keep(copy->arena, buf_take(&text))});
}

static bool has_formula_sign(Str line)
{
    for (size_t i = 0; i < line.length; i++)
        if (line.data[i] & 0x80)
            return true;
    return str_contains(line, "_{") || str_contains(line, "^{");
}

/* A browser leaves no blank line between an output and the text that explains it. */
static size_t end_of_output(const Copy *copy, size_t from, size_t to)
{
    const Str *lines = copy->lines.items;
    bool is_wordy = from < to && str_count_tokens(lines[from]) > 1 &&
                    isalpha((unsigned char)str_trim(lines[from]).data[0]);
    size_t end = from + 1;
    for (; end < to; end++) {
        Str line = str_trim(lines[end]);
        if (!line.length)
            continue;
        char last = line.data[line.length - 1];
        bool has_word = line.length > 1 && isupper((unsigned char)line.data[0]) &&
                        islower((unsigned char)line.data[1]);
        bool runs_on = copy->is_broken && lines[end].data[lines[end].length - 1] == ' ' &&
                       (has_word || last == ',' ||
                        (str_count_tokens(line) > 1 && islower((unsigned char)last) && !is_wordy));
        bool is_sentence = has_sentence(line) && (!is_wordy || is_blank(copy, end - 1) ||
                                                  (last == '.' && line.length > 40));
        if (is_sentence || runs_on || has_formula_sign(line) ||
            (has_word && str_count_tokens(line) > 1 && strchr(".:", last) && !is_wordy))
            break;
    }
    for (size_t start = MAX(from + 1, end - MIN(end, MOST_LINES_OF_FORMULA));
         copy->has_stacks && end < to && start < end; start++) {
        size_t height = plain_repeated_stack(lines + start, to - start);
        if (height && start + height >= end)
            return start;
    }
    return MIN(end, to);
}

static void add_output(Copy *copy, size_t from, size_t to)
{
    /* An empty output leaves only its explanation. */
    bool is_empty = from < to && has_sentence(copy->lines.items[from]) &&
                    str_count_tokens(copy->lines.items[from]) >= WORDS_OF_EXPLANATION;
    size_t end = is_empty ? from : end_of_output(copy, from, to);
    if (!is_empty)
        add_sample(copy, "Sample Output", from, end);
    add_prose(copy, end, to, HEADING_NOTES);
}

/* The two cells of a table follow each other. Only a blank line can tell them apart. */
static void add_table(Copy *copy, size_t from, size_t to)
{
    size_t gap = from;
    while (gap < to && !is_blank(copy, gap))
        gap++;
    size_t output = skip_blank(copy, gap, to), end = end_of_output(copy, output, to), last = output;
    while (last < end && !is_blank(copy, last))
        last++;
    if (to - from == 2 && gap == to) {
        add_sample(copy, "Sample Input", from, from + 1);
        add_sample(copy, "Sample Output", from + 1, to);
    } else if (output < to && skip_blank(copy, last, end) == end &&
               !has_sentence(copy->lines.items[output])) {
        add_sample(copy, "Sample Input", from, gap);
        add_output(copy, output, to);
    } else {
        copy->has_lost_sample = true;
        add_heading(copy, str("Note"));
        add_prose(copy, output, to, HEADING_NOTES);
    }
}

static bool is_numbers(Str line)
{
    for (size_t i = 0; i < line.length; i++)
        if (!is_digit(line.data[i]) && !strchr(" -.", line.data[i]))
            return false;
    return true;
}

/* "Input" and "Output" name both sections and the halves of a sample. */
static HeadingKind resolve(const Copy *copy, HeadingKind kind, Str heading, size_t body)
{
    if (kind != HEADING_INPUT && kind != HEADING_OUTPUT)
        return kind;
    bool is_bare = str_count_tokens(heading) == 1 || !copy->is_in_examples;
    bool is_sample = is_bare && copy->has_input && copy->has_output;
    if (is_bare && !is_sample && body < copy->lines.count) {
        Str first = copy->lines.items[body];
        is_sample = copy->is_in_examples
                        ? !has_sentence(first) && (copy->has_input || !copy->is_broken)
                        : kind == HEADING_INPUT && is_numbers(first) && !copy->has_stacks;
    }
    if (!is_sample)
        return kind;
    return kind == HEADING_INPUT ? HEADING_SAMPLE_INPUT : HEADING_SAMPLE_OUTPUT;
}

/* Reads the heading at that line and what is under it, and returns the next heading's line. */
static size_t read_section(Copy *copy, size_t at)
{
    const Str *lines = copy->lines.items;
    size_t count = copy->lines.count, body = skip_blank(copy, at + 1, count);
    Str heading = without_button(lines[at]);
    HeadingKind kind = resolve(copy, kind_of_line(copy, heading), heading, body);
    bool is_table = is_pair_of_labels(lines[at]);
    if (kind == HEADING_SAMPLE_INPUT && body < count &&
        heading_is_of_output(kind_of_line(copy, lines[body]))) {
        is_table = true;
        body = skip_blank(copy, body + 1, count);
    }
    if (kind != HEADING_NOTES || is_table)
        copy->is_in_examples = kind >= HEADING_EXAMPLES || is_table;
    copy->has_input |= kind == HEADING_INPUT && !is_table;
    copy->has_output |= kind == HEADING_OUTPUT;

    size_t end = next_heading(copy, body);
    if (is_table) {
        add_table(copy, body, end);
    } else if (kind == HEADING_SAMPLE_INPUT) {
        add_sample(copy, "Sample Input", body, end);
    } else if (kind == HEADING_SAMPLE_OUTPUT) {
        add_output(copy, body, end);
    } else {
        add_heading(copy, kind == HEADING_NOTES ? str("Note") : heading);
        add_prose(copy, body, end, kind);
    }
    return end;
}

static bool is_title(const Copy *copy, size_t at)
{
    Str line = copy->lines.items[at], next = copy->lines.items[at + 1];
    return line.length <= LONGEST_TITLE && is_word_letter(line.data[line.length - 1]) &&
           !str_contains(line, "imit") && !str_contains(line, "Score") &&
           (!str_trim(next).length || isupper((unsigned char)next.data[0]) ||
            str_take_prefix(&next, "time"));
}

/* Whether lines start with what can only follow a formula in its sentence, or end before one. */
static bool breaks_at_formulas(const CopiedLines *lines)
{
    int names = 0;
    for (size_t i = 1; i < lines->count; i++) {
        Str line = lines->items[i], before = lines->items[i - 1];
        names += line.length > 2 && isalpha((unsigned char)line.data[0]) &&
                 !is_word_letter(line.data[1]) && before.length > 2 &&
                 before.data[before.length - 1] == ' ' &&
                 islower((unsigned char)before.data[before.length - 2]);
        if (before.length && (str_take_prefix(&line, ") ") || str_take_prefix(&line, ")\f") ||
                              str_take_prefix(&line, ").") || str_take_prefix(&line, "-th ")))
            return true;
    }
    return names >= 2;
}

void plain_blocks(Str text, Arena *arena, Blocks *blocks, Strings *doubts)
{
    AUTO(Buf) folded = {0};
    bool had_scripts = plain_fold_scripts(text, &folded);
    Copy copy = {arena, blocks, .repeats = plain_find_repeats(buf_view(&folded))};
    for (Str rest = buf_view(&folded), line; str_split(&rest, '\n', &line);)
        PUSH(&copy.lines, line);
    copy.has_stacks = plain_has_stacks(&copy.lines);
    copy.is_broken =
        copy.has_stacks || (!copy.repeats && (had_scripts || breaks_at_formulas(&copy.lines)));

    size_t at = skip_blank(&copy, 0, copy.lines.count), end = next_heading(&copy, at);
    if (at < end && at + 1 < copy.lines.count && is_title(&copy, at))
        add_heading(&copy, str_trim(copy.lines.items[at++]));
    add_prose(&copy, at, end, HEADING_STORY);
    while (end < copy.lines.count)
        end = read_section(&copy, end);
    free(copy.lines.items);

    if (!had_scripts && copy.repeats != REPEATS_WITH_TEX)
        plain_restore_scripts(blocks, arena, doubts);
    if (copy.has_lost_sample)
        strings_add(doubts, "A sample was left out, since the copy does not show where its input "
                            "ends; put a blank line between its input and its output.");
}

void plain_mark_blocks(Blocks *blocks, Arena *arena, Strings *doubts)
{
    FOR_EACH (block, blocks)
        for (const char *at = block->text; (at = strchr(at, '$')); at++)
            if (at == block->text || at[-1] != '\\')
                return;
    FOR_EACH (block, blocks)
        if (block->kind != BLOCK_LINES && !label_kind(str(block->text)) &&
            block->kind != BLOCK_HEADING)
            block->text = plain_mark_formulas(block->text, arena);
    plain_restore_scripts(blocks, arena, doubts);
}
