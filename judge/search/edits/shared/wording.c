#include "search/edits/shared/wording.h"

#include "search/edits/format_strings.h"

/* The strongest edit takes a line of an answer, and puts the format's conversions in the place of
 * its numbers. The others change one word or separator.
 *
 * None may copy a result. So no digit of an answer is ever taken, and its words only where they are
 * fixed wording: nearly what the literal says already, or a line that several answers have. */

enum { MOST_FORMS = 10, LONGEST_LINE = 200, MOST_WORDS = 100, MOST_OTHERS = 6, SHORT_LITERAL = 16 };
/* In a form, where a number was. */
#define NUMBER '\1'

typedef struct {
    Proposer *proposer;
    const SyntaxNode *node;
    Bytes inside; /* Between the quotes. */
    Str text;
    Format format;
} Literal;

static void offer(const Literal *literal, int cost, size_t start, size_t end, const char *with)
{
    propose(literal->proposer, (EditSort){.cost = cost}, literal->node,
            (Bytes){literal->inside.first + (int)start, literal->inside.first + (int)end}, "%s",
            with);
}

static size_t start_of(const Literal *literal, const Conversion *conversion)
{
    return (size_t)(conversion->bytes.first - literal->inside.first);
}

static size_t end_of(const Literal *literal, const Conversion *conversion)
{
    return (size_t)(conversion->bytes.end - literal->inside.first);
}

/* The length of the escape or the conversion that starts there, or 0. */
static size_t special_length(const Literal *literal, size_t at)
{
    FOR_EACH (conversion, &literal->format.conversions)
        if (start_of(literal, conversion) == at)
            return end_of(literal, conversion) - at;
    return literal->text.data[at] == '\\' ? MIN(2, literal->text.length - at) : 0;
}

/* The line with a mark for each number. `decimals` gets how many each has. */
static char *form_of(Str line, Buf *decimals)
{
    Buf form = {0};

    for (size_t at = 0; at < line.length;) {
        size_t end = at + (line.data[at] == '-' && (!at || !is_word_letter(line.data[at - 1]))),
               point = 0;
        if (end == line.length || !is_digit(line.data[end])) {
            buf_push(&form, line.data[at++]);
            continue;
        }
        for (; end < line.length &&
               (is_digit(line.data[end]) ||
                (line.data[end] == '.' && end + 1 < line.length && is_digit(line.data[end + 1])));
             end++)
            point = line.data[end] == '.' ? end + 1 : point;
        buf_push(&form, NUMBER);
        buf_push(decimals, (char)(point ? MIN(end - point, 20) : 0));
        at = end;
    }
    return buf_take(&form);
}

/* Whether at least half of the letters of the longer are in both, in order and in any case. */
static bool resembles(Str a, Str b)
{
    size_t shared[2 * LONGEST_LINE + 1] = {0};

    b = str_head(b, 2 * (size_t)LONGEST_LINE);
    for (size_t i = 0; i < a.length; i++)
        for (size_t j = 0, diagonal = 0; j < b.length; j++) {
            size_t above = shared[j + 1];
            shared[j + 1] =
                (a.data[i] | 32) == (b.data[j] | 32) ? diagonal + 1 : MAX(above, shared[j]);
            diagonal = above;
        }
    return 2 * shared[b.length] >= MAX(a.length, b.length);
}

static bool next_line(Str *rest, Str *line)
{
    if (!str_split(rest, '\n', line))
        return false;
    line->length -= line->length && line->data[line->length - 1] == '\r';
    return true;
}

static int answers_with(const Strings *answers, const char *form)
{
    int count = 0;

    FOR_EACH (answer, answers) {
        bool has_form = false;
        for (Str rest = str(*answer), line; !has_form && next_line(&rest, &line);) {
            AUTO(Buf) decimals = {0};
            AUTO(Text) other = form_of(line, &decimals);
            has_form = !strcmp(form, other);
        }
        count += has_form;
    }
    return count;
}

static void append_escaped(Buf *out, unsigned char letter, bool is_format)
{
    if (letter == '%' && is_format)
        buf_append(out, str("%%"));
    else if (letter < ' ')
        buf_printf(out, "\\%03o", letter);
    else
        buf_printf(out, "%s%c", strchr("\"'\\", letter) ? "\\" : "", letter);
}

/* If the form has more numbers than the literal conversions, another statement may print the rest.
 * A real number's conversion takes its precision from the answer. */
static void fit_to_form(const Literal *literal, const char *form, Str decimals)
{
    size_t count = literal->format.conversions.count, taken = 0;
    bool ends_line = literal->text.length >= 2 &&
                     str_is(str_skip(literal->text, literal->text.length - 2), "\\n");
    AUTO(Buf) made = {0};

    for (; *form && (*form != NUMBER || taken < count); form++) {
        if (*form != NUMBER) {
            append_escaped(&made, (unsigned char)*form, literal->format.literal);
            continue;
        }
        const Conversion *conversion = &literal->format.conversions.items[taken];
        Str written = tree_text(literal->proposer->tree, literal->node->file, conversion->bytes);
        if (strchr("feg", conversion->letter))
            buf_printf(&made, "%%.%d%sf", decimals.data[taken],
                       str_contains(written, "L") ? "L" : "");
        else
            buf_append(&made, written);
        taken++;
    }
    if (taken < count || !made.length)
        return;
    offer(literal, COST_PLAIN + (ends_line || *form), 0, literal->text.length, buf_text(&made));
    buf_append(&made, str("\\n"));
    if (!*form && literal->proposer->tree->dialect != DIALECT_PYTHON)
        offer(literal, COST_PLAIN + !ends_line, 0, literal->text.length, buf_text(&made));
}

