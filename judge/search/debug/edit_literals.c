#include "search/debug/edit_literals.h"

#include "search/debug/formats.h"

/* The strongest edit takes a line of an answer, and puts the format's conversions in the place of
 * as many of its numbers. The others change one word, separator or conversion. */

enum { MOST_LINES = 10, LONGEST_LINE = 200, MOST_NUMBERS = 12, MOST_FITS = 12, MOST_WORDS = 100 };

typedef struct {
    Proposer *proposer;
    int at;
    Str text; /* Between the quotes. */
    Conversions conversions;
    bool is_format;
} Literal;

static void offer(const Literal *literal, int cost, size_t start, size_t end, const char *with)
{
    propose(literal->proposer, cost, literal->at, literal->at + 1, "\"%.*s%s%.*s\"",
            STR_ARGS(str_head(literal->text, start)), with, STR_ARGS(str_skip(literal->text, end)));
}

static void append_escaped(Buf *out, Str text, bool is_format)
{
    for (size_t i = 0; i < text.length; i++) {
        unsigned char letter = (unsigned char)text.data[i];
        if (letter == '\n')
            buf_append(out, str("\\n"));
        else if (letter == '%' && is_format)
            buf_append(out, str("%%"));
        else if (letter < ' ')
            buf_printf(out, "\\%03o", letter);
        else if (letter == '"' || letter == '\\')
            buf_printf(out, "\\%c", letter);
        else
            buf_push(out, (char)letter);
    }
}

static size_t find_numbers(Str line, Str *numbers)
{
    size_t count = 0;

    for (size_t at = 0; at < line.length && count < MOST_NUMBERS; at++) {
        size_t end = at + (line.data[at] == '-' && (!at || !is_word_letter(line.data[at - 1])));
        if (end >= line.length || !is_digit(line.data[end]))
            continue;
        while (end < line.length &&
               (is_digit(line.data[end]) ||
                (line.data[end] == '.' && end + 1 < line.length && is_digit(line.data[end + 1]))))
            end++;
        numbers[count++] = (Str){line.data + at, end - at};
        at = end - 1;
    }
    return count;
}

/* A real number's conversion takes its precision from the number. */
static void append_conversion(Buf *out, Str conversion, Str number)
{
    const char *point = memchr(number.data, '.', number.length);

    if (strchr("feg", conversion.data[conversion.length - 1]))
        buf_printf(out, "%%.%d%sf", point ? (int)(number.data + number.length - point - 1) : 0,
                   str_contains(conversion, "L") ? "L" : "");
    else
        buf_append(out, conversion);
}

static void offer_line(const Literal *literal, int cost, const char *line, bool ends_line)
{
    propose(literal->proposer, cost, literal->at, literal->at + 1, "\"%s%s\"", line,
            ends_line ? "\\n" : "");
}

/* Each bit of `chosen` is a number of the line that a conversion is to print. */
static void fit_to_line(const Literal *literal, Str line)
{
    Str numbers[MOST_NUMBERS];
    size_t count = find_numbers(line, numbers), fits = 0;
    bool ends_line =
        str_is(str_skip(literal->text, literal->text.length - MIN(literal->text.length, 2)), "\\n");

    for (unsigned chosen = 0; chosen < 1U << count && fits < MOST_FITS; chosen++) {
        AUTO(Buf) made = {0};
        const char *at = line.data;
        const Conversion *conversion = literal->conversions.items;
        if ((size_t)__builtin_popcount(chosen) != literal->conversions.count)
            continue;
        for (size_t i = 0; i < count && conversion; i++) {
            if (!(chosen >> i & 1))
                continue;
            append_escaped(&made, (Str){at, (size_t)(numbers[i].data - at)}, literal->is_format);
            append_conversion(&made,
                              str_skip(str_head(literal->text, conversion->end), conversion->start),
                              numbers[i]);
            conversion++;
            at = numbers[i].data + numbers[i].length;
        }
        size_t before_tail = made.length;
        append_escaped(&made, (Str){at, (size_t)(line.data + line.length - at)},
                       literal->is_format);
        /* An answer's number in a literal would only suit that case. */
        int cost = count > literal->conversions.count ? COST_BOLD : COST_PLAIN;
        offer_line(literal, cost, buf_text(&made), ends_line);
        offer_line(literal, cost + 1, buf_text(&made), !ends_line);
        /* Another statement may print the rest of the line. */
        if (count > literal->conversions.count &&
            chosen == (1U << literal->conversions.count) - 1) {
            buf_resize(&made, before_tail);
            append_escaped(&made,
                           (Str){at, (size_t)(numbers[literal->conversions.count].data - at)},
                           literal->is_format);
            offer_line(literal, COST_PLAIN + 1, buf_text(&made), false);
        }
        fits++;
    }
}

