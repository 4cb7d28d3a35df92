/* It goes by words and parses nothing: a file uses another if its includes, its imports or, in a
 * language that has neither, its code holds that file's stem as a whole word. */
#include "run/toolchain/references.h"

#include "base/paths.h"
#include "run/toolchain/scan.h"

#include <regex.h>

static bool has_folder(const Source *source, Str name)
{
    FOR_EACH (file, &source->files)
        for (Str rest = str(file->name), part; str_split(&rest, '/', &part) && rest.length;)
            if (str_equal(part, name))
                return true;
    return false;
}

/* As in Python's "import a, b" and "from a.b import c", where c is a file only if b is a folder. */
static void add_named_modules(const Source *source, const char *statement, Buf *found)
{
    Str rest = {statement, strcspn(statement, ";\n")}, module = {0}, word;

    if (str_take_prefix(&rest, "from") && str_token(&rest, &module)) {
        const char *dot = memrchr(module.data, '.', module.length);
        Str last = dot ? str_skip(module, (size_t)(dot + 1 - module.data)) : module;
        if (!str_token(&rest, &word) || !str_take_prefix(&word, "import") ||
            (last.length && !has_folder(source, last)))
            rest.length = 0;
        else if (str_contains(rest, "("))
            rest.length = strcspn(rest.data, ")");
    }
    buf_printf(found, "%.*s", STR_ARGS(module));
    for (bool is_alias = false; str_token(&rest, &word); is_alias = str_is(word, "as"))
        buf_printf(found, " %.*s", STR_ARGS(is_alias ? str("") : word));
    buf_push(found, '\n');
}

/* The literals from here to the end of a call's arguments, or else the one that stands here. */
static void add_quoted_modules(const char *at, const char *comment, Buf *found)
{
    int depth = 0;

    do {
        bool is_comment;
        at += strspn(at, " \t\r\n");
        size_t length = scan_prose(at, comment, &is_comment);
        buf_printf(found, "%.*s", is_comment ? 0 : (int)length, at);
        depth += (*at == '(') - (*at == ')');
        at += MAX(length, *at != '\0');
    } while (depth > 0 && *at);
}

static void add_imports(const Source *source, const char *text, Buf *found)
{
    const Strings *calls = STRINGS("require", "require_relative", "import_module", "__import__");
    AUTO(Text) code = scan_code_only(str(text), source->language->comment);
    bool starts_statement = true;

    for (const char *at = code, *end; *at; at = end) {
        for (end = at + 1; is_word_letter(*at) && is_word_letter(*end);)
            end++;
        AUTO(Text) word = str_copy((Str){at, (size_t)(end - at)});
        bool is_keyword =
            (!strcmp(word, "import") || !strcmp(word, "from")) && (at == code || at[-1] != '.');
        if (is_keyword || strings_contain(calls, word))
            add_quoted_modules(text + (end - code), source->language->comment, found);
        if (is_keyword && starts_statement && !strcmp(source->language->comment, "#"))
            add_named_modules(source, at, found);
        starts_statement = strchr(";:\n", *at) || (starts_statement && is_space(*at));
    }
}

/* The part of a file that may name others: its includes, its imports, or else all its code. */
static char *find_references(const Source *source, Str text)
{
    const Language *language = source->language;
    Buf found = {0};

    if (language->entry && !language->companions.count)
        return scan_code_only(text, language->comment);
    if (!language->entry && text.length)
        add_imports(source, text.data, &found);
    for (Str line; language->entry && str_split(&text, '\n', &line);) {
        AUTO(Text) included = source_included_name(line);
        if (included && strchr(included, '.')) /* <queue> is not the student's queue.cpp. */
            buf_printf(&found, "%s\n", included);
    }
    return buf_take(&found);
}

static Str references(const Source *source, size_t index)
{
    SourceFile *file = &source->files.items[index];

    if (!file->references)
        file->references = find_references(source, buf_view(&file->text));
    return str(file->references);
}

bool source_is_shadowed(const Source *source, size_t from, size_t to)
{
    const SourceFile *files = source->files.items;
    size_t shared = path_shared_folder(files[from].name, files[to].name);

    FOR_EACH (other, &source->files) {
        size_t nearness = path_shared_folder(files[from].name, other->name);
        if (other != &files[from] && !strcmp(path_name(other->name), path_name(files[to].name)) &&
            (nearness > shared ||
             (nearness == shared && path_depth(other->name) < path_depth(files[to].name))))
            return true;
    }
    return false;
}

bool source_refers(const Source *source, size_t from, size_t to)
{
    AUTO(Text) stem = path_stem(source->files.items[to].name);

    return from != to && scan_has_word(references(source, from), stem) &&
           (!source_is_shadowed(source, from, to) || source_refers_to_folder(source, from, to));
}

bool source_imports(const Source *source, const SourceFile *file, const char *module)
{
    return scan_has_word(references(source, (size_t)(file - source->files.items)), module);
}

bool source_refers_to_folder(const Source *source, size_t from, size_t to)
{
    AUTO(Text) folder = path_parent(source->files.items[to].name);

    return strchr(source->files.items[to].name, '/') &&
           !path_within(source->files.items[from].name, folder) &&
           scan_has_word(references(source, from), path_name(folder));
}

static bool is_imported(const Source *source, size_t index)
{
    AUTO(Text) stem = path_stem(source->files.items[index].name);
    bool imported = !strcmp(stem, "__init__") || text_ends_with(stem, ".d");

    for (size_t i = 0; i < source->files.count && !imported; i++)
        imported = source_refers(source, i, index) ||
                   (!strcmp(stem, "index") && source_refers_to_folder(source, i, index));
    return imported;
}

/* `is_sure` leaves out what stands between #if and #endif. */
static bool has_entry(const Source *source, const SourceFile *file, bool is_sure)
{
    if (!language_owns(source->language, file->name))
        return false;
    AUTO(Text) code = scan_code_only(buf_view(&file->text), source->language->comment);
    if (is_sure)
        scan_blank_conditionals(code);
    regex_t entry;
    if (regcomp(&entry, source->language->entry, REG_EXTENDED | REG_NOSUB) != 0)
        abort(); /* The configuration has compiled it. */
    bool found = regexec(&entry, code, 0, NULL, 0) == 0;
    regfree(&entry);
    return found;
}

/* A library's `main` under #ifdef is for its own tests, if a plain one calls that library. */
bool source_starts_in(const Source *source, size_t index)
{
    const SourceFile *file = &source->files.items[index];

    if (!source->language->entry)
        return language_owns(source->language, file->name) && !is_imported(source, index);
    if (!has_entry(source, file, false))
        return false;
    if (!language_can(source->language, ABILITY_GCC_OPTIONS) || has_entry(source, file, true))
        return true;
    AUTO(Strings) own = {0};
    scan_defined_functions(buf_view(&file->text), &own);
    FOR_EACH (other, &source->files) {
        AUTO(Strings) theirs = {0};
        if (other == file || !has_entry(source, other, true))
            continue;
        scan_defined_functions(buf_view(&other->text), &theirs);
        FOR_EACH (name, &own)
            if (!strings_contain(&theirs, *name) && scan_has_word(buf_view(&other->text), *name))
                return false;
    }
    return true;
}
