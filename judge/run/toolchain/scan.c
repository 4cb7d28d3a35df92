#include "run/toolchain/scan.h"

static size_t length_through(const char *text, size_t opening, const char *closing)
{
    const char *end = strstr(text + opening, closing);
    return end ? (size_t)(end - text) + strlen(closing) : strlen(text);
}

size_t scan_prose(const char *text, const char *comment, bool *is_comment)
{
    *is_comment = true;
    if (*comment && text_starts_with(text, comment))
        return strcspn(text, "\n");
    if (!strcmp(comment, "//") && text_starts_with(text, "/*"))
        return length_through(text, 2, "*/");
    *is_comment = false;
    if (text[0] == '\\') /* As in a regular expression. */
        return text[1] ? 2 : 1;
    if (text_starts_with(text, "\"\"\"") || text_starts_with(text, "'''"))
        return length_through(text, 3, text[0] == '"' ? "\"\"\"" : "'''");
    if (text[0] != '"' && text[0] != '\'' && text[0] != '`')
        return 0;
    size_t at = 1;
    while (text[at] && text[at] != text[0] && (text[at] != '\n' || text[0] == '`'))
        at += text[at] == '\\' && text[at + 1] ? 2 : 1;
    return text[at] == text[0] ? at + 1 : 0;
}

char *scan_code_only(Str text, const char *comment)
{
    char *code = str_copy(text);

    for (char *at = code; *at;) {
        bool is_comment;
        size_t length = scan_prose(at, comment, &is_comment);
        for (size_t i = 0; i < length; i++)
            at[i] = at[i] == '\n' ? '\n' : ' ';
        at += MAX(length, 1);
    }
    return code;
}

void scan_blank_line_directives(Buf *text)
{
    AUTO(Text) code = scan_code_only(buf_view(text), "//");

    for (Str rest = str(code), line, word; str_split(&rest, '\n', &line);) {
        Str directive = str_trim(line);
        if (!str_take_prefix(&directive, "#") || !str_token(&directive, &word) ||
            !(str_is(word, "line") || is_digit(word.data[0])))
            continue;
        char *start = text->data + (line.data - code);
        const char *comment = memmem(start, line.length, "/*", 2);
        memset(start, ' ', comment ? (size_t)(comment - start) : line.length);
    }
}

void scan_blank_conditionals(char *code)
{
    int depth = 0;

    for (char *line = code; *line;) {
        size_t length = strcspn(line, "\n");
        Str rest = str_trim((Str){line, length});
        if (str_take_prefix(&rest, "#")) {
            rest = str_trim(rest);
            depth += str_take_prefix(&rest, "if") - str_take_prefix(&rest, "endif");
        }
        if (depth > 0)
            memset(line, ' ', length);
        line += length + (line[length] != '\0');
    }
}

const char *scan_find_word(Str text, const char *word)
{
    size_t length = strlen(word);
    const char *end = text.data + text.length;

    for (const char *at = text.data;
         length && text.length && (at = memmem(at, (size_t)(end - at), word, length)); at++)
        if ((at == text.data || !is_word_letter(at[-1])) &&
            (at + length == end || !is_word_letter(at[length])))
            return at;
    return NULL;
}

static bool is_name_letter(char letter)
{
    return is_word_letter(letter) || letter == '$' || letter == '.' || (letter & 0x80);
}

/* A dotted name, or one other character. Empty at the end. */
static Str next_token(const char **at)
{
    while (is_space(**at))
        ++*at;
    Str token = {*at, **at != '\0'};
    while (is_name_letter(token.data[0]) && is_name_letter(token.data[token.length]))
        token.length++;
    *at += token.length;
    return token;
}

static bool declares_type(Str word)
{
    return str_is(word, "class") || str_is(word, "interface") || str_is(word, "enum") ||
           str_is(word, "record");
}