/* The line without its digits, so that lines of one form count once. */
static char *form_of(Str line)
{
    Buf form = {0};

    for (size_t i = 0; i < line.length; i++)
        if (!is_digit(line.data[i]) && line.data[i] != '-')
            buf_push(&form, line.data[i]);
    buf_push(&form, '\n');
    return buf_take(&form);
}

static void fit_to_answers(const Literal *literal)
{
    AUTO(Strings) forms = {0};

    FOR_EACH (answer, literal->proposer->answers)
        for (Str rest = str(*answer), line;
             forms.count < MOST_LINES && str_split(&rest, '\n', &line);) {
            line.length -= line.length && line.data[line.length - 1] == '\r';
            AUTO(Text) form = form_of(line);
            if (!line.length || line.length > LONGEST_LINE || strings_contain(&forms, form))
                continue;
            strings_add(&forms, form);
            fit_to_line(literal, line);
        }
}

static bool is_letter(char letter)
{
    return is_word_letter(letter) && !is_digit(letter);
}

static void fit_words(const Literal *literal)
{
    AUTO(Strings) words = {0};
    Str text = literal->text;

    FOR_EACH (answer, literal->proposer->answers)
        for (const char *at = *answer, *end; *at && words.count < MOST_WORDS;
             at = end + (end == at)) {
            for (end = at; is_letter(*end);)
                end++;
            AUTO(Text) word = str_copy((Str){at, (size_t)(end - at)});
            if (*word && !strings_contain(&words, word))
                strings_add(&words, word);
        }
    for (size_t at = 0, end; at < text.length && words.count; at = MAX(end, at + 1)) {
        end = at + 2 * (text.data[at] == '\\');
        FOR_EACH (conversion, &literal->conversions)
            end = conversion->start == at ? conversion->end : end;
        if (end > at)
            continue;
        while (end < text.length && is_letter(text.data[end]))
            end++;
        AUTO(Text) word = str_copy((Str){text.data + at, end - at});
        if (*word && !strings_contain(&words, word))
            offer(literal, COST_USUAL, at, end, strings_nearest(&words, word));
    }
}

/* At either end of the literal, and on either side of each conversion. */
static void insert_separator(const Literal *literal, const char *mark)
{
    offer(literal, COST_USUAL, literal->text.length, literal->text.length, mark);
    offer(literal, COST_PLAIN, 0, 0, mark);
    FOR_EACH (conversion, &literal->conversions) {
        offer(literal, COST_PLAIN, conversion->end, conversion->end, mark);
        offer(literal, COST_PLAIN, conversion->start, conversion->start, mark);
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
        end = at + 1 + (text.data[at] == '\\');
        bool is_converted = false;
        FOR_EACH (conversion, &literal->conversions)
            is_converted |= conversion->start <= at && at < conversion->end;
        if (is_converted || is_word_letter(text.data[at]))
            continue;
        offer(literal, COST_USUAL, at, end, "");
        if (text.length < 16)
            offer(literal, COST_PLAIN, at, end, text.data[at] == ' ' ? "\\n" : " ");
    }
}

static void change_conversions(const Literal *literal, bool is_read)
{
    static const char *const printed[] = {"%d",   "%lld", "%c",   "%f",   "%.0f",
                                          "%.1f", "%.2f", "%.3f", "%.4f", "%.9f"},
                             *const read[] = {"%d", "%lld", "%f", "%lf", " %c", "%s"};
    AUTO(Buf) bare = {0};

    FOR_EACH (conversion, &literal->conversions) {
        for (size_t i = 0; i < (is_read ? COUNT(read) : COUNT(printed)); i++)
            offer(literal, COST_PLAIN, conversion->start, conversion->end,
                  (is_read ? read : printed)[i]);
        buf_printf(&bare, "%s%.*s", bare.length ? " " : "",
                   STR_ARGS(str_skip(str_head(literal->text, conversion->end), conversion->start)));
    }
    if (bare.length)
        offer(literal, COST_PLAIN, 0, literal->text.length, buf_text(&bare));
}

void propose_literal_edits(Proposer *proposer)
{
    const Syntax *syntax = proposer->syntax;
    const Site *site = &syntax->sites.items[proposer->site];

    for (int at = site->first; at < site->end; at++) {
        Str text = token_at(syntax, at)->text;
        if (text.data[0] != '"' || text.length < 2 || text.length > 2 * (size_t)LONGEST_LINE)
            continue;
        bool is_read = is_at(syntax, at - 2, "scanf");
        Literal literal = {proposer,
                           at,
                           {text.data + 1, text.length - 2},
                           .is_format = is_read || is_at(syntax, at - 2, "printf")};
        if (literal.is_format)
            conversions_find(literal.text, &literal.conversions);
        change_conversions(&literal, is_read);
        if (!is_read) {
            fit_words(&literal);
            change_separators(&literal);
            fit_to_answers(&literal);
        }
        free(literal.conversions.items);
    }
}
