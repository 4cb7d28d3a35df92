#include "search/engine/reduce.h"

#include "description/edit/text_edits.h"

#include <inttypes.h>

typedef ARRAY(Str) Pieces;

typedef struct {
    Str text;
    int64_t skip, room;
    Strings *reduced;
} Reducer;

static void offer(Reducer *reducer, const char *start, const char *end, const char *with)
{
    const char *base = reducer->text.data;

    if (reducer->skip-- <= 0 && reducer->room-- > 0)
        PUSH(reducer->reduced,
             text_format("%.*s%s%.*s", (int)(start - base), base, with,
                         STR_ARGS(str_skip(reducer->text, (size_t)(end - base)))));
}

/* Ever shorter runs of the pieces, each with what parts it from the next or, at the end, from the
 * one before. */
static void cut_runs(Reducer *reducer, const Pieces *pieces)
{
    const Str *items = pieces->items;

    for (size_t length = pieces->count / 2; length && reducer->room > 0; length /= 2)
        for (size_t first = 0; first < pieces->count; first += length) {
            const Str *last = &items[pieces->count - 1];
            if (first + length < pieces->count)
                offer(reducer, items[first].data, items[first + length].data, "");
            else
                offer(reducer, items[first - 1].data + items[first - 1].length,
                      last->data + last->length, "");
        }
}

static void cut_pieces(Reducer *reducer, Str text, char separator)
{
    Pieces pieces = {0};

    for (Str piece; separator && str_split(&text, separator, &piece);)
        PUSH(&pieces, piece);
    for (size_t i = 0; !separator && i < text.length; i++)
        PUSH(&pieces, (Str){text.data + i, 1});
    cut_runs(reducer, &pieces);
    free(pieces.items);
}

/* What a number counts can only go together with it. These are drawn, each from its own number. */
static void cut_counted(Reducer *reducer)
{
    enum { COUNTED_CUTS = 96 };
    AUTO(Buf) cut = {0};
    KitRandom random;

    for (uint64_t i = 0; i < COUNTED_CUTS && reducer->room > 0; i++) {
        if (reducer->skip-- > 0)
            continue;
        reducer->room--;
        kit_seed(&random, i, reducer->text.length);
        PUSH(reducer->reduced, text_cut(reducer->text, &random, &cut) ? buf_take(&cut) : NULL);
    }
}

void reduce_text(Str text, bool careful, int64_t first, int64_t count, Strings *reduced)
{
    Reducer reducer = {text, first, count, reduced};
    int64_t value;

    if (!text.length || memchr(text.data, '\0', text.length))
        return;
    if (!careful) {
        cut_counted(&reducer);
        cut_pieces(&reducer, text, '\n');
    }
    for (Str rest = text, line; !careful && reducer.room > 0 && str_split(&rest, '\n', &line);)
        cut_pieces(&reducer, line, ' ');
    for (Str rest = text, token; reducer.room > 0 && str_token(&rest, &token);) {
        bool is_number = str_to_int(token, &value) && value != INT64_MIN && token.data[0] != '0';
        if (!is_number && !careful)
            cut_pieces(&reducer, token, '\0');
        if (!is_number || (careful && llabs(value) <= (int64_t)text.length))
            continue;
        for (int64_t gap = value - (!careful ? 0 : value < 0 ? -1 : 1); gap; gap /= 2) {
            AUTO(Text) lower = text_format("%" PRId64, value - gap);
            offer(&reducer, token.data, token.data + token.length, lower);
        }
    }
}
