#include "run/trial/compare.h"

#include "base/excerpt.h"
#include "base/unicode.h"
#include "run/trial/existence.h"
#include "run/trial/normalize.h"
#include "run/trial/tolerance.h"

enum { PIECE = 1024, SHOWN = 40 };

/* A token, or the next part of a very long one. */
typedef struct {
    BlobReader reader;
    Hash gap; /* Of the white space before it, if that matters. */
    char data[PIECE];
    size_t length;
    bool continued, continues;
} Pieces;

static void next_piece(const Comparison *how, Pieces *pieces)
{
    int letter = blob_peek(&pieces->reader);

    pieces->continued = pieces->continues;
    for (; is_space(letter); letter = blob_peek(&pieces->reader)) {
        if (how->same_spaces)
            hash_bytes(&pieces->gap, str_head(pieces->reader.rest, 1));
        blob_advance(&pieces->reader);
    }
    for (pieces->length = 0; letter >= 0 && !is_space(letter) && pieces->length < PIECE;
         letter = blob_peek(&pieces->reader)) {
        pieces->data[pieces->length++] = (char)letter;
        blob_advance(&pieces->reader);
    }
    pieces->continues = letter >= 0 && !is_space(letter);
}

static size_t offset_of(const BlobReader *reader)
{
    return reader->offset - reader->rest.length;
}

typedef struct {
    size_t line, column, token; /* The token is the last that starts before the place. */
} Position;

/* Counted only for a message, so that equal text costs no more than memcmp. */
static Position position_at(const Blob *blob, size_t offset, bool skips_mark)
{
    AUTO(BlobReader) reader = {.blob = blob};
    Position position = {1, 1, 0};
    bool was_space = true;

    if (blob_peek(&reader) >= 0 && skips_mark)
        reader.rest = str_skip_bom(reader.rest);
    for (; offset_of(&reader) < offset && blob_peek(&reader) >= 0; reader.rest.length = 0)
        for (size_t i = 0, end = MIN(reader.rest.length, offset - offset_of(&reader)); i < end;
             i++) {
            char letter = reader.rest.data[i];
            position.line += letter == '\n';
            position.column = letter == '\n' ? 1 : position.column + 1;
            position.token += was_space & !is_space(letter);
            was_space = is_space(letter);
        }
    return position;
}

/* Of what the two readers have fetched. */
static size_t equal_length(Str a, Str b)
{
    enum { FEW = 16, BLOCK = 2 * KIB };
    size_t at = 0, most = MIN(a.length, b.length);

    while (at < MIN(most, FEW) && a.data[at] == b.data[at])
        at++;
    for (size_t step = at == FEW ? BLOCK : 0; step; step /= step > FEW ? 8 : step + 1)
        while (at + step <= most && !memcmp(a.data + at, b.data + at, step))
            at += step;
    while (at < most && a.data[at] == b.data[at])
        at++;
    return at;
}

/* Passes over equal text: up to the end of its last whole token, or into a very long one. */
static void skip_equal(Pieces *a, Pieces *b)
{
    const char *text = a->reader.rest.data;
    size_t equal = equal_length(a->reader.rest, b->reader.rest), end = equal;

    while (end && equal - end <= 2 * (size_t)PIECE && !is_space(text[end - 1]))
        end--;
    bool is_within = end && !is_space(text[end - 1]);
    while (!is_within && end && is_space(text[end - 1]))
        end--;
    if (!end)
        return;
    a->continues = b->continues = is_within;
    a->reader.rest = str_skip(a->reader.rest, is_within ? equal - SHOWN : end);
    b->reader.rest = str_skip(b->reader.rest, is_within ? equal - SHOWN : end);
}

static Str piece_text(const Pieces *pieces)
{
    return (Str){pieces->data, pieces->length};
}

/* The token that the piece is a part of. */
static Str whole_token(const Pieces *pieces)
{
    if (!pieces->continued && !pieces->continues)
        return piece_text(pieces);
    Str text = blob_view(pieces->reader.blob);
    size_t start = offset_of(&pieces->reader), end = start;

    while (start && !is_space(text.data[start - 1]))
        start--;
    while (end < text.length && !is_space(text.data[end]))
        end++;
    return str_skip(str_head(text, end), start);
}

static int folded(const Comparison *how, char letter)
{
    return how->ignore_case && letter >= 'A' && letter <= 'Z' ? letter + 32 : letter;
}

