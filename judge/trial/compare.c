#include "trial/compare.h"

#include "base/unicode.h"
#include "config/values.h"

#include <float.h>
#include <math.h>

enum { PIECE = 1024, SHOWN = 40 };

/* A token, or the next part of a very long one. */
typedef struct {
    BlobReader reader;
    size_t line;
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
        pieces->line += letter == '\n';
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

static Str piece_text(const Pieces *pieces)
{
    return (Str){pieces->data, pieces->length};
}

static bool as_number(const Pieces *pieces, double *value)
{
    return !pieces->continued && !pieces->continues && parse_decimal(piece_text(pieces), value);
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

static bool pieces_match(const Comparison *how, const Pieces *answer, const Pieces *output)
{
    double wanted, got;

    if (how->floats && as_number(answer, &wanted)) {
        double allowed = MAX(how->absolute, how->relative * fabs(wanted));
        /* An error of exactly the tolerance passes, however the decimals round in binary. */
        allowed += allowed > 0 ? DBL_EPSILON * (fabs(wanted) + 2 * allowed) : 0;
        return as_number(output, &got) && fabs(got - wanted) <= allowed;
    }
    return answer->length == output->length && answer->continues == output->continues &&
           shared_length(how, answer, output) == answer->length;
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
    size_t token = 0;

    do {
        if (how->same_spaces)
            answer->gap = output->gap = hash_start();
        next_piece(how, answer);
        next_piece(how, output);
        token += !answer->continued;
        if (how->same_spaces && !same_gap(answer, output)) {
            buf_printf(reason, "line %zu: the white space %s differs", output->line,
                       output->length ? "before a token" : "at the end");
            return false;
        }
    } while (answer->length && pieces_match(how, answer, output));
    if (!answer->length && !output->length)
        return true;
    size_t shared = shared_length(how, answer, output);
    size_t from = shared > SHOWN - 8 ? shared - 8 : 0;
    if (token > 1)
        buf_printf(reason, "token %zu, line %zu: ", token,
                   (output->length ? output : answer)->line);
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
    size_t line = 1, column = 1;

    for (int byte; (byte = blob_peek(answer)) == blob_peek(output);) {
        if (byte < 0)
            return true;
        line += byte == '\n';
        column = byte == '\n' ? 1 : column + 1;
        blob_advance(answer);
        blob_advance(output);
    }
    buf_printf(reason, "line %zu, column %zu: expected ", line, column);
    show_byte(reason, blob_peek(answer));
    buf_append(reason, str(", printed "));
    show_byte(reason, blob_peek(output));
    return false;
}

bool compare_texts(const Comparison *how, const Blob *answer, const Blob *output, bool *same,
                   Buf *reason, Error *err)
{
    buf_resize(reason, 0);
    *same = blob_is_small(answer) && answer->size == output->size &&
            str_equal(blob_head(answer), blob_head(output));
    if (*same)
        return true;

    Pieces wanted = {{.blob = answer}, .line = 1}, got = {{.blob = output}, .line = 1};
    if (!how->exact && blob_peek(&wanted.reader) >= 0) /* An editor's mark is no part of it. */
        wanted.reader.rest = str_skip_bom(wanted.reader.rest);
    *same = how->exact ? compare_bytes(&wanted.reader, &got.reader, reason)
                       : compare_tokens(how, &wanted, &got, reason);
    bool read = blob_reader_check(&wanted.reader, err) && blob_reader_check(&got.reader, err);
    blob_reader_free(&wanted.reader);
    blob_reader_free(&got.reader);
    return read;
}

uint64_t tokens_signature(const Blob *text)
{
    Hash hash = hash_start();

    for (Str rest = blob_head(text), token; str_token(&rest, &token);)
        hash_field(&hash, token);
    Digest digest = hash_finish(&hash);
    return digest_number(&digest);
}
