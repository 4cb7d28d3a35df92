#include "private.h"

#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { END = -1 };

static int peek(const KitReader *in)
{
    return in->position < in->length ? (unsigned char)in->text[in->position] : END;
}

static bool is_digit(int letter)
{
    return letter >= '0' && letter <= '9';
}

static const char *describe(int letter)
{
    static char text[16];

    switch (letter) {
    case END:
        return "the end of the input";
    case '\n':
        return "the end of the line";
    case '\r':
        return "a carriage return";
    case '\t':
        return "a tab";
    case ' ':
        return "a space";
    default:
        snprintf(text, sizeof text, letter > ' ' && letter < 127 ? "'%c'" : "byte 0x%02X", letter);
        return text;
    }
}

static KIT_NORETURN void reject(int line, int column, const char *format, va_list arguments)
{
    char message[400];
    int used = snprintf(message, sizeof message, "%d:%d: ", line, column);
    vsnprintf(message + used, sizeof message - (size_t)used, format, arguments);
    kit_abandon(KIT_REJECTED, message);
}

void kit_reject_at(int line, int column, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    reject(line, column, format, arguments);
}

void kit_reject(const KitReader *in, const char *format, ...)
{
    int line = 1, column = 1;
    for (size_t i = 0; i < in->position; i++) {
        line += in->text[i] == '\n';
        column = in->text[i] == '\n' ? 1 : column + 1;
    }
    va_list arguments;
    va_start(arguments, format);
    reject(line, column, format, arguments);
}

static void expect(KitReader *in, int letter, const char *name)
{
    if (peek(in) != letter)
        kit_reject(in, "expected %s, found %s", name, describe(peek(in)));
    in->position += letter != END;
}

void kit_read_space(KitReader *in)
{
    expect(in, ' ', "one space");
}

void kit_read_newline(KitReader *in)
{
    expect(in, '\n', "the end of the line");
}

void kit_read_end(KitReader *in)
{
    expect(in, END, "the end of the input");
}

bool kit_at_end(const KitReader *in)
{
    return peek(in) == END;
}

long kit_read_int(KitReader *in, long low, long high, const char *what)
{
    KitReader start = *in;
    bool negative = peek(in) == '-', overflow = false;
    long value = 0;

    in->position += negative;
    int first = peek(in);
    if (!is_digit(first))
        kit_reject(in, "expected %s, a whole number, found %s", what, describe(first));
    for (; is_digit(peek(in)); in->position++) {
        int digit = peek(in) - '0';
        overflow |= __builtin_mul_overflow(value, 10, &value);
        overflow |= __builtin_add_overflow(value, negative ? -digit : digit, &value);
    }
    size_t length = in->position - start.position;
    if (first == '0' && length > 1)
        kit_reject(&start, "%s has a needless zero or sign in front", what);
    if (overflow || value < low || value > high)
        kit_reject(&start, "%s must be from %ld to %ld, not %.*s", what, low, high,
                   length > 40 ? 40 : (int)length, start.text + start.position);
    return value;
}

double kit_read_decimal(KitReader *in, double low, double high, int decimals, const char *what)
{
    KitReader start = *in;
    int digits = 0;

    in->position += peek(in) == '-';
    int first = peek(in);
    if (!is_digit(first))
        kit_reject(in, "expected %s, a decimal number, found %s", what, describe(first));
    for (; is_digit(peek(in)); in->position++)
        digits++;
    if (first == '0' && digits > 1)
        kit_reject(&start, "%s has a needless zero in front", what);
    if (peek(in) == '.') {
        for (digits = 0, in->position++; is_digit(peek(in)); in->position++)
            digits++;
        if (!digits || digits > decimals)
            kit_reject(&start, "%s must have from 1 to %d digits after its point", what, decimals);
    }
    size_t length = in->position - start.position;
    char *text = memcpy(kit_alloc(length + 1, 1), start.text + start.position, length);
    double value = strtod(text, NULL);
    if (value < low || value > high)
        kit_reject(&start, "%s must be from %g to %g, not %.40s", what, low, high, text);
    return value;
}

/* Moves over at most `most` letters of the alphabet, and returns how many. */
static int skip_letters(KitReader *in, const char *alphabet, int most)
{
    bool allowed[UCHAR_MAX + 1] = {false};
    int count = 0;

    for (; *alphabet; alphabet++)
        allowed[(unsigned char)*alphabet] = true;
    for (; count < most && peek(in) != END && allowed[peek(in)]; count++)
        in->position++;
    return count;
}

static bool in_alphabet(int letter, const char *alphabet)
{
    return letter > 0 && strchr(alphabet, letter);
}

const char *kit_read_word(KitReader *in, const char *alphabet, int shortest, int longest,
                          const char *what)
{
    const char *start = in->text + in->position;
    int length = skip_letters(in, alphabet, longest);
    int next = peek(in);

    if (in_alphabet(next, alphabet))
        kit_reject(in, "%s is longer than %d characters", what, longest);
    if (next != END && next != ' ' && next != '\n')
        kit_reject(in, "%s may hold only \"%s\", found %s", what, alphabet, describe(next));
    if (length < shortest)
        kit_reject(in, "%s has %d characters, and needs at least %d", what, length, shortest);
    return memcpy(kit_alloc((size_t)length + 1, 1), start, (size_t)length);
}

KitGrid kit_read_grid(KitReader *in, int rows, int columns, const char *alphabet)
{
    KitGrid grid = kit_grid(rows, columns, ' ');

    for (int row = 0; row < rows; row++) {
        if (kit_at_end(in))
            kit_reject(in, "expected %d rows, found %d", rows, row);
        const char *start = in->text + in->position;
        int length = skip_letters(in, alphabet, columns);
        int next = peek(in);
        if (in_alphabet(next, alphabet))
            kit_reject(in, "row %d is longer than %d cells", row + 1, columns);
        if (length < columns && (next == '\n' || next == END))
            kit_reject(in, "row %d has %d cells, and needs %d", row + 1, length, columns);
        if (length < columns)
            kit_reject(in, "a cell must be one of \"%s\", found %s", alphabet, describe(next));
        memcpy(&KIT_AT(grid, row, 0), start, (size_t)columns);
        kit_read_newline(in);
    }
    return grid;
}

KitGrid kit_read_bare_grid(KitReader *in, int smallest, int largest, const char *alphabet)
{
    KitReader ahead = *in;
    int columns = (int)strlen(kit_read_word(&ahead, alphabet, smallest, largest, "a row"));
    int rows = 0;

    for (size_t i = in->position; i < in->length && rows < largest; i++)
        rows += in->text[i] == '\n' || i + 1 == in->length;
    KitGrid grid = kit_read_grid(in, rows, columns, alphabet);
    if (rows < smallest)
        kit_reject(in, "expected at least %d rows, found %d", smallest, rows);
    if (!kit_at_end(in))
        kit_reject(in, "expected at most %d rows", largest);
    return grid;
}
