#include "run/syntax/support/clang/lexemes.h"

static int offset_of(CXLocation location)
{
    unsigned offset;

    clang.getFileLocation(location, NULL, NULL, NULL, &offset);
    return (int)offset;
}

static Bytes bytes_of(CXRange range)
{
    return (Bytes){offset_of(clang.getRangeStart(range)), offset_of(clang.getRangeEnd(range))};
}

/* The length of a backslash with the end of its line, if one is at that byte; else 0. */
static int splice_length(Str text, int at)
{
    size_t end = (size_t)at + 1;

    if (text.data[at] != '\\')
        return 0;
    while (end < text.length && text.data[end] != '\n' && is_space(text.data[end]))
        end++;
    return end < text.length && text.data[end] == '\n' ? (int)end + 1 - at : 0;
}

static bool ends_line(Str text, Bytes gap)
{
    for (int at = gap.first; at < gap.end; at += MAX(splice_length(text, at), 1))
        if (text.data[at] == '\n' || text.data[at] == '\r')
            return true;
    return false;
}

static Word *spell(Str text, Bytes bytes)
{
    AUTO(Buf) spelling = {0};

    for (int at = bytes.first; at < bytes.end; at += MAX(splice_length(text, at), 1))
        if (!splice_length(text, at))
            buf_push(&spelling, text.data[at]);
    return word_of(buf_view(&spelling));
}

static void number_branches(OwnFile *file)
{
    ARRAY(int) open = {0};
    int directives = 0;

    FOR_EACH (lexeme, &file->lexemes) {
        if (lexeme_is_directive(lexeme)) {
            const char *name = lexeme[1].word->text;
            directives++;
            if (open.count && text_is_among(name, "elif elifdef elifndef else endif"))
                open.count--;
            if (text_is_among(name, "if ifdef ifndef elif elifdef elifndef else"))
                PUSH(&open, directives);
        }
        lexeme->directives = directives;
        lexeme->branch = open.count ? open.items[open.count - 1] : 0;
    }
    free(open.items);
}

void lexemes_read(CXUnit unit, OwnFile *file)
{
    unsigned long length = 0;
    const char *contents = clang.getFileContents(unit, file->handle, &length);
    Buf copy = {0};
    CXToken *tokens;
    unsigned count;
    int line = 1, counted = 0, previous_end = 0;
    bool starts_line = true;

    buf_set(&copy, (Str){contents, length});
    Str text = file->text = buf_view(&copy);
    clang.tokenize(unit,
                   clang.getRange(clang.getLocationForOffset(unit, file->handle, 0),
                                  clang.getLocationForOffset(unit, file->handle, length)),
                   &tokens, &count);
    for (unsigned i = 0; i < count; i++) {
        Bytes bytes = bytes_of(clang.getTokenExtent(unit, tokens[i]));
        while (bytes.first < bytes.end && splice_length(text, bytes.first))
            bytes.first += splice_length(text, bytes.first);
        starts_line |= ends_line(text, (Bytes){previous_end, bytes.first});
        previous_end = bytes.end;
        if (clang.getTokenKind(tokens[i]) == TOKEN_COMMENT || bytes.first >= bytes.end)
            continue;
        for (; counted < bytes.first; counted++)
            line += text.data[counted] == '\n';
        PUSH(&file->lexemes,
             (Lexeme){spell(text, bytes), file, bytes, line, .starts_line = starts_line});
        starts_line = false;
    }
    clang.disposeTokens(unit, tokens, count);
    PUSH(&file->lexemes,
         (Lexeme){word_of(str("")), file, {(int)length, (int)length}, line, .starts_line = true});
    file->lexemes.count--;
    number_branches(file);
}

void lexemes_mark_skipped(CXUnit unit, OwnFile *file)
{
    const CXRanges *skipped = clang.getSkippedRanges(unit, file->handle);

    FOR_EACH (lexeme, &file->lexemes)
        lexeme->is_skipped = false;
    for (unsigned i = 0; i < skipped->count; i++) {
        Bytes bytes = bytes_of(skipped->ranges[i]);
        FOR_EACH (lexeme, &file->lexemes)
            lexeme->is_skipped |= bytes_hold(bytes, lexeme->bytes);
    }
}

Lexeme *lexeme_next_line(Lexeme *lexeme)
{
    do
        lexeme++;
    while (!lexeme->starts_line);
    return lexeme;
}

bool lexeme_is_directive(const Lexeme *lexeme)
{
    return lexeme->starts_line && lexeme_is(lexeme, "#");
}

bool lexeme_is(const Lexeme *lexeme, const char *text)
{
    return !strcmp(lexeme->word->text, text);
}
