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

#define PREPENDS "path\\.insert|sys\\.path *\\[0?:0\\]|\\+ *sys\\.path"
#define CHANGES PREPENDS "|path\\.(append|extend)|sys\\.path|addsitedir"

static void add_literals(PathLiterals *literals, const char *line, PathLiteral kind)
{
    AUTO(Buf) joined = {0};
    size_t count = 0;

    for (const char *at = line; *at;) {
        bool is_comment;
        size_t length = scan_prose(at, "#", &is_comment);
        AUTO(Text) literal = literal_at(at);
        at += MAX(length, 1);
        if (!literal)
            continue;
        /* As in os.path.dirname(__file__) + "/lib". */
        const char *part = literal + (kind.follows_file && *literal == '/');
        buf_printf(&joined, "%s%s", count++ ? "/" : "", part);
        kind.text = text_copy(part);
        PUSH(literals, kind);
    }
    kind.text = count > 1 ? buf_take(&joined) : NULL;
    if (kind.text)
        PUSH(literals, kind);
}

PathLiterals python_path_literals(Str text)
{
    AUTO(Text) code = scan_code_only(text, "#");
    bool prepends = text_matches(code, PREPENDS);
    PathLiterals literals = {0};

    if (!text_matches(code, CHANGES))
        return literals;
    for (Str rest = text, line; str_split(&rest, '\n', &line);) {
        AUTO(Text) whole = str_copy(line);
        /* Any other line may set a variable that is put there. */
        bool goes_first = text_matches(whole, CHANGES) ? text_matches(whole, PREPENDS) : prepends;
        add_literals(&literals, whole,
                     (PathLiteral){NULL, goes_first, str_contains(line, "__file__")});
    }
    return literals;
}

void path_literals_free(PathLiterals *literals)
{
    FOR_EACH (literal, literals)
        free(literal->text);
    free(literals->items);
}
