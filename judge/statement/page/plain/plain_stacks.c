#include "statement/page/plain/plain_stacks.h"

#include "base/unicode.h"
#include "statement/page/notation.h"
#include "statement/page/plain/plain_atoms.h"

#include <ctype.h>

enum { LONGEST_SCRIPT = 60, TALLEST_STACK = 120, LONGEST_SIGN = 24 };

#define ZERO_WIDTH "\xe2\x80\x8b"

int plain_count_relations(Str text)
{
    int count = 0;
    for (; text.length; text = str_skip(text, 1)) {
        Str sign = str_head(text, 3);
        count += text.data[0] == '<' || text.data[0] == '>' ||
                 (text.data[0] == '\xe2' && plain_is_among(sign, "≤ ≥ ≦ ≧ ⩽ ⩾ ≠"));
    }
    return count;
}

static void add_ordinary(Buf *out, uint32_t code, Str bytes)
{
    if (code >= 0x1d400 && code < 0x1d6a4) {
        uint32_t index = (code - 0x1d400) % 52; /* Each style of formula has its own alphabet. */
        buf_push(out, (char)(index < 26 ? 'A' + index : 'a' + index - 26));
    } else if (code == 0x210e) {
        buf_push(out, 'h');
    } else if (code == 0x2212) {
        buf_push(out, '-');
    } else if (code == 0x2223) {
        buf_push(out, '|');
    } else if (code == 0xa0 || (code >= 0x2000 && code <= 0x200a) || code == 0x202f ||
               code == 0x205f || code == 0x3000) {
        buf_push(out, FIXED_SPACE);
    } else if (code >= 0xfb00 && code <= 0xfb04) {
        static const char *const LIGATURES[] = {"ff", "fi", "fl", "ffi", "ffl"};
        buf_append(out, str(LIGATURES[code - 0xfb00]));
    } else if ((code >= ' ' || code == '\n' || code == '\t') && code != 0xfeff && code != 0xad &&
               !(code >= 0x2060 && code <= 0x2064)) {
        buf_append(out, bytes);
    }
}

static void normalize(Str text, Buf *out)
{
    /* KaTeX draws ≠ as a stroke and an equals sign, and so does TeX in a PDF. */
    static const char *const UNEQUAL[] = {
        "\n\xee\x80\xa0\n=", "\xee\x80\xa0\n=", "\xee\x80\xa0=", "\xcc\xb8=", "=\xcc\xb8"};
    while (text.length) {
        size_t before = text.length;
        for (size_t i = 0; i < COUNT(UNEQUAL) && text.length == before; i++)
            if (text.data[0] == UNEQUAL[i][0] && str_take_prefix(&text, UNEQUAL[i]))
                buf_append(out, str("≠"));
        /* The invisible sign after a function's name has a line too. */
        if (text.length < before || str_take_prefix(&text, "\n\xe2\x81\xa1"))
            continue;
        uint32_t code = 0;
        size_t size = utf8_decode(text, &code);
        add_ordinary(out, code, str_head(text, size));
        text = str_skip(text, MAX(size, 1));
    }
}

/* Takes a short last line and the line feed in front of it off the text. */
static bool take_last_line(Str *text, Str *line)
{
    size_t reach = MIN(text->length, LONGEST_SCRIPT);
    const char *feed = reach ? memrchr(text->data + text->length - reach, '\n', reach) : NULL;
    if (!feed)
        return false;
    *line = str_skip(*text, (size_t)(feed + 1 - text->data));
    text->length -= line->length + 1;
    return true;
}

static bool ends_with_word(Str text)
{
    return text.length > 2 && islower((unsigned char)last_letter(text)) &&
           isalpha((unsigned char)text.data[text.length - 2]) &&
           isalpha((unsigned char)text.data[text.length - 3]);
}

static bool ends_with_operand(Str text)
{
    char last = last_letter(text);
    Str sign = str_skip(text, text.length - MIN(text.length, 3));
    return is_word_letter(last) || strchr(")]}|", last) || plain_is_among(sign, "∑ ∏ ′");
}

/* A base ends with a space. Its scripts follow on a line each, the lower one first, then a
 * zero-width space if there is a lower one. The next line starts with a space, and this is called
 * there. An editor may have dropped the spaces at the ends of lines, and the zero-width one. */
