#include "toolchain/forbidden.h"

#include "toolchain/binutils.h"
#include "toolchain/scan.h"

/* A disassembly names the line above each run of instructions, and the symbol below each one that
 * calls or takes the address of a function. A function that the author defines is theirs to call.
 */

/* The name in the source, which the C library's headers and C++ both change. */
static char *plain_name(Str symbol)
{
    symbol.length = MIN(symbol.length, strcspn(symbol.data, "+-@\n>"));
    if (str_take_prefix(&symbol, "_Znw") || str_take_prefix(&symbol, "_Zna"))
        return text_copy("new");
    if (str_take_prefix(&symbol, "_ZSt") || str_take_prefix(&symbol, "_ZNSt3__1") ||
        str_take_prefix(&symbol, "_Z")) {
        char *name;
        size_t length = strtoul(symbol.data, &name, 10);
        return str_copy(str_head(str_skip(symbol, (size_t)(name - symbol.data)), length));
    }
    const Strings *prefixes = STRINGS("__isoc99_", "__isoc23_", "__xpg_", "_IO_");
    FOR_EACH (prefix, prefixes)
        str_take_prefix(&symbol, *prefix);
    return str_copy(symbol);
}

/* A compiler copies and clears structures with these by itself. */
static bool is_named_by_author(const Source *source, const char *name)
{
    FOR_EACH (file, &source->files) {
        AUTO(Text) code = scan_code_only(buf_view(&file->text), source->language->comment);
        if (!file->is_teachers && strstr(code, name))
            return true;
    }
    return false;
}

static const char *find_forbidden(const Source *source, Str symbol)
{
    AUTO(Text) name = plain_name(symbol);

    FOR_EACH (forbidden, &source->forbidden) {
        Str wanted = str(*forbidden), rest = str(name);
        str_take_prefix(&wanted, "std::");
        if (str_take_prefix(&rest, wanted.data) && (!rest.length || str_is(rest, "64")))
            return !text_starts_with(name, "mem") || is_named_by_author(source, name) ? *forbidden
                                                                                      : NULL;
    }
    return NULL;
}

typedef struct {
    Strings defined;       /* By the author. */
    Strings undefined;     /* In the symbol table. */
    Strings called;        /* By anybody. */
    Strings names, places; /* Of the author's calls. */
} Calls;

static void calls_free(Calls *calls)
{
    Strings *lists[] = {&calls->defined, &calls->undefined, &calls->called, &calls->names,
                        &calls->places};

    for (size_t i = 0; i < COUNT(lists); i++)
        strings_free(lists[i]);
}
DEFINE_AUTO(Calls, calls_free)

static Str last_word(Str line)
{
    Str word = line;

    while (str_token(&line, &word) && str_trim(line).length)
        continue;
    return word;
}

static void read_listing(const Source *source, Str listing, Calls *calls)
{
    const char *function = NULL, *name;
    int file = 0, number = 0;

    for (Str line; str_split(&listing, '\n', &line);) {
        bool is_authors = number && !source->files.items[file].is_teachers;
        if (!line.length) {
            number = 0;
        } else if (str_contains(line, "*UND*")) {
            if ((name = find_forbidden(source, last_word(line))))
                strings_add(&calls->undefined, name);
        } else if (str_contains(line, ": R_") && (name = find_forbidden(source, last_word(line)))) {
            strings_add(&calls->called, name);
            if (!is_authors)
                continue;
            strings_add(&calls->names, name);
            PUSH(&calls->places, text_format("%s:%d", source->files.items[file].name, number));
        } else if (line.data[0] == ' ' && function) {
            if (is_authors)
                strings_add(&calls->defined, function);
            function = NULL;
        } else if (line.data[0] == '0' && str_contains(line, ">:")) {
            function = find_forbidden(source, str_skip(last_word(line), 1));
        } else if (!is_space(line.data[0])) {
            binutils_read_place(source, line, &file, &number);
        }
    }
}

bool forbidden_find(Host *host, const Source *source, const char *folder, Buf *complaint,
                    Error *err)
{
    enum { MOST_NAMED = 10 };
    AUTO(Text) path = path_join(folder, CALLS_OBJECT);
    AUTO(Blob) listing = {0};
    AUTO(Buf) text = {0};
    AUTO(Calls) calls = {0};
    size_t named = 0;

    if (!binutils_run(host, source->language, folder,
                      STRINGS("objdump", "-drlt", "--no-show-raw-insn", path), &listing, err))
        return false;
    buf_set(&text, blob_view(&listing));
    read_listing(source, buf_view(&text), &calls);
    for (size_t i = 0; i < calls.names.count; i++) {
        const char *name = calls.names.items[i];
        if ((!strings_contain(&calls.defined, name) || strings_contain(&calls.undefined, name)) &&
            named++ < MOST_NAMED)
            buf_printf(complaint, "%s%s: it calls %s, which is forbidden in this problem",
                       complaint->length ? "\n" : "", calls.places.items[i], name);
    }
    FOR_EACH (name, &calls.undefined) /* As the initial value of a pointer. */
        if (!strings_contain(&calls.called, *name))
            buf_printf(complaint, "%sit uses %s, which is forbidden in this problem",
                       complaint->length ? "\n" : "", *name);
    return true;
}
