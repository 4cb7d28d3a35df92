#include "workspace/config/own_setup.h"

#include "base/paths.h"

#define AT(field) offsetof(OwnSetup, field)

/* The options whose value may be a word of its own. `list` is for those that name a path. */
static const struct {
    const char *option;
    size_t list;
} VALUED[] = {
    {"-I", AT(header_folders)},
    {"-iquote", AT(header_folders)},
    {"-isystem", AT(header_folders)},
    {"-idirafter", AT(header_folders)},
    {"-L", AT(library_folders)},
    {"-include", AT(files)},
    {"-imacros", AT(files)},
    {"-D", 0},
    {"-U", 0},
    {"-l", 0},
};

static const struct {
    const char *pattern, *why;
} REFUSED[] = {
    {"^-(o.*|c|S|E|M|MM|shared|fsyntax-only)$", "gauntlet itself says what the compiler makes"},
    {"^-x", "--language NAME sets the language"},
    {"^@", "give the flags themselves, and not a file of them"},
    {"^-fsanitize=(.*,)?leak(,|$)", "the leak sanitizer cannot run in the sandbox"},
};

/* No shell has seen a word between quotes or in a file, so its ~ is still there. */
static char *resolve(const char *path)
{
    bool is_at_home = (!strcmp(path, "~") || text_starts_with(path, "~/")) && getenv("HOME");
    AUTO(Text) expanded = text_format("%s%s", is_at_home ? getenv("HOME") : "", path + is_at_home);

    return path_resolve(expanded);
}

static void add_valued(OwnSetup *own, const char *option, size_t list, const char *value)
{
    if (!list) {
        PUSH(&own->flags, text_format("%s%s", option, value));
        return;
    }
    AUTO(Text) path = resolve(value);
    /* A header that is forced in may be one on the search path, such as bits/stdc++.h. */
    bool is_here = list != AT(files) || path_is_file(path);
    strings_add((void *)((char *)own + list), is_here ? path : value);
    strings_add_all(&own->path_flags, STRINGS((char *)option, is_here ? path : (char *)value));
}

bool own_setup_add_flags(OwnSetup *own, const Strings *words, Error *err)
{
    for (size_t at = 0; at < words->count; at++) {
        const char *word = words->items[at];
        size_t kind = 0;
        for (size_t i = 0; i < COUNT(REFUSED); i++)
            if (text_matches(word, REFUSED[i].pattern))
                return error_usage(err, "leave out %s: %s", word, REFUSED[i].why);
        while (kind < COUNT(VALUED) && !text_starts_with(word, VALUED[kind].option))
            kind++;
        AUTO(Text) file = *word == '-' ? NULL : resolve(word);
        if (kind < COUNT(VALUED)) {
            const char *value = word + strlen(VALUED[kind].option);
            if (!*value && ++at == words->count)
                return error_usage(err, "%s needs a value", word);
            add_valued(own, VALUED[kind].option, VALUED[kind].list,
                       *value ? value : words->items[at]);
        } else if (file && path_is_file(file)) {
            strings_add(&own->files, file);
            strings_add(&own->path_flags, file);
        } else {
            strings_add(&own->flags, word);
        }
    }
    return true;
}

Strings environment_folders(const char *variable)
{
    AUTO(Text) value = text_format("%s:", getenv(variable) ? getenv(variable) : "");
    Strings folders = {0};

    for (Str rest = str(value), piece; strlen(value) > 1 && str_split(&rest, ':', &piece);) {
        AUTO(Text) folder = piece.length ? str_copy(piece) : text_copy(".");
        if (path_exists(folder))
            PUSH(&folders, path_resolve(folder));
    }
    return folders;
}

bool own_setup_may_show(const OwnSetup *own, const char *folder)
{
    FOR_EACH (hidden, own->hidden)
        if (path_within(*hidden, folder))
            return false;
    return true;
}

const Language *own_setup_language(const OwnSetup *own, const Language *language)
{
    const Language *chosen = own->language;

    /* PyPy is for the Python programs among several. */
    if (!chosen || (language && chosen->variant_of &&
                    strcmp(language_family(language), chosen->variant_of) != 0))
        return language;
    return chosen;
}

void own_setup_free(OwnSetup *own)
{
    strings_free(&own->flags);
    strings_free(&own->path_flags);
    strings_free(&own->header_folders);
    strings_free(&own->library_folders);
    strings_free(&own->files);
}