static bool fold_script(Buf *out, bool keeps_spaces)
{
    Str base = buf_view(out), last, first = {0};
    if (!take_last_line(&base, &last))
        return false;
    bool is_sure = str_is(last, ZERO_WIDTH);
    bool is_low = is_sure || !last.length || str_is(last, "\t");
    if (is_low && (!take_last_line(&base, &last) || !last.length))
        return false;
    if (is_low && keeps_spaces && last_letter(base) != ' ') {
        Str higher = base;
        if (take_last_line(&higher, &first) && last_letter(higher) == ' ')
            base = higher;
        else
            first = (Str){0};
    }
    bool has_space = last_letter(base) == ' ';
    base.length -= has_space;
    if (!is_sure) {
        bool is_power = !keeps_spaces && !is_low && base.length > 2 &&
                        str_is(str_skip(base, base.length - 2), "10") &&
                        !is_space(base.data[base.length - 3]) &&
                        !is_digit(base.data[base.length - 3]) && is_digit(last_letter(last));
        if ((!has_space && !is_power) || str_contains(last, " ") || ends_with_word(last) ||
            (!first.length && !ends_with_operand(base)) || (!is_low && ends_with_word(base)))
            return false;
    }

    AUTO(Buf) tex = {0};
    if (keeps_spaces && !has_space && is_sure) {
        /* Only a root has no base. Where it starts is lost, so its sign stands at the end. */
        buf_printf(&tex, "\n%.*s√", STR_ARGS(last));
    } else if (first.length && !ends_with_operand(base)) {
        buf_printf(&tex, "\\frac{%.*s}{%.*s}", STR_ARGS(last), STR_ARGS(first));
    } else if (first.length) {
        buf_printf(&tex, "_{%.*s}^{%.*s}", STR_ARGS(first), STR_ARGS(last));
    } else {
        buf_printf(&tex, "%c{%.*s}", is_low ? '_' : '^', STR_ARGS(last));
    }
    buf_resize(out, base.length);
    buf_append(out, buf_view(&tex));
    return true;
}

bool plain_fold_scripts(Str text, Buf *out)
{
    AUTO(Buf) ordinary = {0};
    AUTO(Buf) folded = {0};
    normalize(text, &ordinary);
    text = buf_view(&ordinary);

    /* With MathJax, a line that starts with a space only goes on after a formula. */
    size_t alone = 0, inside = 0;
    for (Str rest = text, line; str_split(&rest, '\n', &line);)
        if (plain_count_relations(line) &&
            (line.length <= 3 || !has_sentence(line) || str_contains(line, "≤")))
            ++*(line.length <= 3 ? &alone : &inside);
    bool may_fold = str_contains(text, "\n" ZERO_WIDTH "\n") || inside * 4 > alone;
    bool keeps_spaces = str_contains(text, " \n"), has_folded = false;

    for (Str rest = text, line; str_split(&rest, '\n', &line);) {
        bool closes = line.length ? line.data[0] == ' ' : !keeps_spaces;
        if (may_fold && closes && fold_script(&folded, keeps_spaces)) {
            line = str_skip(line, 1);
            has_folded = true;
        } else if (line.data != text.data) {
            buf_push(&folded, '\n');
        }
        buf_append(&folded, line);
    }
    AUTO(Text) visible = text_replace(buf_text(&folded), ZERO_WIDTH, "");
    buf_append(out, str(visible));
    return has_folded;
}

static bool is_one_sign(Str line)
{
    uint32_t code;
    if (!line.length || line.length > LONGEST_SIGN)
        return false;
    if (line.data[0] == FIXED_SPACE && !str_trim(line).length)
        return true;
    if (utf8_decode(line, &code) == line.length)
        return code != ' ';
    size_t digits = 0;
    while (digits < line.length &&
           (is_digit(line.data[digits]) || (digits && strchr(".,", line.data[digits]))))
        digits++;
    return (digits == line.length && is_digit(last_letter(line))) ||
           plain_is_among(line, "min max gcd lcm log mod query case test ...");
}

bool plain_has_stacks(const CopiedLines *lines)
{
    for (size_t i = 1; i + 1 < lines->count; i++) {
        const Str *line = &lines->items[i];
        if (line->length == 3 && plain_count_relations(*line) && is_one_sign(*line) &&
            is_one_sign(line[-1]) && is_one_sign(line[1]))
            return true;
        /* A name and its subscript, and then their repeat. */
        if (line->length == 1 && line[-1].length == 1 && line[1].length > 4 &&
            line[1].data[1] == '_' && line[1].data[0] == line[-1].data[0] &&
            line[1].data[3] == line->data[0])
            return true;
        /* A name in a sentence, and then its repeat. */
        if (is_one_sign(*line) && last_letter(line[-1]) == ' ' && line[1].length > line->length &&
            has_sentence(line[-1]) && str_equal(str_head(line[1], line->length), *line) &&
            !is_word_letter(line[1].data[line->length]))
            return true;
    }
    return false;
}

/* The signs of a formula, whatever their order: scripts and fractions change that. */
typedef struct {
    size_t count;
    uint64_t sum;
} Tally;

/* Counts the first byte or passes over what is not printed, and takes it off the text. */
static void tally_next(Tally *tally, Str *text)
{
    unsigned char letter = (unsigned char)text->data[0];
    if ((letter == '\\' && str_take_prefix(text, "\\frac")) ||
        (letter == 0xe2 && str_take_prefix(text, "√")))
        return;
    if (!is_space(letter) && letter != '_' && letter != '^' && letter != '{' && letter != '}') {
        tally->count++;
        tally->sum += (uint64_t)letter * letter * letter;
    }
    *text = str_skip(*text, 1);
}

