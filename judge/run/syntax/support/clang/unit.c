#include "run/syntax/support/clang/unit.h"

#include "run/syntax/support/clang/convert.h"
#include "run/syntax/support/clang/objections.h"
#include "run/syntax/support/clang/preprocess.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/sendfile.h>
#include <unistd.h>

/* libclang cannot be asked to preprocess only. But after this header the whole unit is a function's
 * body, which it can be asked to skip. */
#define OPENING_NAME "/gauntlet-opening.h"
#define OPENING "void gauntlet_skipped(void) {\n"

static CXUnit preprocess_only(CXIndex index, const Parser *parser, const char *name)
{
    CXUnsavedFile opening = {OPENING_NAME, OPENING, strlen(OPENING)};
    AUTO(Strings) flags = {0};
    CXUnit unit;

    strings_add_all(&flags, &parser->flags);
    strings_add_all(&flags, STRINGS("-include", OPENING_NAME));
    if (clang.parseTranslationUnit2(index, name, flags.items, (int)flags.count, &opening, 1,
                                    PARSE_RECORDS_MACROS | PARSE_SKIPS_BODIES | PARSE_KEEPS_GOING,
                                    &unit))
        give_up("libclang cannot read %s", name);
    return unit;
}

static char *make_temporary_file(void)
{
    const char *folder = getenv("TMPDIR");
    char *path = text_format("%s/parser-XXXXXX", folder ? folder : "/tmp");

    if (close(mkstemp(path)) != 0)
        give_up("cannot make %s", path);
    return path;
}

/* Returns the path of a new file that has the expanded text. */
static char *write_expanded(const OwnFile *file)
{
    char *path = make_temporary_file();
    FILE *stream = fopen(path, "w");
    size_t length = file->expanded.length;

    if (!stream || fwrite(buf_text(&file->expanded), 1, length, stream) != length || fclose(stream))
        give_up("cannot write %s", path);
    return path;
}

/* Only the indexer can skip the bodies in the system's headers and keep the rest. It frees the
 * texts that it is given in memory too early, so it gets files. */
static CXUnit parse_expanded(CXIndex index, const Parser *parser, const char *name)
{
    static void *no_callbacks[8];
    AUTO(Strings) flags = {0};
    AUTO(Strings) paths = {0};
    CXUnit unit = NULL;

    strings_add_all(&flags, &parser->flags);
    FOR_EACH (file, &parser->files) {
        if (!file->is_included)
            continue;
        if (strchr(file->path, ';'))
            give_up("libclang cannot take the semicolon in the name %s", file->name);
        PUSH(&paths, write_expanded(file));
        strings_add_all(&flags, STRINGS("-Xclang", "-remap-file", "-Xclang"));
        PUSH(&flags, text_format("%s;%s", file->path, paths.items[paths.count - 1]));
    }
    int failure = clang.indexSourceFile(clang.IndexAction_create(index), NULL, no_callbacks,
                                        sizeof no_callbacks, INDEX_SKIPS_SYSTEM_BODIES, name,
                                        flags.items, (int)flags.count, NULL, 0, &unit,
                                        PARSE_RECORDS_MACROS | PARSE_KEEPS_GOING);
    FOR_EACH (path, &paths)
        unlink(*path);
    if (failure || !unit)
        give_up("libclang cannot parse %s", name);
    return unit;
}

/* libclang also lists what it makes of templates, at their places. */
static bool is_instance(const Pieces *earlier, const Piece *piece)
{
    const Piece *last = earlier->count ? &earlier->items[earlier->count - 1] : NULL;

    /* A class may be defined within a variable's or an alias's declaration. */
    return last && span_holds(last->span, piece->span) && !cursor_is_class(piece->cursor);
}

static void add_items(Parser *parser)
{
    CXCursor root = clang.getTranslationUnitCursor(parser->unit);
    AUTO(Pieces) pieces = pieces_below(parser, root);

    FOR_EACH (piece, &pieces)
        if (piece->cursor.kind == CURSOR_MACRO_USE)
            note_foreign_use(piece->span);
    FOR_EACH (file, &parser->files) {
        Span all = {file->tokens.items, file->tokens.items + file->tokens.count};
        AUTO(Pieces) own = {0};
        FOR_EACH (piece, &pieces)
            if (file->is_new && clang.isDeclaration(piece->cursor.kind) &&
                span_holds(all, piece->span) && !is_instance(&own, piece))
                PUSH(&own, piece_of(parser, piece->cursor));
        add_declarations(parser, file->item, PLACE_ITEM, &own);
    }
}

/* libclang looks for the file that it was made from again, so that is one which is always there. */
bool unit_precompile(const Strings *flags, char *header)
{
    AUTO(Strings) words = {0};
    AUTO(Text) path = make_temporary_file();
    CXUnit unit;
    ssize_t sent = -1;

    strings_add_all(&words, flags);
    strings_add_all(&words, STRINGS("-xc++-header", "-include", header));
    if (clang.parseTranslationUnit2(
            clang.createIndex(false, false), "/dev/null", words.items, (int)words.count, NULL, 0,
            PARSE_FOR_SAVING | PARSE_RECORDS_MACROS | PARSE_SKIPS_BODIES | PARSE_KEEPS_GOING,
            &unit) ||
        clang.saveTranslationUnit(unit, path, 0))
        give_up("libclang cannot precompile %s", header);
    int saved = open(path, O_RDONLY);
    unlink(path);
    while (saved >= 0 && (sent = sendfile(STDOUT_FILENO, saved, NULL, MIB)) > 0)
        continue;
    return sent == 0;
}

void unit_read(Parser *parser, const char *name)
{
    /* It is not to visit what a precompiled header has. */
    CXIndex index = clang.createIndex(true, false);
    bool has_new = false;

    parser->unit = preprocess_only(index, parser, name);
    preprocess_unit(parser);
    clang.disposeTranslationUnit(parser->unit);
    FOR_EACH (file, &parser->files)
        has_new |= file->is_new;
    if (!has_new)
        return;
    parser->unit = parse_expanded(index, parser, name);
    own_files_find(parser);
    objections_note(parser);
    if (objections_avoid(parser)) {
        clang.disposeTranslationUnit(parser->unit);
        parser->unit = parse_expanded(index, parser, name);
        own_files_find(parser);
    }
    add_items(parser);
    clang.disposeTranslationUnit(parser->unit);
}
