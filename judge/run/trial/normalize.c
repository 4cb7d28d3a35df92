#include "run/trial/normalize.h"

#include "base/json.h"

#include <ctype.h>
#include <regex.h>

enum { LONGEST_PROMPT = 200 };

static Str trim_end(Str text)
{
    while (text.length && is_space(text.data[text.length - 1]))
        text.length--;
    return text;
}

/* With its line feed. */
static bool next_line(Str *rest, Str *line)
{
    const char *end = rest->length ? memchr(rest->data, '\n', rest->length) : NULL;

    *line = str_head(*rest, end ? (size_t)(end + 1 - rest->data) : rest->length);
    *rest = str_skip(*rest, line->length);
    return line->length;
}

/* A line that a match leaves blank goes with it. So does an empty one, if the pattern is for whole
 * lines and matches it. */
static void remove_matches(const char *pattern, bool ignore_case, Buf *text)
{
    AUTO(Buf) whole = *text;
    regex_t compiled;

    *text = (Buf){0};
    if (regcomp(&compiled, pattern, REG_EXTENDED | (ignore_case ? REG_ICASE : 0)) != 0)
        abort(); /* The configuration has compiled it. */
    bool takes_empty_lines =
        *pattern == '^' && text_ends_with(pattern, "$") && regexec(&compiled, "", 0, NULL, 0) == 0;
    for (Str rest = buf_view(&whole), line; next_line(&rest, &line);) {
        regoff_t at = 0, end = (regoff_t)line.length;
        size_t start = text->length;
        while (end && (line.data[end - 1] == '\n' || line.data[end - 1] == '\r'))
            end--;
        if (!end && takes_empty_lines)
            continue;
        for (regmatch_t match = {0, end};
             match.rm_so < end && regexec(&compiled, line.data, 1, &match,
                                          REG_STARTEND | (match.rm_so ? REG_NOTBOL : 0)) == 0;
             match = (regmatch_t){MAX(match.rm_eo, match.rm_so + 1), end}) {
            buf_append(text, (Str){line.data + at, (size_t)(match.rm_so - at)});
            at = match.rm_eo;
        }
        buf_append(text, str_skip(line, (size_t)at));
        if (text->length - start < line.length && !str_trim(str_skip(buf_view(text), start)).length)
            buf_resize(text, start);
    }
    regfree(&compiled);
}

/* Words that end in a colon, a question mark or a ">", or just a ">". Empty if the line does not
 * start so. */
static Str prompt_in(Str line)
{
    bool has_letter = false, has_digit = false;

    for (size_t i = 0; i < MIN(line.length, LONGEST_PROMPT); i++) {
        char letter = line.data[i];
        bool is_lone_arrow = letter == '>' && !has_digit;
        if (letter == ':' || letter == '?' || letter == '>')
            return str_head(line, has_letter || is_lone_arrow ? i + 1 : 0);
        has_digit |= is_digit(letter);
        has_letter |= (letter & 0x80) || (is_word_letter(letter) && !is_digit(letter));
    }
    return str_head(line, 0);
}

/* In lower case, with single spaces. */
static char *label_key(Str prompt)
{
    AUTO(Buf) words = {0};

    for (Str word; str_token(&prompt, &word);) {
        buf_append(&words, str(words.length ? " " : ""));
        for (size_t i = 0; i < word.length; i++)
            buf_push(&words, (char)tolower((unsigned char)word.data[i]));
    }
    return text_without_nul(buf_view(&words));
}

/* In an answer, only an instruction or a question is sure to be a prompt. A question that has a
 * number in it, or is all that the answer holds, may be what the program was to work out. */
static bool asks(Str prompt, Str answer)
{
    AUTO(Text) key = label_key(prompt);

    if (text_matches(key, "^(enter|please|input|(type|give) (an?|the|your|in|me|two|three)) "))
        return true;
    return text_matches(key, "^[^0-9]{2,}\\?$") &&
           str_trim(prompt).length < str_trim(answer).length;
}

static void remove_questions(Buf *answer)
{
    AUTO(Buf) whole = *answer;

    *answer = (Buf){0};
    for (Str rest = buf_view(&whole), line, prompt; next_line(&rest, &line);) {
        size_t length = line.length;
        while ((prompt = prompt_in(line)).length && asks(prompt, buf_view(&whole))) {
            line = str_skip(line, prompt.length);
            str_take_prefix(&line, " ");
        }
        if (line.length == length || str_trim(line).length)
            buf_append(answer, line);
    }
}

/* What else looks like a prompt in the answer is a label, which the output must have too. */
static json_t *find_labels(Str answer)
{
    json_t *labels = json_object();

    for (Str line; next_line(&answer, &line);) {
        AUTO(Text) key = label_key(prompt_in(line));
        if (*key)
            json_object_set_new_nocheck(labels, key, json_true());
    }
    return labels;
}

static size_t indent_of(Str line)
{
    size_t spaces = 0;

    while (spaces < line.length && (line.data[spaces] == ' ' || line.data[spaces] == '\t'))
        spaces++;
    return spaces;
}

/* Of the spaces behind a prompt, as many as the answer's line starts with belong to the output. */
static void remove_prompts(Str answer, Buf *text)
{
    AUTO(Json) labels = find_labels(answer);
    AUTO(Buf) whole = *text;
    Str wanted;

    *text = (Buf){0};
    next_line(&answer, &wanted);
    for (Str rest = buf_view(&whole), line, prompt; next_line(&rest, &line);) {
        bool had_prompt = false;
        for (; (prompt = prompt_in(line)).length; had_prompt = true) {
            AUTO(Text) key = label_key(prompt);
            if (json_object_get(labels, key))
                break;
            line = str_skip(line, prompt.length);
        }
        if (had_prompt && !str_trim(line).length)
            continue;
        size_t indent = had_prompt ? indent_of(line) : 0;
        buf_append(text, str_skip(line, indent - MIN(indent, indent_of(wanted))));
        next_line(&answer, &wanted);
    }
}

static void trim_lines(Buf *text)
{
    AUTO(Buf) whole = *text;

    *text = (Buf){0};
    for (Str rest = trim_end(buf_view(&whole)), line; next_line(&rest, &line);) {
        buf_append(text, trim_end(line));
        buf_push(text, '\n');
    }
}

void normalize_texts(const Comparison *how, const Blob *answer, const Blob *output, Blob *wanted,
                     Blob *got)
{
    AUTO(Buf) left = {0};
    AUTO(Buf) right = {0};

    buf_set(&left, str_skip_bom(blob_view(answer)));
    buf_set(&right, blob_view(output));
    FOR_EACH (pattern, &how->ignore) {
        remove_matches(*pattern, how->ignore_case, &left);
        remove_matches(*pattern, how->ignore_case, &right);
    }
    if (how->prompts) {
        remove_questions(&left);
        remove_prompts(buf_view(&left), &right);
    }
    if (how->lines) {
        trim_lines(&left);
        trim_lines(&right);
    }
    blob_take(wanted, &left);
    blob_take(got, &right);
}
