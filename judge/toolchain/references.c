/* It goes by words and parses nothing: a file uses another if its includes, its imports or, in a
 * language that has neither, its code holds that file's stem as a whole word. */
#include "toolchain/references.h"

#include "base/paths.h"
#include "toolchain/scan.h"

#include <regex.h>

static bool has_word(Str text, const char *word)
{
    size_t length = strlen(word);
    const char *end = text.data + text.length;

    for (const char *at = text.data; length && (at = memmem(at, (size_t)(end - at), word, length));
         at++)
        if ((at == text.data || !is_word_letter(at[-1])) &&
            (at + length == end || !is_word_letter(at[length])))
            return true;
    return false;
}

static bool is_import(Str line)
{
    line = str_trim(line);
    return !str_take_prefix(&line, "#") && !str_take_prefix(&line, "//") &&
           !str_take_prefix(&line, "*") &&
           (has_word(line, "import") || has_word(line, "require") || has_word(line, "from"));
}

/* The part of a file that may name others: its includes, its imports, or else all its code. */
static char *find_references(const Language *language, Str text)
{
    Buf found = {0};

    if (language->entry && !language->companions.count)
        return scan_code_only(text, language->comment);
    for (Str line; str_split(&text, '\n', &line);) {
        AUTO(Text) included = language->entry ? source_included_name(line) : NULL;
        if (included && strchr(included, '.')) /* <queue> is not the student's queue.cpp. */
            buf_printf(&found, "%s\n", included);
        else if (!language->entry && is_import(line))
            buf_printf(&found, "%.*s\n", STR_ARGS(line));
    }
    return buf_take(&found);
}

static Str references(const Source *source, size_t index)
{
    SourceFile *file = &source->files.items[index];

    if (!file->references)
        file->references = find_references(source->language, buf_view(&file->text));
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

    return from != to && has_word(references(source, from), stem) &&
           (!source_is_shadowed(source, from, to) || source_refers_to_folder(source, from, to));
}

bool source_refers_to_folder(const Source *source, size_t from, size_t to)
{
    AUTO(Text) folder = path_parent(source->files.items[to].name);

    return strchr(source->files.items[to].name, '/') &&
           !path_within(source->files.items[from].name, folder) &&
           has_word(references(source, from), path_name(folder));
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

bool source_starts_in(const Source *source, size_t index)
{
    const SourceFile *file = &source->files.items[index];
    regex_t entry;

    if (!language_owns(source->language, file->name))
        return false;
    if (!source->language->entry ||
        regcomp(&entry, source->language->entry, REG_EXTENDED | REG_NOSUB))
        return !is_imported(source, index);
    AUTO(Text) code = scan_code_only(buf_view(&file->text), source->language->comment);
    bool found = regexec(&entry, code, 0, NULL, 0) == 0;
    regfree(&entry);
    return found;
}
