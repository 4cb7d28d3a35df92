#include "search/debug/output_causes.h"

#include "search/debug/syntax.h"
#include "search/engine/sanitizer.h"

#include <ctype.h>
#include <stdio.h>

typedef enum { DROP_UNPRINTABLE = 1, DROP_SPACE = 2, DROP_CASE = 4, DROP_PUNCTUATION = 8 } Blur;

static char *blurred(Str text, unsigned blur)
{
    Buf out = {0};

    buf_append(&out, str(""));
    for (size_t i = 0; i < text.length; i++) {
        int letter = (unsigned char)text.data[i];
        bool is_sign = strchr("-.", letter) && i + 1 < text.length && is_digit(text.data[i + 1]);
        if (is_space(letter)) {
            if (!(blur & DROP_SPACE) && out.length && out.data[out.length - 1] != ' ')
                buf_push(&out, ' ');
        } else if (!isprint(letter)) {
            if (!(blur & DROP_UNPRINTABLE))
                buf_push(&out, (char)MAX(letter, 1)); /* A NUL would end the text. */
        } else if (!ispunct(letter) || is_sign || !(blur & DROP_PUNCTUATION)) {
            buf_push(&out, (char)(blur & DROP_CASE ? tolower(letter) : letter));
        }
    }
    buf_resize(&out, str_trim(buf_view(&out)).length);
    return buf_take(&out);
}

static bool has_run(const Study *study, int file, int line)
{
    return !study_line(study, file, line)->has_code || study_line(study, file, line)->failing;
}

/* The line of the string that has the most of the output's text from the first difference on. */
static void blame_literal(const Study *study, Str output, size_t difference, Cause *cause)
{
    size_t best = 0;

    for (size_t file = 0; file < study->source->files.count; file++) {
        AUTO(Syntax) syntax = {0};
        syntax_parse(&syntax, str(buf_text(&study->source->files.items[file].text)));
        for (int at = 1; at < (int)syntax.tokens.count; at++) {
            Str text = token_at(&syntax, at)->text;
            if (text.data[0] != '"' || is_at(&syntax, at - 2, "scanf") ||
                !has_run(study, (int)file, syntax.lines[at]))
                continue;
            size_t longest = 1;
            for (size_t from = difference - MIN(difference, 12); from <= difference; from++)
                for (size_t length = MAX(longest, difference - from);
                     from + length <= output.length &&
                     memmem(text.data, text.length, output.data + from, length);
                     length++)
                    longest = length + 1;
            if (longest > best) {
                best = longest;
                cause->file = (int)file;
                cause->line = syntax.lines[at];
            }
        }
    }
}

/* The last line that ran and has one of the words. */
static void blame_word(const Study *study, const char *words, const char *within, Cause *cause)
{
    for (size_t file = 0; file < study->source->files.count; file++) {
        AUTO(Syntax) syntax = {0};
        syntax_parse(&syntax, str(buf_text(&study->source->files.items[file].text)));
        for (int at = 1; at < (int)syntax.tokens.count; at++) {
            Str text = token_at(&syntax, at)->text;
            bool is_named = within
                                ? is_at(&syntax, at, words) ||
                                      (text.data[0] == '"' && !is_at(&syntax, at - 2, "scanf") &&
                                       (str_contains(text, "%c") || str_contains(text, within)))
                                : is_at(&syntax, at, words) && !is_at(&syntax, at + 1, "0") &&
                                      !(is_at(&syntax, at + 1, "(") && is_at(&syntax, at + 2, "0"));
            if (!is_named || !has_run(study, (int)file, syntax.lines[at]))
                continue;
            cause->file = (int)file;
            cause->line = syntax.lines[at];
        }
    }
}

static bool find_form(const Study *study, const Witness *witness, Cause *cause)
{
    static const struct {
        unsigned blur;
        const char *kind;
    } forms[] = {{DROP_UNPRINTABLE, "the output has bytes that cannot be printed"},
                 {DROP_SPACE, "the output differs only in its spacing"},
                 {DROP_CASE, "the output differs only in upper and lower case"},
                 {DROP_PUNCTUATION | DROP_SPACE, "the output differs only in punctuation"},
                 {DROP_PUNCTUATION | DROP_SPACE | DROP_CASE,
                  "the output differs only in case, spacing and punctuation"}};
    Str output = buf_view(&witness->output), answer = blob_head(&witness->item.answer);
    AUTO(Text) plain_output = blurred(output, 0);
    AUTO(Text) plain_answer = blurred(answer, 0);
    size_t difference = 0;

    for (size_t i = 0; i < COUNT(forms) && !*cause->kind; i++) {
        AUTO(Text) got = blurred(output, forms[i].blur);
        AUTO(Text) wanted = blurred(answer, forms[i].blur);
        if (!strcmp(got, wanted) && (i || strcmp(plain_output, plain_answer) != 0))
            snprintf(cause->kind, sizeof cause->kind, "%s", forms[i].kind);
    }
    if (!*cause->kind && *plain_answer && isalpha((unsigned char)*plain_output) &&
        text_ends_with(plain_output, plain_answer) &&
        !isdigit(
            (unsigned char)plain_output[MAX(strlen(plain_output) - strlen(plain_answer), 1) - 1]))
        snprintf(cause->kind, sizeof cause->kind,
                 "the answer comes after a prompt or other extra text");
    while (difference < MIN(output.length, answer.length) &&
           output.data[difference] == answer.data[difference])
        difference++;
    if (!strcmp(cause->kind, forms[0].kind))
        blame_word(study, "putchar puts fputs fwrite", "%s", cause);
    else if (*cause->kind)
        blame_literal(study, output, difference, cause);
    return *cause->kind;
}

void output_causes_find(Study *study)
{
    const Witness *witness = study->witnesses.items;
    Cause cause = {.weight = 0.5};
    AUTO(Text) got = blurred(buf_view(&witness->output), 0);
    AUTO(Text) wanted = blurred(blob_head(&witness->item.answer), 0);

    if (witness->offence.has_wrong_status && !witness->item.lacks_answer && !strcmp(got, wanted)) {
        snprintf(cause.kind, sizeof cause.kind,
                 "the output is right, but the exit status is not 0");
        blame_word(study, "main", NULL, &cause);
        if (!str_contains(source_line(study->source, cause.file, cause.line), "void main"))
            blame_word(study, "return exit", NULL, &cause);
    } else if (witness->outcome.verdict != VERDICT_WA || !find_form(study, witness, &cause)) {
        return;
    }
    snprintf(cause.detail, sizeof cause.detail, "%.*s",
             (int)strcspn(buf_text(&witness->message), "\n"), buf_text(&witness->message));
    PUSH(&study->causes, cause);
}