static void fit_to_answers(const Literal *literal, bool has_words)
{
    const Strings *answers = literal->proposer->answers;
    AUTO(Strings) forms = {0};

    FOR_EACH (answer, answers)
        for (Str rest = str(*answer), line; forms.count < MOST_FORMS && next_line(&rest, &line);) {
            AUTO(Buf) decimals = {0};
            AUTO(Text) form = form_of(line, &decimals);
            if (!line.length || line.length > LONGEST_LINE || strings_contain(&forms, form))
                continue;
            strings_add(&forms, form);
            if ((has_words || literal->format.conversions.count) &&
                (!strpbrk(form, LETTERS) || resembles(literal->text, str(form)) ||
                 answers_with(answers, form) > 1))
                fit_to_form(literal, form, buf_view(&decimals));
        }
}

static size_t word_length(Str text, size_t at)
{
    size_t end = at;

    while (end < text.length && is_ascii_letter(text.data[end]))
        end++;
    return end - at;
}

/* Mends the spelling of each. Returns whether there is any. */
static bool fit_words(const Literal *literal)
{
    AUTO(Strings) words = {0};
    bool has_words = false;

    FOR_EACH (answer, literal->proposer->answers)
        for (size_t at = 0, length; (*answer)[at] && words.count < MOST_WORDS;
             at += MAX(length, 1)) {
            AUTO(Text) word = str_copy((Str){*answer + at, length = strspn(*answer + at, LETTERS)});
            if (length && !strings_contain(&words, word))
                strings_add(&words, word);
        }
    for (size_t at = 0, length; at < literal->text.length; at += MAX(length, 1)) {
        if ((length = special_length(literal, at)))
            continue;
        AUTO(Text) word =
            str_copy((Str){literal->text.data + at, length = word_length(literal->text, at)});
        const char *nearest = length ? strings_nearest(&words, word) : NULL;
        has_words |= length;
        if (nearest && resembles(str(word), str(nearest)))
            offer(literal, COST_USUAL, at, at + length, nearest);
    }
    return has_words;
}

/* At either end of the literal, and on either side of each conversion. */
static void insert_separator(const Literal *literal, const char *mark)
{
    offer(literal, COST_PLAIN, literal->text.length, literal->text.length, mark);
    offer(literal, COST_PLAIN + 1, 0, 0, mark);
    FOR_EACH (conversion, &literal->format.conversions) {
        offer(literal, COST_PLAIN, end_of(literal, conversion), end_of(literal, conversion), mark);
        offer(literal, COST_PLAIN + 1, start_of(literal, conversion), start_of(literal, conversion),
              mark);
    }
}

static void change_separators(const Literal *literal)
{
    Str text = literal->text;
    char marks[8] = " ";

    FOR_EACH (answer, literal->proposer->answers)
        for (const char *at = *answer; *at; at++)
            if (strchr(".,:;!=()*", *at) && !strchr(marks, *at) &&
                strlen(marks) + 1 < sizeof marks && !(is_digit(at[1]) && *at == '.'))
                marks[strlen(marks)] = *at;
    for (const char *mark = marks; *mark; mark++)
        insert_separator(literal, (char[]){*mark, '\0'});
    insert_separator(literal, "\\n");
    for (size_t at = 0, end; at < text.length; at = end) {
        end = at + MAX(special_length(literal, at), 1);
        if (is_word_letter(text.data[at]) || (text.data[at] == '%' && end > at + 1) ||
            text.data[at] & 0x80)
            continue;
        offer(literal, COST_PLAIN, at, end, "");
        if (text.length < SHORT_LITERAL)
            offer(literal, COST_PLAIN, at, end, text.data[at] == ' ' ? "\\n" : " ");
    }
}

/* Such as "No" for "Yes". */
static void offer_other_literals(const Literal *literal)
{
    Proposer *proposer = literal->proposer;
    AUTO(Strings) others = {0};

    FOR_EACH (other, &proposer->tree->nodes) {
        if (other->kind != SYNTAX_STRING ||
            (other->flags & (IS_WRITTEN | IS_UNUSED)) != IS_WRITTEN || other->first)
            continue;
        const char *text = proposer_text(proposer, other);
        if (strchr(text, '%') || strlen(text) > SHORT_LITERAL || strings_contain(&others, text) ||
            others.count == MOST_OTHERS)
            continue;
        strings_add(&others, text);
        propose(proposer, (EditSort){.cost = COST_PLAIN + 1}, literal->node, literal->node->bytes,
                "%s", text);
    }
}

void propose_wordings(Proposer *proposer, const SyntaxNode *node)
{
    if (node->kind != SYNTAX_STRING || !(node->flags & IS_WRITTEN))
        return;
    Str written = tree_text(proposer->tree, node->file, node->bytes);
    if (written.length < 2 || written.length > 2 * (size_t)LONGEST_LINE ||
        !strchr("\"'", written.data[0]) || memchr(written.data, '\n', written.length) ||
        (written.length > 2 && written.data[1] == written.data[0]))
        return;
    AUTO(Format) format = format_of(proposer->tree, node->parent);
    Literal literal = {proposer,
                       node,
                       {node->bytes.first + 1, node->bytes.end - 1},
                       {written.data + 1, written.length - 2},
                       format.literal == node ? format : (Format){0}};
    if (literal.format.is_read)
        return;
    fit_to_answers(&literal, fit_words(&literal));
    change_separators(&literal);
    if (!literal.format.conversions.count)
        offer_other_literals(&literal);
}