void scan_classes(Str text, Text *public_class, Text *main_class)
{
    AUTO(Text) code = scan_code_only(text, "//");
    AUTO(Buf) name = {0};        /* Of the class that is open, with its package. */
    ARRAY(size_t) lengths = {0}; /* Of that name outside each open brace. */
    Str previous = {0}, declared = {0};
    bool is_public = false, main_is_public = false;
    const char *at = code;

    for (Str token; (token = next_token(&at)).length; previous = token) {
        if (str_is(token, "{")) {
            PUSH(&lengths, name.length);
            if (declared.length)
                buf_printf(&name, "%s%.*s", lengths.count > 1 ? "$" : "", STR_ARGS(declared));
            declared.length = 0;
        } else if (str_is(token, "}") && lengths.count) {
            buf_resize(&name, lengths.items[--lengths.count]);
            is_public &= lengths.count > 0;
        } else if (str_is(previous, "package") && !lengths.count) {
            buf_printf(&name, "%.*s.", STR_ARGS(token));
        } else if (str_is(token, "public") && !lengths.count) {
            is_public = true;
        } else if (declares_type(previous) && is_name_letter(token.data[0])) {
            declared = token;
            if (is_public && !lengths.count && !*public_class && token.length < 200)
                *public_class = str_copy(token);
        } else if (str_is(previous, "void") && str_is(token, "main") && lengths.count &&
                   (!*main_class || (is_public && !main_is_public))) {
            text_free(main_class);
            *main_class = text_copy(buf_text(&name));
            main_is_public = is_public;
        }
    }
    free(lengths.items);
}

bool scan_has_bare_main(Str text)
{
    AUTO(Text) code = scan_code_only(text, "//");
    const char *at = code;
    int depth = 0;

    for (Str token, previous = {0}; (token = next_token(&at)).length; previous = token) {
        depth += str_is(token, "{") - str_is(token, "}");
        if (!depth && str_is(previous, "void") && str_is(token, "main"))
            return true;
    }
    return false;
}

void scan_defined_functions(Str text, Strings *names)
{
    AUTO(Text) code = scan_code_only(text, "//");
    const char *at = code;
    Str name = {0};
    bool is_local = false, opens_scope = false;
    int depth = 0;

    for (Str token, previous = {0}; (token = next_token(&at)).length; previous = token) {
        if (str_is(token, "#")) {
            at += strcspn(at, "\n");
        } else if (depth) {
            depth += str_is(token, "{") - str_is(token, "}");
        } else if (str_is(token, "(") && !name.length && previous.length &&
                   is_word_letter(previous.data[0])) {
            name = previous;
        } else if (str_is(token, "{") || str_is(token, ";")) {
            if (str_is(token, "{") && name.length && !is_local)
                PUSH(names, str_copy(name));
            depth = str_is(token, "{") && (name.length || !opens_scope);
            name.length = 0;
            is_local = opens_scope = false;
        } else {
            is_local |= str_is(token, "static");
            opens_scope |= str_is(token, "namespace") || str_is(token, "extern");
        }
    }
}

char *scan_mark_main(Str text, const char *mark)
{
    AUTO(Text) code = scan_code_only(text, "//");
    const char *at = code;
    Buf marked = {0};
    size_t copied = 0;
    int depth = 0;

    for (Str token, previous = {0}; (token = next_token(&at)).length; previous = token) {
        depth += str_is(token, "{") - str_is(token, "}");
        if (depth > 0 || !str_is(previous, "main") || !str_is(token, "("))
            continue;
        size_t place = (size_t)(previous.data - code);
        buf_append(&marked, str_skip(str_head(text, place), copied));
        buf_append(&marked, str(mark));
        copied = place;
    }
    buf_append(&marked, str_skip(text, copied));
    return buf_take(&marked);
}

char *source_included_name(Str line)
{
    Str name;

    line = str_trim(line);
    if (!str_take_prefix(&line, "#"))
        return NULL;
    line = str_trim(line);
    if (!str_take_prefix(&line, "include"))
        return NULL;
    line = str_trim(line);
    char closing = str_take_prefix(&line, "\"") ? '"' : str_take_prefix(&line, "<") ? '>' : 0;
    return closing && str_split(&line, closing, &name) ? str_copy(name) : NULL;
}
