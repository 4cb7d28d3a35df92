#include "verify/damage.h"

const char *const PLACE_NAMES[PLACE_COUNT] = {"first", "last", "middle", "second"};

Tokens tokens_of(Str text)
{
    Tokens tokens = {0};

    for (Str token; str_token(&text, &token);)
        PUSH(&tokens, token);
    return tokens;
}

static bool take_digits(Str *text)
{
    size_t count = 0;

    while (count < text->length && is_digit(text->data[count]))
        count++;
    *text = str_skip(*text, count);
    return count;
}

bool token_is_number(Str token)
{
    str_take_prefix(&token, "-");
    return take_digits(&token) && (!str_take_prefix(&token, ".") || take_digits(&token)) &&
           !token.length;
}

bool text_is_numbers(Str text)
{
    bool has_token = false;

    for (Str token; str_token(&text, &token); has_token = true)
        if (!token_is_number(token))
            return false;
    return has_token;
}

bool texts_have_same_tokens(Str a, Str b)
{
    Str one, other;

    while (str_token(&a, &one))
        if (!str_token(&b, &other) || !str_equal(one, other))
            return false;
    return !str_token(&b, &other);
}

Str number_in(Str text, Place place)
{
    AUTO(Tokens) numbers = {0};

    for (Str token; str_token(&text, &token);)
        if (token_is_number(token))
            PUSH(&numbers, token);
    if (numbers.count <= place)
        return str("");
    const size_t indices[PLACE_COUNT] = {0, numbers.count - 1, numbers.count / 2, 1};
    return numbers.items[indices[place]];
}

Str line_at(Str text, size_t index)
{
    for (Str line; str_split(&text, '\n', &line);)
        if (str_trim(line).length && !index--)
            return str_trim(line);
    return str("");
}

Str last_line(Str text)
{
    Str whole = str_trim(text);
    size_t start = whole.length;

    while (start && whole.data[start - 1] != '\n')
        start--;
    return str_trim(str_skip(whole, start));
}

Str last_token(Str text)
{
    Str whole = str_trim(text);
    size_t start = whole.length;

    while (start && !is_space(whole.data[start - 1]))
        start--;
    return str_skip(whole, start);
}

bool replace_part(Str text, Str part, Str replacement, Buf *out)
{
    if (!part.length)
        return false;
    size_t start = (size_t)(part.data - text.data);
    buf_set(out, str_head(text, start));
    buf_append(out, replacement);
    buf_append(out, str_skip(text, start + part.length));
    return true;
}

bool remove_part(Str text, Str part, Buf *out)
{
    while (part.length && part.data > text.data && is_space(part.data[-1]))
        part = (Str){part.data - 1, part.length + 1};
    return replace_part(text, part, str(""), out);
}

void add_line(Str text, Str line, Buf *out)
{
    buf_set(out, text);
    if (text.length && text.data[text.length - 1] != '\n')
        buf_push(out, '\n');
    buf_append(out, line);
    buf_push(out, '\n');
}
