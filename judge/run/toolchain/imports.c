#include "run/toolchain/imports.h"

#include "run/toolchain/scan.h"

enum { LONGEST_LITERAL = 255 };

/* A dotted name or one other character; empty at the statement's end. Brackets are passed over. */
static Str next_word(const char **at, int *depth)
{
    for (; **at && (strchr(" \t\r()", **at) || (**at == '\n' && *depth > 0)); ++*at)
        *depth += (**at == '(') - (**at == ')');
    Str word = {*at, 0};
    while (is_word_letter(word.data[word.length]) || word.data[word.length] == '.' ||
           (word.data[word.length] & 0x80))
        word.length++;
    word.length += !word.length && !strchr(";\n", **at);
    *at += word.length;
    return word;
}

static void add_with_packages(Strings *names, const char *name)
{
    for (size_t end = 1; end <= strlen(name); end++) {
        AUTO(Text) part = str_copy((Str){name, end});
        if ((!name[end] || name[end] == '.') && !strings_contain(names, part))
            strings_add(names, part);
    }
}

/* "a.b." for "a.b", and for "..b" in the package a.c. */
static char *absolute_prefix(Str module, const char *package)
{
    bool is_relative = str_take_prefix(&module, ".");
    Str kept = str(is_relative ? package : "");

    while (is_relative && str_take_prefix(&module, ".")) {
        const char *dot = memrchr(kept.data, '.', kept.length);
        kept.length = dot ? (size_t)(dot - kept.data) : 0;
    }
    return text_format("%.*s%s%.*s%s", STR_ARGS(kept), kept.length ? "." : "", STR_ARGS(module),
                       module.length ? "." : "");
}

/* What follows `import`: names between commas, each of which may have an `as`. */
static void add_listed(Strings *names, const char *prefix, const char **at)
{
    bool is_name = true;
    int depth = 0;

    for (Str word; (word = next_word(at, &depth)).length; is_name = str_is(word, ",")) {
        AUTO(Text) name = text_format("%s%.*s", prefix, STR_ARGS(word));
        if (is_name)
            add_with_packages(names, name);
    }
}

/* The literal that starts here, without its quotes; or NULL. */
static char *literal_at(const char *text)
{
    bool is_comment;
    size_t length = scan_prose(text, "#", &is_comment);

    return strchr("\"'", *text) && length > 2 && length <= LONGEST_LITERAL
               ? str_copy((Str){text + 1, length - 2})
               : NULL;
}

/* Without comments and literals, and with each line that ends in a backslash joined to the next. */
static char *statements_of(const char *text)
{
    char *code = scan_code_only(str(text), "#");

    for (Str rest = str(text), line; str_split(&rest, '\n', &line) && rest.length;) {
        Str bare = str_trim(line);
        if (bare.length && bare.data[bare.length - 1] == '\\' && !str_contains(bare, "#"))
            code[line.data + line.length - text] = ' ';
    }
    return code;
}

Strings python_imports(Str text, const char *package)
{
    AUTO(Text) whole = str_copy(str_skip_bom(text));
    AUTO(Text) code = statements_of(whole);
    AUTO(Text) prefix = NULL; /* After `from X`. */
    Strings names = {0};
    Str previous = {0};

    for (const char *at = code; *at;) {
        Str word = next_word(&at, &(int){0});
        if (str_is(word, "import")) {
            add_listed(&names, prefix ? prefix : "", &at);
        } else if (*at == '(' && (str_is(word, "__import__") || str_is(word, "import_module") ||
                                  str_is(word, "importlib.import_module"))) {
            AUTO(Text) name = literal_at(whole + (at + 1 - code));
            add_with_packages(&names, name && !strchr(name, '/') ? name : "");
        }
        text_free(&prefix);
        prefix = str_is(previous, "from") ? absolute_prefix(word, package) : NULL;
        previous = word;
        at += !word.length && *at;
    }
    return names;
}

Strings python_path_literals(Str text)
{
    AUTO(Text) whole = str_copy(text);
    AUTO(Text) code = scan_code_only(text, "#");
    AUTO(Buf) joined = {0};
    Strings literals = {0};

    if (!text_matches(code, "path\\.(append|insert|extend)|sys\\.path|addsitedir"))
        return literals;
    for (const char *at = whole; *at;) {
        bool is_comment;
        size_t length = scan_prose(at, "#", &is_comment);
        AUTO(Text) literal = literal_at(at);
        if (*at == '\n')
            buf_resize(&joined, 0);
        if (literal) {
            buf_printf(&joined, "%s%s", joined.length ? "/" : "", literal);
            /* As in os.path.dirname(__file__) + "/lib". */
            const char *forms[] = {literal, literal + (*literal == '/'), buf_text(&joined)};
            for (size_t i = 0; i < COUNT(forms); i++)
                if (*forms[i] && !strings_contain(&literals, forms[i]))
                    strings_add(&literals, forms[i]);
        }
        at += MAX(length, 1);
    }
    return literals;
}