/* How many letters they start with in common. */
static size_t shared_length(const Comparison *how, const Pieces *a, const Pieces *b)
{
    size_t at = 0;

    while (at < a->length && at < b->length && folded(how, a->data[at]) == folded(how, b->data[at]))
        at++;
    return at;
}

/* If they match as numbers, both go on to the end of their tokens. */
static bool pieces_match(const Comparison *how, Pieces *answer, Pieces *output)
{
    if (answer->length == output->length && answer->continues == output->continues &&
        shared_length(how, answer, output) == answer->length)
        return true;
    if (!how->floats || !tolerance_is_met(str_skip_bom(whole_token(answer)), whole_token(output),
                                          how->absolute, how->relative))
        return false;
    while (answer->continues)
        next_piece(how, answer);
    while (output->continues)
        next_piece(how, output);
    return true;
}

static void show_piece(Buf *reason, const Pieces *pieces, size_t from, const char *absent)
{
    Str shown = str_skip(piece_text(pieces), from);

    if (!pieces->length) {
        buf_append(reason, str(absent));
        return;
    }
    buf_append(reason, str(from || pieces->continued ? "..." : ""));
    utf8_escape(reason, str_head(shown, SHOWN), false);
    buf_append(reason, str(shown.length > SHOWN || pieces->continues ? "..." : ""));
}

static bool same_gap(Pieces *a, Pieces *b)
{
    Digest first = hash_finish(&a->gap), second = hash_finish(&b->gap);
    return digest_equal(&first, &second);
}

static bool compare_tokens(const Comparison *how, Pieces *answer, Pieces *output, Buf *reason)
{
    do {
        skip_equal(answer, output);
        if (how->same_spaces)
            answer->gap = output->gap = hash_start();
        next_piece(how, answer);
        next_piece(how, output);

        if (how->same_spaces && !same_gap(answer, output)) {
            buf_printf(reason, "line %zu: the white space %s differs",
                       position_at(output->reader.blob, offset_of(&output->reader), false).line,
                       output->length ? "before a token" : "at the end");
            return false;
        }
    } while (answer->length && pieces_match(how, answer, output));
    if (!answer->length && !output->length)
        return true;
    size_t shared = shared_length(how, answer, output);
    size_t from = shared > SHOWN - 8 ? shared - 8 : 0;
    const Pieces *placed = output->length ? output : answer;
    Position position =
        position_at(placed->reader.blob, offset_of(&placed->reader), placed == answer);
    size_t token = position.token;
    if (token > 1)
        buf_printf(reason, "token %zu, line %zu: ", token, position.line);
    buf_append(reason, str("expected "));
    show_piece(reason, answer, from, token > 1 ? "no more" : "nothing");
    buf_append(reason, str(", printed "));
    show_piece(reason, output, from, token > 1 ? "no more" : "nothing");
    return false;
}

static void show_byte(Buf *reason, int byte)
{
    char letter = (char)byte;

    if (byte < 0 || byte == '\n') {
        buf_append(reason, str(byte < 0 ? "the end" : "a newline"));
        return;
    }
    buf_push(reason, '"');
    utf8_escape(reason, (Str){&letter, 1}, false);
    buf_push(reason, '"');
}

static bool compare_bytes(BlobReader *answer, BlobReader *output, Buf *reason)
{
    for (int byte; (byte = blob_peek(answer)) == blob_peek(output);) {
        size_t equal = equal_length(answer->rest, output->rest);
        if (byte < 0)
            return true;
        answer->rest = str_skip(answer->rest, equal);
        output->rest = str_skip(output->rest, equal);
    }
    Position position = position_at(answer->blob, offset_of(answer), false);
    buf_printf(reason, "line %zu, column %zu: expected ", position.line, position.column);
    show_byte(reason, blob_peek(answer));
    buf_append(reason, str(", printed "));
    show_byte(reason, blob_peek(output));
    return false;
}

/* `places` gets the offset of the difference in each text. */
static bool compare_streams(const Comparison *how, const Blob *answer, const Blob *output,
                            bool *same, Buf *reason, size_t places[2], Error *err)
{
    Pieces wanted = {.reader.blob = answer}, got = {.reader.blob = output};

    if (!how->exact && blob_peek(&wanted.reader) >= 0) /* An editor's mark is no part of it. */
        wanted.reader.rest = str_skip_bom(wanted.reader.rest);
    *same = how->exact ? compare_bytes(&wanted.reader, &got.reader, reason)
                       : compare_tokens(how, &wanted, &got, reason);
    size_t shared = shared_length(how, &wanted, &got);
    places[0] = offset_of(&wanted.reader) - wanted.length + shared;
    places[1] = offset_of(&got.reader) - got.length + shared;
    bool read = blob_reader_check(&wanted.reader, err) && blob_reader_check(&got.reader, err);
    blob_reader_free(&wanted.reader);
    blob_reader_free(&got.reader);
    return read;
}

