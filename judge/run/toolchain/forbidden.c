/* A disassembly names the line above each run of instructions, and the symbol below each one that
 * calls or takes the address of a function. A function that the author defines is theirs to call.
 * Keywords and the library's macros leave no symbol, so they are looked for among the tokens. */
#include "run/toolchain/forbidden.h"

#include "run/toolchain/binutils.h"
#include "run/toolchain/lexer.h"
#include "run/toolchain/symbols.h"

#define WITHOUT_SYMBOLS                                                                           \
    TYPE_WORDS " asm break case catch continue do else enum extern for friend goto if inline "    \
               "register sizeof struct switch template throw try typedef union using virtual "    \
               "volatile while alloca assert errno isfinite isinf isnan offsetof signbit va_arg " \
               "va_end va_start"

enum { MOST_NAMED = 10 };

/* The first line of the file that has the word as a token, or 0. */
static size_t find_word(const SourceFile *file, const char *word)
{
    Tokens tokens = {0};
    size_t line = 0;

    lex(str(buf_text(&file->text)), &tokens);
    FOR_EACH (token, &tokens) {
        if (line || token->kind != TOKEN_WORD || !str_is(token->text, word))
            continue;
        line = 1;
        for (const char *at = file->text.data; at < token->text.data; at++)
            line += *at == '\n';
    }
    free(tokens.items);
    return line;
}

static bool is_named_by_author(const Source *source, const char *word)
{
    FOR_EACH (file, &source->files)
        if (!file->is_teachers && find_word(file, word))
            return true;
    return false;
}

/* The wanted parts come in the path's order, and the last is a function or its class. A name in
 * std itself, such as std::find, does not stand for the members of that name. */
static bool path_fits(const Strings *path, const Strings *wanted)
{
    size_t next = 0;

    for (size_t at = 0; at < path->count && next < wanted->count; at++) {
        AUTO(Text) large_file_form = text_format("%s64", wanted->items[next]);
        if (!strcmp(path->items[at], wanted->items[next]) ||
            !strcmp(path->items[at], large_file_form))
            next++;
        else if (next && strcmp(path->items[at], "ranges") != 0)
            return false;
    }
    return next && next == wanted->count;
}

static const char *find_forbidden(const Source *source, const char *signature)
{
    AUTO(Strings) path = symbol_path(signature);

    FOR_EACH (forbidden, &source->forbidden) {
        AUTO(Strings) wanted = {0};
        Str name = str(*forbidden);
        if (path.count == 1) /* std::scanf is the C library's. */
            str_take_prefix(&name, "std::");
        strings_add_pieces(&wanted, name, ':');
        if (!path_fits(&path, &wanted))
            continue;
        /* A compiler calls some by itself: it copies structures, and walks over ranges. */
        const char *last = wanted.items[wanted.count - 1];
        bool may_be_implicit =
            text_starts_with(last, "mem") || !strcmp(last, "delete") || path.count > 2;
        if (!may_be_implicit || is_named_by_author(source, last))
            return *forbidden;
    }
    return NULL;
}

/* All but the last have signatures. */
typedef struct {
    Strings defined;         /* By the author. */
    Strings undefined;       /* In the symbol table. */
    Strings called;          /* By anybody. */
    Strings authors, places; /* The author's calls, and where each is. */
} Calls;

static void calls_free(Calls *calls)
{
    Strings *lists[] = {&calls->defined, &calls->undefined, &calls->called, &calls->authors,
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
    AUTO(Text) function = NULL;
    int file = 0, number = 0;

    for (Str line; str_split(&listing, '\n', &line);) {
        bool is_authors = number && !source->files.items[file].is_teachers;
        if (!line.length) {
            number = 0;
        } else if (str_contains(line, "*UND*")) {
            PUSH(&calls->undefined, symbol_signature(last_word(line)));
        } else if (str_contains(line, ": R_")) {
            PUSH(&calls->called, symbol_signature(last_word(line)));
            if (!is_authors)
                continue;
            strings_add(&calls->authors, calls->called.items[calls->called.count - 1]);
            PUSH(&calls->places, text_format("%s:%d", source->files.items[file].name, number));
        } else if (line.data[0] == ' ' && function) {
            if (is_authors)
                strings_add(&calls->defined, function);
            text_free(&function);
        } else if (line.data[0] == '0' && str_contains(line, ">:")) {
            text_free(&function);
            function = symbol_signature(str_skip(last_word(line), 1));
        } else if (!is_space(line.data[0])) {
            binutils_read_place(source, line, &file, &number);
        }
    }
}

static void add_offence(Strings *offences, const char *place, const char *verb, const char *name)
{
    AUTO(Text) text = text_format("%s%sit %s %s, which is forbidden in this problem", place,
                                  *place ? ": " : "", verb, name);

    if (offences->count < MOST_NAMED && !strings_contain(offences, text))
        strings_add(offences, text);
}

static void find_calls(const Source *source, const Calls *calls, Strings *offences)
{
    for (size_t i = 0; i < calls->authors.count; i++) {
        const char *signature = calls->authors.items[i], *name = find_forbidden(source, signature);
        if (name && (!strings_contain(&calls->defined, signature) ||
                     strings_contain(&calls->undefined, signature)))
            add_offence(offences, calls->places.items[i], "calls", name);
    }
    FOR_EACH (signature, &calls->undefined) { /* As the initial value of a pointer. */
        const char *name = find_forbidden(source, *signature);
        if (name && !strings_contain(&calls->called, *signature))
            add_offence(offences, "", "uses", name);
    }
}

static void find_words(const Source *source, Strings *offences)
{
    FOR_EACH (name, &source->forbidden) {
        if (!token_is(&(Token){TOKEN_WORD, .text = str(*name)}, WITHOUT_SYMBOLS))
            continue;
        FOR_EACH (file, &source->files) {
            size_t line = file->is_teachers ? 0 : find_word(file, *name);
            AUTO(Text) place = text_format("%s:%zu", file->name, line);
            if (line)
                add_offence(offences, place, "uses", *name);
        }
    }
}

bool forbidden_find(Host *host, const Source *source, const char *folder, Buf *complaint,
                    Error *err)
{
    AUTO(Text) path = path_join(folder, CALLS_OBJECT);
    AUTO(Blob) listing = {0};
    AUTO(Calls) calls = {0};
    AUTO(Strings) offences = {0};

    if (!binutils_run(host, source->language, folder,
                      STRINGS("objdump", "-drlt", "--no-show-raw-insn", path), &listing, err))
        return false;
    read_listing(source, blob_view(&listing), &calls);
    find_calls(source, &calls, &offences);
    find_words(source, &offences);
    AUTO(Text) all = strings_join(&offences, "\n");
    buf_set(complaint, str(all));
    return true;
}
