#include "statement/claims/strings/letter_sets.h"

#include "description/model.h"
#include "statement/layout/fit.h"

#include <ctype.h>

static int take_letter(Str *text)
{
    bool is_code = text->length >= 3 && *text->data == '%' && isxdigit((uint8_t)text->data[1]) &&
                   isxdigit((uint8_t)text->data[2]);
    int letter =
        is_code ? (int)strtol((char[]){text->data[1], text->data[2], '\0'}, NULL, 16) : *text->data;
    size_t length = is_code ? 3 : 1;

    *text = (Str){text->data + length, text->length - length};
    return letter;
}

LetterSet letter_set_read(Str text, Str *first)
{
    static const char mark[] = "first:";
    LetterSet set = {0};
    int64_t most = INT64_MAX;
    Str item;

    while (str_token(&text, &item)) {
        if (item.length > strlen(mark) && text_starts_with(item.data, mark)) {
            Str count = {item.data + strlen(mark), item.length - strlen(mark)};
            int64_t constant;
            if (str_to_int(count, &constant))
                most = constant;
            else if (first)
                *first = count;
            continue;
        }
        int low = take_letter(&item), high = low;
        if (item.length > 1)
            high = take_letter(&(Str){item.data + 1, item.length - 1});
        for (int letter = MAX(low, ' '); letter <= MIN(high, '~') && letter - low < most; letter++)
            set.has[letter] = true;
        most = INT64_MAX;
    }
    return set;
}

void letter_write(char letter, Buf *out)
{
    buf_printf(out, isalnum((uint8_t)letter) ? "%c" : "%%%02X", (uint8_t)letter);
}

void letter_set_spell(const LetterSet *set, Buf *out)
{
    for (int letter = ' '; letter <= '~'; letter++)
        if (set->has[letter])
            letter_write((char)letter, out);
}

static void write_quoted(int letter, Buf *out)
{
    buf_printf(out, letter == '"' || letter == '\\' ? "\\%c" : "%c", letter);
}

void letters_decode(Str text, Buf *out)
{
    while (text.length) {
        bool is_plain = *text.data != '%';
        int letter = take_letter(&text);
        if (is_plain)
            buf_push(out, (char)letter);
        else
            write_quoted(letter, out);
    }
}

size_t letter_set_size(const LetterSet *set)
{
    size_t size = 0;

    for (size_t i = 0; i < COUNT(set->has); i++)
        size += set->has[i];
    return size;
}

void letter_set_add(LetterSet *set, const LetterSet *more)
{
    for (size_t i = 0; i < COUNT(set->has); i++)
        set->has[i] |= more->has[i];
}

void letter_set_keep(LetterSet *set, const LetterSet *allowed)
{
    for (size_t i = 0; i < COUNT(set->has); i++)
        set->has[i] &= allowed->has[i];
}

bool letter_set_covers(const LetterSet *set, const LetterSet *part)
{
    for (size_t i = 0; i < COUNT(set->has); i++)
        if (part->has[i] && !set->has[i])
            return false;
    return true;
}

LetterSet letter_set_seen(const Field *field)
{
    LetterSet set = {0};

    FOR_EACH (value, &field->seen)
        for (const char *at = *value; *at; at++)
            set.has[(uint8_t)*at % COUNT(set.has)] = true;
    return set;
}

const char *letter_set_rule(const LetterSet *set, const char *name, Arena *arena)
{
    AUTO(Buf) letters = {0};

    for (int letter = ' '; letter <= '~'; letter++)
        if (set->has[letter])
            buf_push(&letters, (char)letter);
    return letters_rule(name, buf_text(&letters), arena);
}

static void write_comparison(const char *place, const char *sign, int letter, Buf *out)
{
    buf_printf(out, "%s %s \"", place, sign);
    write_quoted(letter, out);
    buf_push(out, '"');
}

void letter_set_write_test(const LetterSet *set, const char *place, Buf *out)
{
    const char *joint = "";

    for (int low = ' '; low <= '~'; low++) {
        int high = low;
        if (!set->has[low])
            continue;
        while (set->has[high + 1])
            high++;
        buf_append(out, str(joint));
        write_comparison(place, high > low ? ">=" : "==", low, out);
        if (high > low) {
            buf_append(out, str(" and "));
            write_comparison(place, "<=", high, out);
        }
        joint = " or ";
        low = high;
    }
}
