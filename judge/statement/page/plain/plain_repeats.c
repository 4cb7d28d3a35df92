#include "statement/page/plain/plain_repeats.h"

#include "statement/page/notation.h"
#include "statement/page/plain/plain_stacks.h"

#include <ctype.h>

/* Each length of each word is tried, so the steps of one text are counted too. */
enum { LONGEST_FLAT = 240, LONGEST_UNPRINTED = 40, STEPS_PER_BYTE = 40 };

typedef struct {
    Str best;
    size_t length; /* Of all its forms. */
} Repeat;

static bool is_alphanumeric(char letter)
{
    return isalnum((unsigned char)letter);
}

static bool ends_word(Str text, size_t at)
{
    return at >= text.length || !is_alphanumeric(text.data[at]) ||
           !is_alphanumeric(text.data[at - 1]);
}

static size_t count_letters(Str text)
{
    size_t count = 0;
    while (count < text.length && isalpha((unsigned char)text.data[count]))
        count++;
    return count;
}

/* Takes a command off the TeX, and its name off the flat form if it prints that, as \max does. The
 * last command runs into the repeat, as in "a\dotsa…". */
static void take_command(Str *tex, Str *flat)
{
    static const char *const WITH_HIDDEN_ARGUMENT[] = {"\\hspace{", "\\vspace{", "\\color{",
                                                       "\\begin{", "\\end{"};
    for (size_t i = 0; i < COUNT(WITH_HIDDEN_ARGUMENT); i++) {
        if (str_take_prefix(tex, WITH_HIDDEN_ARGUMENT[i])) {
            Str hidden, near = str_head(*tex, LONGEST_UNPRINTED);
            if (str_split(&near, '}', &hidden))
                *tex = str_skip(*tex, hidden.length + 1);
            return;
        }
    }
    *tex = str_skip(*tex, 1);
    Str name = str_head(*tex, count_letters(str_head(*tex, LONGEST_UNPRINTED)));
    *tex = str_skip(*tex, MAX(name.length, 1));
    if (str_is(name, "bmod") || str_is(name, "pmod"))
        name = str("mod");
    while (flat->length && !is_alphanumeric(flat->data[0]))
        *flat = str_skip(*flat, 1);
    if (name.length && str_equal(str_head(*flat, name.length), name))
        *flat = str_skip(*flat, name.length);
}

/* With no command and no prime, TeX prints its signs as they are. */
static bool may_print(Str tex, Str flat)
{
    if (str_contains(tex, "\\") || str_contains(tex, "'") || str_contains(tex, "*"))
        return true;
    size_t length = plain_repeat_length(tex, flat);
    return length && !str_trim(str_skip(tex, length)).length;
}

/* The TeX has the letters and digits of the flat form in their order, and ends at its repeat. */
static bool match_tex(Str text, size_t length, Repeat *repeat, int64_t *steps)
{
    Str whole = str_head(text, length), flat = whole, tex = str_skip(text, length);
    const char *start = tex.data;
    for (size_t unprinted = 0; tex.length && unprinted < LONGEST_UNPRINTED; --*steps) {
        while (flat.length && !is_alphanumeric(flat.data[0]))
            flat = str_skip(flat, 1);
        if (!flat.length && tex.data > start && !is_space(tex.data[0]) &&
            (tex.data[0] != '}' || whole.data[0] == '}') &&
            (tex.data[0] != '{' || whole.data[0] == '{')) {
            size_t again = plain_repeat_length(tex, whole);
            *steps -= (int64_t)length;
            Str source = {start, (size_t)(tex.data - start)};
            if (again && (tex.data[0] == whole.data[0] || str_contains(str_head(tex, 5), "frac")) &&
                ends_word(tex, again) && may_print(source, whole)) {
                *repeat = (Repeat){source, (size_t)(tex.data - text.data) + again};
                return true;
            }
        }
        unprinted++;
        if (tex.data[0] == '\\') {
            take_command(&tex, &flat);
        } else if (!is_alphanumeric(tex.data[0])) {
            tex = str_skip(tex, 1);
        } else if (flat.length && flat.data[0] == tex.data[0]) {
            flat = str_skip(flat, 1);
            tex = str_skip(tex, 1);
            unprinted = 0;
        } else {
            return false;
        }
    }
    return false;
}

static bool match_flat(Str text, size_t length, Repeat *repeat)
{
    Str flat = str_head(text, length);
    if (!str_equal(flat, str_head(str_skip(text, length), length)) || !ends_word(text, 2 * length))
        return false;
    if (length == 1 ? !is_alphanumeric(flat.data[0]) : count_letters(flat) == length && length > 3)
        return false;
    *repeat = (Repeat){flat, 2 * length};
    return true;
}

/* The longest one that starts the text. A flat form has no plain spaces. */
static bool find_repeat(Str text, Repeats repeats, Repeat *repeat, int64_t *steps)
{
    size_t length = 0;
    while (length < MIN(text.length, LONGEST_FLAT) && text.data[length] != ' ' &&
           text.data[length] != '\\')
        length++;
    for (; length > 0 && --*steps > 0; length--)
        if (repeats == REPEATS_FLAT ? match_flat(text, length, repeat)
                                    : match_tex(text, length, repeat, steps))
            return true;
    return false;
}

static bool is_surely_formula(Str text)
{
    bool has_name = false;
    for (size_t i = 0; i < text.length; i++)
        has_name |= isalpha((unsigned char)text.data[i]) != 0;
    return has_name && text.length > 2 &&
           (plain_count_relations(text) || str_contains(text, "\\") || str_contains(text, "_"));
}

/* Returns how many of the formulas could not be a word or a number that looks repeated. */
static size_t undo(Str text, Repeats repeats, Buf *out)
{
    size_t sure = 0;
    int64_t steps = STEPS_PER_BYTE * (int64_t)text.length + 100000;
    for (Str line; str_split(&text, '\n', &line); buf_push(out, '\n')) {
        for (char before = ' '; line.length;) {
            Repeat repeat = {.length = 1};
            bool may_start =
                (is_space(before) || strchr("([-/,:", before)) && !is_space(*line.data);
            if (may_start && find_repeat(line, repeats, &repeat, &steps)) {
                buf_printf(out, "%c%.*s%c", MARK_FORMULA, STR_ARGS(repeat.best), MARK_FORMULA);
                sure += is_surely_formula(repeat.best);
                before = ' ';
            } else {
                before = line.data[0];
                buf_push(out, before);
            }
            line = str_skip(line, repeat.length);
        }
    }
    return sure;
}

Repeats plain_find_repeats(Str text)
{
    AUTO(Buf) unused = {0};
    if (undo(text, REPEATS_WITH_TEX, &unused))
        return REPEATS_WITH_TEX;
    return undo(text, REPEATS_FLAT, &unused) ? REPEATS_FLAT : REPEATS_NONE;
}

void plain_undo_repeats(Str text, Repeats repeats, Buf *out)
{
    if (repeats == REPEATS_NONE)
        buf_append(out, text);
    else
        undo(text, repeats, out);
}
