#include "run/syntax/support/clang/preprocess.h"

#include "run/syntax/support/clang/expand.h"
#include "run/syntax/support/clang/lexemes.h"

OwnFile *own_file_of(const Parser *parser, CXFile handle)
{
    FOR_EACH (file, &parser->files)
        if (handle && file->handle && clang.File_isEqual(file->handle, handle))
            return file;
    return NULL;
}

void own_files_find(Parser *parser)
{
    FOR_EACH (file, &parser->files)
        file->handle = clang.getFile(parser->unit, file->path);
}

typedef struct {
    Parser *parser;
    ARRAY(OwnFile *) order;
} Inclusions;

/* Whatever a teacher's file names may be used. */
static void note_names(Parser *parser, CXFile handle)
{
    OwnFile file = {.handle = handle};

    lexemes_read(parser->unit, &file);
    FOR_EACH (lexeme, &file.lexemes)
        lexeme->word->is_named = true;
    free(file.lexemes.items);
}

static void note_inclusion(CXFile handle, CXLocation *stack, unsigned depth, void *context)
{
    Inclusions *inclusions = context;
    Parser *parser = inclusions->parser;
    OwnFile *file = own_file_of(parser, handle);
    CXFile includer = NULL;
    unsigned offset = 0;

    if (depth)
        clang.getFileLocation(stack[0], &includer, NULL, NULL, &offset);
    if (file && !file->is_included) {
        file->is_included = true;
        file->includer = own_file_of(parser, includer);
        file->included_at = (int)offset;
        PUSH(&inclusions->order, file);
    } else if (!file && (includer || !depth)) {
        AUTO(Text) name = libclang_text(clang.getFileName(handle));
        if (name[0] == '/') /* The source's own names are relative. */
            return;
        parser->has_teachers_code = true;
        note_names(parser, handle);
    }
}

static void walk(Parser *parser, OwnFile *file);

static void obey(Parser *parser, Lexeme *start, const Lexeme *end)
{
    if (end - start < 3)
        return;
    if (lexeme_is(start + 1, "define")) {
        if (!start->defines) {
            start->defines = macro_read(start, end);
            PUSH(&parser->macros, start->defines);
        }
        start[2].word->macro = start->defines;
    } else if (lexeme_is(start + 1, "undef")) {
        start[2].word->macro = NULL;
    }
    FOR_EACH (file, &parser->files)
        if (file->includer == start->file && start->bytes.first <= file->included_at &&
            file->included_at < end[-1].bytes.end)
            walk(parser, file);
}

/* Templates may end with either half of a `>>`. */
static void add_tokens(OwnFile *file, const Tokens *tokens)
{
    FOR_EACH (token, tokens) {
        const Step *last = token->steps[token->depth - 1];
        if (!token_is(token, ">>")) {
            PUSH(&file->tokens, *token);
            continue;
        }
        for (int half = 0; half < 2; half++) {
            Lexeme *lexeme = memcpy(allocate(1, sizeof *lexeme), last->first, sizeof *lexeme);
            Token part = {word_of(str(">")), allocate((size_t)token->depth, sizeof(Step *)),
                          token->depth, .is_joined = !half};
            lexeme->bytes = half ? (Bytes){lexeme->bytes.end - 1, lexeme->bytes.end}
                                 : (Bytes){lexeme->bytes.first, lexeme->bytes.first + 1};
            Step step = {lexeme, lexeme, .is_loose = last->is_loose};
            memcpy(part.steps, token->steps, (size_t)token->depth * sizeof(Step *));
            part.steps[part.depth - 1] = memcpy(allocate(1, sizeof step), &step, sizeof step);
            PUSH(&file->tokens, part);
        }
    }
}

static void walk(Parser *parser, OwnFile *file)
{
    if (file->is_walked)
        return;
    file->is_walked = true;
    file->is_new = !file->lexemes.items;
    if (file->is_new) {
        lexemes_read(parser->unit, file);
        PUSH(&file->tokens, (Token){.word = word_of(str(""))});
    }
    lexemes_mark_skipped(parser->unit, file);
    Lexeme *end = file->lexemes.items + file->lexemes.count;
    for (Lexeme *first = file->lexemes.items, *next; first < end; first = next) {
        next = lexeme_next_line(first);
        if (lexeme_is_directive(first) && !first->is_skipped)
            obey(parser, first, next);
        if (lexeme_is_directive(first) || first->is_skipped || !file->is_new)
            continue;
        while (next < end && !lexeme_is_directive(next))
            next = lexeme_next_line(next);
        Tokens tokens = {0};
        expand_code(parser, first, next, &tokens);
        add_tokens(file, &tokens);
        free(tokens.items);
    }
    if (file->is_new)
        PUSH(&file->tokens, (Token){.word = word_of(str(""))});
}

static void pair_brackets(OwnFile *file)
{
    ARRAY(Token *) open = {0};

    FOR_EACH (token, &file->tokens) {
        if (token_is(token, "( [ { <% <:")) {
            PUSH(&open, token);
        } else if (token_is(token, ") ] } %> :>") && open.count) {
            token->partner = open.items[--open.count];
            token->partner->partner = token;
        }
    }
    free(open.items);
}

/* The directives and what they leave out stay as they are, between the tokens. */
void own_file_write_expanded(OwnFile *file)
{
    Token *token = file->tokens.items + 1;
    Lexeme *end = file->lexemes.items + file->lexemes.count;
    Buf *text = &file->expanded;

    buf_resize(text, 0);
    for (Lexeme *first = file->lexemes.items, *next; first < end; first = next) {
        next = lexeme_next_line(first);
        if ((lexeme_is_directive(first) || first->is_skipped) &&
            !(first->defines && first->defines->names_itself))
            buf_append(text, str_skip(str_head(file->text, (size_t)next[-1].bytes.end),
                                      (size_t)first->bytes.first));
        for (; token->depth && token->steps[0]->first->bytes.first < next->bytes.first; token++) {
            token->bytes.first = (int)text->length;
            buf_append(text, str(token->stand_in ? token->stand_in : token->word->text));
            token->bytes.end = (int)text->length;
            if (!token->is_joined)
                buf_push(text, ' ');
        }
        buf_push(text, '\n');
    }
    token->bytes = (Bytes){(int)text->length, (int)text->length};
}

void preprocess_unit(Parser *parser)
{
    Inclusions inclusions = {.parser = parser};

    own_files_find(parser);
    FOR_EACH (file, &parser->files) {
        file->is_included = file->is_walked = file->is_new = false;
        file->includer = NULL;
    }
    FOR_EACH (macro, &parser->macros)
        (*macro)->name->word->macro = NULL;
    clang.getInclusions(parser->unit, note_inclusion, &inclusions);
    FOR_EACH (file, &inclusions.order)
        walk(parser, *file);
    FOR_EACH (file, &parser->files)
        if (file->is_new) {
            pair_brackets(file);
            own_file_write_expanded(file);
        }
    free(inclusions.order.items);
}
