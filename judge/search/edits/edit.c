#include "search/edits/edit.h"

void edits_free(Edits *edits)
{
    free(edits->items);
    arena_free(&edits->arena);
    *edits = (Edits){0};
}

Bytes edit_span(const Edit *edit)
{
    return (Bytes){edit->splices[0].bytes.first, edit->splices[edit->splice_count - 1].bytes.end};
}

static bool bytes_clash(Bytes a, Bytes b)
{
    return (a.first < b.end && b.first < a.end) || (a.first == b.first && a.end == b.end);
}

bool edits_overlap(const Edit *a, const Edit *b)
{
    for (int i = 0; i < a->splice_count && a->file == b->file; i++)
        for (int j = 0; j < b->splice_count; j++)
            if (bytes_clash(a->splices[i].bytes, b->splices[j].bytes))
                return true;
    return false;
}

int splice_order(const void *a, const void *b)
{
    Bytes first = ((const Splice *)a)->bytes, second = ((const Splice *)b)->bytes;

    return first.first != second.first ? first.first - second.first : first.end - second.end;
}

int edit_place_order(const void *a, const void *b)
{
    const Edit *first = a, *second = b;
    int order = first->file - second->file;

    for (int i = 0; !order && i < MIN(first->splice_count, second->splice_count); i++) {
        order = splice_order(&first->splices[i], &second->splices[i]);
        order = order ? order : strcmp(first->splices[i].with, second->splices[i].with);
    }
    return order ? order : first->splice_count - second->splice_count;
}

/* Keeps `a+-b` from becoming `a--b`, and two words from becoming one unless they are to. */
static void append_apart(Buf *text, Str more, bool may_join_words)
{
    static const char signs[] = "+-&|<>=/*";
    char last = text->length ? text->data[text->length - 1] : ' ',
         next = more.length ? more.data[0] : ' ';
    bool is_plain_minus = next == '-' && last != '-';

    if ((!may_join_words && is_word_letter(last) && is_word_letter(next)) ||
        (last && next && strchr(signs, last) && strchr(signs, next) && !is_plain_minus))
        buf_push(text, ' ');
    buf_append(text, more);
}

/* A line that ended in a backslash, as in a macro's definition, still does. */
static void keep_line_ends(Str removed, Buf *text)
{
    for (Str line;
         memchr(removed.data, '\n', removed.length) && str_split(&removed, '\n', &line);) {
        bool has_return = line.length && line.data[line.length - 1] == '\r';
        line.length -= has_return;
        buf_printf(text, "%s%s\n", line.length && line.data[line.length - 1] == '\\' ? "\\" : "",
                   has_return ? "\r" : "");
    }
}

void splices_apply(const SyntaxTree *tree, int file, Bytes bytes, const Splice *splices,
                   size_t count, Buf *text)
{
    int at = bytes.first;
    bool may_join_words = false;

    for (const Splice *splice = splices; splice < splices + count; splice++) {
        Str removed = tree_text(tree, file, splice->bytes);
        append_apart(text, tree_text(tree, file, (Bytes){at, MAX(at, splice->bytes.first)}),
                     may_join_words);
        /* It adds to a word, as LL does to a number, or changes a part of one. */
        may_join_words = !removed.length || (is_word_letter(removed.data[0]) &&
                                             is_word_letter(removed.data[removed.length - 1]));
        append_apart(text, str(splice->with), may_join_words);
        if (tree->dialect != DIALECT_PYTHON && removed.length && !strchr(splice->with, '\n'))
            keep_line_ends(removed, text);
        at = MAX(at, splice->bytes.end);
    }
    append_apart(text, tree_text(tree, file, (Bytes){at, bytes.end}), may_join_words);
}

Source edits_apply(const SyntaxTree *tree, const Edit *edits, Combination chosen)
{
    Source changed = source_copy(tree->source);

    for (int file = 0; file < (int)changed.files.count; file++) {
        ARRAY(Splice) splices = {0};
        Buf *text = &changed.files.items[file].text;
        Bytes whole = {0, (int)text->length};
        for (int i = 0; i < chosen.count; i++) {
            const Edit *edit = &edits[chosen.edits[i]];
            for (int j = 0; j < edit->splice_count && edit->file == file; j++)
                PUSH(&splices, edit->splices[j]);
        }
        if (!splices.count)
            continue;
        SORT(&splices, splice_order);
        buf_resize(text, 0);
        splices_apply(tree, file, whole, splices.items, splices.count, text);
        free(splices.items);
    }
    return changed;
}