static void tally_all(Tally *tally, Str text)
{
    while (text.length)
        tally_next(tally, &text);
}

static size_t repeat_length(Str text, Tally wanted)
{
    Str start = str_head(text, 8 * wanted.count), rest = start;
    Tally found = {0};
    int open = 0;
    while (rest.length && (found.count < wanted.count || (open > 0 && rest.data[0] == '}'))) {
        open += (rest.data[0] == '{') - (rest.data[0] == '}');
        tally_next(&found, &rest);
    }
    str_take_prefix(&rest, "√");
    return found.count == wanted.count && found.sum == wanted.sum ? start.length - rest.length : 0;
}

size_t plain_repeat_length(Str text, Str flat)
{
    Tally tally = {0};
    tally_all(&tally, flat);
    return repeat_length(text, tally);
}

static size_t stack_height(const Str *lines, size_t count)
{
    size_t height = 0;
    while (height < MIN(count, TALLEST_STACK) && is_one_sign(lines[height]))
        height++;
    return height;
}

/* The repeat of a single sign is one itself, so the stack may end at any line. */
static size_t find_repeat(const Str *lines, size_t count, size_t *length)
{
    size_t tallest = stack_height(lines, count), found = 0;
    Tally tally = {0};
    for (size_t height = 1; height <= tallest && height < count; height++) {
        tally_all(&tally, lines[height - 1]);
        size_t repeat = repeat_length(lines[height], tally);
        Str after = str_skip(lines[height], repeat);
        if (repeat && lines[height].data[0] != ' ' && lines[height].data[0] != FIXED_SPACE &&
            !(after.length && strchr("_^0123456789", after.data[0]))) {
            found = height;
            *length = repeat;
        }
    }
    return found;
}

size_t plain_repeated_stack(const Str *lines, size_t count)
{
    size_t length;
    return find_repeat(lines, count, &length);
}

static void add_formula(Buf *out, Str tex)
{
    buf_printf(out, "%c%.*s%c", MARK_FORMULA, STR_ARGS(tex), MARK_FORMULA);
}

static bool is_number(Str line)
{
    return is_digit(line.data[0]);
}

/* Writes the first formula of a stack that nothing repeats, and returns its height. Two numbers in
 * a row are a power. The items of a list run together: a bound's first number starts a new one. */
static size_t flatten(const Str *lines, size_t height, Buf *flat, Buf *tex)
{
    int open = 0, relations = 0;
    size_t used = 0;
    for (; used < height; used++) {
        Str line = lines[used];
        bool after_number = used && is_number(lines[used - 1]);
        if (relations >= 2 && is_number(line) && used + 1 < height &&
            plain_count_relations(lines[used + 1]) &&
            (after_number || isupper((unsigned char)lines[used - 1].data[0])))
            break;
        open += str_is(line, "(") - str_is(line, ")");
        if (open < 0)
            break;
        relations += plain_count_relations(line);
        buf_append(flat, line);
        bool is_thousands = after_number && line.length == 3 &&
                            (line.data[0] == '0' || !plain_is_among(lines[used - 1], "2 10"));
        buf_printf(tex, after_number && is_number(line) && !is_thousands ? "^{%.*s}" : "%.*s",
                   STR_ARGS(line));
    }
    for (; used && plain_is_among(lines[used - 1], ". , : ; ("); used--) {
        buf_resize(flat, flat->length - 1);
        buf_resize(tex, tex->length - 1);
    }
    return used;
}

void plain_join_stacks(const Str *lines, size_t count, Buf *out)
{
    for (size_t i = 0; i < count;) {
        size_t length = 0, height = find_repeat(lines + i, count - i, &length);
        if (height) {
            Str line = lines[i + height];
            add_formula(out, str_head(line, length));
            buf_printf(out, "%.*s\n", STR_ARGS(str_skip(line, length)));
            i += height + 1;
            continue;
        }
        AUTO(Buf) flat = {0};
        AUTO(Buf) tex = {0};
        if (!plain_is_among(lines[i], ". : ..."))
            height = flatten(lines + i, stack_height(lines + i, count - i), &flat, &tex);
        if (!height) {
            buf_printf(out, "%.*s\n", STR_ARGS(lines[i]));
            i++;
            continue;
        }
        /* MathJax may have printed it flat at the end of the line before. */
        Str before = str_head(buf_view(out), out->length - (out->length > 0));
        size_t start = before.length - MIN(before.length, flat.length);
        if (str_equal(str_skip(before, start), buf_view(&flat)) &&
            !is_word_letter(last_letter(str_head(before, start))))
            buf_resize(out, start);
        add_formula(out, buf_view(&tex));
        buf_push(out, '\n');
        i += height;
    }
}
