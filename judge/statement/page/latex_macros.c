#include "statement/page/latex_macros.h"

#include "base/unicode.h"

#include <ctype.h>

enum { MOST_MACROS = 128, DEEPEST = 8, LONGEST_OPTION = 200, MOST_EXPANDED = 1 << 20 };

typedef struct {
    Str name, body;
    int arguments;
} Macro;

typedef struct {
    Macro macros[MOST_MACROS];
    size_t count;
    size_t expanded; /* Bytes that macros have made. */
    Buf *out;
} Expander;

static Str take(Str *rest, size_t length)
{
    Str head = str_head(*rest, length);
    *rest = str_skip(*rest, head.length);
    return head;
}

static Str take_character(Str *rest)
{
    uint32_t code;
    size_t size = rest->length ? utf8_decode(*rest, &code) : 0;
    return take(rest, MAX(size, 1));
}

Str latex_take_command(Str *rest)
{
    take(rest, 1);
    size_t length = 0;
    while (length < rest->length && isalpha((unsigned char)rest->data[length]))
        length++;
    return length ? take(rest, length) : take_character(rest);
}

Str latex_take_argument(Str *rest)
{
    while (rest->length && is_space(rest->data[0]))
        take(rest, 1);
    Str start = *rest;
    if (rest->length && rest->data[0] == '\\')
        return str_head(start, 1 + latex_take_command(rest).length);
    if (!str_take_prefix(rest, "{"))
        return take_character(rest);
    size_t length = 0;
    for (int open = 1; length < rest->length; length++) {
        char letter = rest->data[length];
        open += (letter == '{') - (letter == '}');
        if (!open)
            break;
        length += letter == '\\';
    }
    Str inside = take(rest, length);
    take(rest, 1);
    return inside;
}

Str latex_take_option(Str *rest)
{
    if (!rest->length || rest->data[0] != '[' ||
        !memchr(rest->data, ']', MIN(rest->length, LONGEST_OPTION)))
        return str("");
    take(rest, 1);
    return latex_take_until(rest, "]");
}

Str latex_take_until(Str *rest, const char *end)
{
    size_t size = strlen(end), length = 0;
    while (length < rest->length && !str_is(str_head(str_skip(*rest, length), size), end))
        length += rest->data[length] == '\\' && end[0] == '$' ? 2 : 1;
    Str inside = take(rest, length);
    take(rest, size);
    return inside;
}

Str latex_take_verb(Str *rest)
{
    Str mark = take(rest, 1), text = str("");
    if (mark.length)
        str_split(rest, mark.data[0], &text);
    return text;
}

Str latex_take_environment(Str *rest, Str name)
{
    AUTO(Text) end = text_format("\\end{%.*s}", STR_ARGS(name));
    return latex_take_until(rest, end);
}

bool latex_is_verbatim(Str environment)
{
    return str_is(environment, "verbatim") || str_is(environment, "Verbatim") ||
           str_is(environment, "lstlisting") || str_is(environment, "alltt");
}

static Macro *find_macro(Expander *expander, Str name)
{
    for (size_t i = 0; i < expander->count; i++)
        if (str_equal(expander->macros[i].name, name))
            return &expander->macros[i];
    return NULL;
}

/* A definition inside a macro is passed over, since its text does not last. */
static void define(Expander *expander, Str command, Str *rest, int depth)
{
    str_take_prefix(rest, "*");
    Macro macro = {.name = str_skip(str_trim(latex_take_argument(rest)), 1)};
    Str count = latex_take_option(rest);
    if (count.length == 1 && is_digit(count.data[0]))
        macro.arguments = count.data[0] - '0';
    for (; macro.arguments < 9 && str_take_prefix(rest, "#"); macro.arguments++)
        take(rest, 1);
    bool has_default = rest->length && rest->data[0] == '[';
    latex_take_option(rest);
    macro.body = latex_take_argument(rest);
    if (depth > 0 || has_default)
        return;
    Macro *known = find_macro(expander, macro.name);
    if (known && !str_is(command, "providecommand"))
        *known = macro;
    else if (!known && expander->count < MOST_MACROS)
        expander->macros[expander->count++] = macro;
}

static void expand(Expander *expander, Str rest, int depth);

static bool call(Expander *expander, const Macro *macro, Str *rest, int depth)
{
    if (depth >= DEEPEST || expander->expanded > MOST_EXPANDED)
        return false;
    Str arguments[9], after = *rest;
    for (int i = 0; i < macro->arguments; i++)
        arguments[i] = latex_take_argument(&after);
    if (!macro->arguments)
        str_take_prefix(&after, "{}");
    AUTO(Buf) text = {0};
    for (Str body = macro->body; body.length;) {
        Str piece = take(&body, 1);
        int index = piece.data[0] == '#' && body.length ? body.data[0] - '1' : NONE;
        if (index >= 0 && index < macro->arguments) {
            piece = arguments[index];
            take(&body, 1);
        }
        expander->expanded += piece.length + 1;
        if (expander->expanded > MOST_EXPANDED)
            return false;
        buf_append(&text, piece);
    }
    *rest = after;
    expand(expander, buf_view(&text), depth + 1);
    return true;
}

static void expand_command(Expander *expander, Str *rest, int depth)
{
    Str start = *rest, name = latex_take_command(rest);
    const Macro *macro = find_macro(expander, name);
    if (str_is(name, "newcommand") || str_is(name, "renewcommand") ||
        str_is(name, "providecommand") || str_is(name, "def")) {
        define(expander, name, rest, depth);
        return;
    }
    if (macro && call(expander, macro, rest, depth))
        return;
    if (str_is(name, "verb")) {
        latex_take_verb(rest);
    } else if (str_is(name, "url") || str_is(name, "href")) {
        latex_take_argument(rest);
    } else if (str_is(name, "begin")) {
        Str environment = latex_take_argument(rest);
        if (latex_is_verbatim(environment))
            latex_take_environment(rest, environment);
    }
    buf_append(expander->out, str_head(start, start.length - rest->length));
    /* What a macro puts in must not become part of this name, as in \le\maxn. */
    Str after = *rest;
    if (name.length > 1 && after.length && after.data[0] == '\\' &&
        find_macro(expander, latex_take_command(&after)))
        buf_push(expander->out, ' ');
}

static void expand(Expander *expander, Str rest, int depth)
{
    while (rest.length) {
        if (rest.data[0] == '\\') {
            expand_command(expander, &rest, depth);
        } else if (rest.data[0] == '%') {
            /* A comment takes its line feed along, but an empty line after it still counts. */
            latex_take_until(&rest, "\n");
            if (rest.length && (rest.data[0] == '\n' || rest.data[0] == '\r'))
                buf_push(expander->out, '\n');
        } else {
            char letter = take(&rest, 1).data[0];
            if (letter && letter != '\r')
                buf_push(expander->out, letter);
        }
    }
}

void latex_expand(Str source, Buf *out)
{
    Expander expander = {.out = out};
    expand(&expander, source, 0);
}