/* Of the place, or of the text's end. */
static size_t offset_at(Str text, size_t line, size_t column)
{
    Str rest = text, passed;

    while (--line && str_split(&rest, '\n', &passed))
        continue;
    return text.length - rest.length + MIN(column - 1, rest.length);
}

static void show_line(Buf *reason, Str text, size_t number, size_t from)
{
    Str rest = str_skip(text, offset_at(text, number, 1)), line;

    if (!str_split(&rest, '\n', &line)) {
        buf_append(reason, str(number > 1 ? "no more lines" : "nothing"));
        return;
    }
    buf_append(reason, str(from ? "...\"" : "\""));
    utf8_escape(reason, str_head(str_skip(line, from), 2 * (size_t)SHOWN), false);
    buf_append(reason, str(line.length > from + 2 * (size_t)SHOWN ? "\"..." : "\""));
}

static bool compare_normalized(const Comparison *how, const Blob *answer, const Blob *output,
                               bool *same, Buf *reason, size_t places[2], Error *err)
{
    AUTO(Blob) wanted = {0};
    AUTO(Blob) got = {0};
    Comparison rest = *how;

    rest.prompts = false;
    /* What is right as it stands has no prompts, whatever it looks like. */
    if (how->prompts && !compare_normalized(&rest, answer, output, same, reason, places, err))
        return false;
    if (*same)
        return true;
    buf_resize(reason, 0);
    normalize_texts(how, answer, output, &wanted, &got);
    rest.same_spaces |= how->lines;
    rest.exact |= how->lines && !how->floats && !how->ignore_case;
    if (!compare_streams(&rest, &wanted, &got, same, reason, places, err))
        return false;
    if (*same)
        return true;
    Position left = position_at(&wanted, places[0], false),
             right = position_at(&got, places[1], false);
    places[0] = offset_at(blob_view(answer), left.line, left.column);
    places[1] = offset_at(blob_view(output), right.line, right.column);
    if (!how->lines)
        return true;
    size_t line = MIN(left.line, right.line), column = MIN(left.column, right.column);
    buf_resize(reason, 0);
    buf_printf(reason, "line %zu: expected ", line);
    show_line(reason, blob_view(&wanted), line, column - MIN(column, SHOWN));
    buf_append(reason, str(", printed "));
    show_line(reason, blob_view(&got), line, column - MIN(column, SHOWN));
    return true;
}

static bool compare(const Comparison *how, const Blob *answer, const Blob *output, bool *same,
                    Buf *reason, size_t places[2], Error *err)
{
    buf_resize(reason, 0);
    if (how->no_solution && disagree_on_existence(how->no_solution, how->ignore_case,
                                                  blob_view(answer), blob_view(output))) {
        buf_printf(reason, "it and the answer disagree on \"%s\"", how->no_solution);
        *same = false;
        return true;
    }
    *same = how->any || (blob_is_small(answer) && answer->size == output->size &&
                         str_equal(blob_head(answer), blob_head(output)));
    return *same || (comparison_normalizes(how) ? compare_normalized : compare_streams)(
                        how, answer, output, same, reason, places, err);
}

bool compare_texts(const Comparison *how, const Blob *answer, const Blob *output, bool *same,
                   Buf *reason, Error *err)
{
    return compare(how, answer, output, same, reason, (size_t[2]){0}, err);
}

void compare_excerpts(const Comparison *how, const Blob *answer, const Blob *output, Buf *expected,
                      Buf *printed)
{
    AUTO(Buf) reason = {0};
    size_t places[2] = {0};
    Error unreadable;
    bool same;

    if (!compare(how, answer, output, &same, &reason, places, &unreadable) || same)
        places[0] = places[1] = 0;
    excerpt_around(blob_view(answer), places[0], expected);
    excerpt_around(blob_view(output), places[1], printed);
}

uint64_t tokens_signature(const Blob *text)
{
    Hash hash = hash_start();

    for (Str rest = blob_head(text), token; str_token(&rest, &token);)
        hash_field(&hash, token);
    return hash_finish_as_number(&hash);
}
