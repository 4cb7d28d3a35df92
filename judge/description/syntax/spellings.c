#include "description/syntax/spellings.h"

/* A sign, and its spellings. The longest spelling that fits is taken. */
static const char *const SIGNS[][2] = {
    {"<=", "<= ≤ ⩽ ≦ \\le \\leq \\leqq \\leqslant &le; &lt;="},
    {">=", ">= ≥ ⩾ ≧ \\ge \\geq \\geqq \\geqslant &ge; &gt;="},
    {"<", "\\lt &lt; ＜"},
    {">", "\\gt &gt; ＞"},
    {"==", "== ="},
    {"!=", "!= <> ≠ \\ne \\neq \\not= &ne;"},
    {"<<", "<<"},
    {"->", "-> →"},
    {"=>", "=> ⇒ ⟹ \\Rightarrow \\implies"},
    {"+=", "+="},
    {"-=", "-="},
    {"-", "− –"},
    {"*", "× · ⋅ ∙ ∗ \\times \\cdot \\ast"},
    {"/", "÷ \\div"},
    {"%", "\\% \\bmod \\mod"},
    {"^", "**"},
    {"|", "∣ \\lvert \\rvert \\vert"},
    {"(", "{"},
    {")", "}"},
    {"and", "&& ∧ \\land \\wedge"},
    {"or", "|| ∨ \\lor \\vee"},
    {"in", "∈ \\in"},
    {"...", ".. ... .... … ⋯ ⋮ ··· \\dots \\ldots \\cdots \\vdots \\dotsc"},
    {"\\frac", "\\frac \\dfrac \\tfrac"},
    {"\\sum", "\\sum ∑ Σ"},
    {"⌊", "⌊ \\lfloor"},
    {"⌋", "⌋ \\rfloor"},
    {"⌈", "⌈ \\lceil"},
    {"⌉", "⌉ \\rceil"},
    {"•", "•"},
};

/* Spaces that may also stand between a number's thousands. */
#define NARROW_SPACES "\\, \\; \\: \\! \\thinspace \xC2\xA0 \xE2\x80\x89 \xE2\x80\xAF \xE2\x80\x8B"

/* The longest of the spellings, which are parted by spaces. A TeX command is a whole word. */
static size_t longest_of(const char *text, const char *spellings)
{
    size_t longest = 0;

    for (size_t length; *spellings; spellings += length + (spellings[length] == ' ')) {
        length = strcspn(spellings, " ");
        if (!strncmp(text, spellings, length) &&
            (*text != '\\' || strspn(text + length - 1, LETTERS) < 2))
            longest = MAX(longest, length);
    }
    return longest;
}

/* Of the group that the text starts with, brackets included; or 0 if it does not end in its line.
 */
static size_t group_length(const char *text)
{
    enum { LONGEST = 200 };
    int depth = 0, closing = *text == '{' ? '}' : *text == '(' ? ')' : 0;

    for (size_t i = 0; closing && text[i] && text[i] != '\n' && i < LONGEST; i++)
        if (!(depth += (text[i] == *text) - (text[i] == closing)))
            return i + 1;
    return 0;
}

/* A $ is a space that is no indent. */
static size_t blank_command(char *at, char blank)
{
    size_t length, group;

    if ((length = longest_of(
             at,
             "\\text \\textrm \\texttt \\textit \\textbf \\mathrm \\mathit "
             "\\mathbf \\boldsymbol \\mathtt \\pmb \\operatorname \\mathsf \\textsf \\rm \\it")) &&
        (group = group_length(at + length))) {
        at[length++ + group - 1] = ' ';
    } else if ((length = longest_of(at, "{\\rm {\\it {\\bf {\\tt")) && at[length] == ' ' &&
               (group = group_length(at))) {
        at[group - 1] = ' ';
        length++;
    } else if ((length = longest_of(at, "\\hspace \\color \\textcolor"))) {
        length += group_length(at + length);
    } else if ((length = longest_of(at, "\\{ \\lbrace \\} \\rbrace"))) {
        length--;
        at[length] = strchr("{l", at[1]) ? '{' : '}';
    } else if (longest_of(at, "\\min \\max \\gcd \\ell \\#")) {
        length = 1;
        blank = at[1] == '#' ? ' ' : blank;
    } else {
        length = longest_of(at, "\\left \\right \\limits \\displaystyle \\quad \\qquad \\big \\Big "
                                "\\rm \\it");
    }
    memset(at, blank, length);
    return length;
}

void spelling_blank_looks(char *text)
{
    bool is_indent = true;

    for (char *at = text; *at;) {
        size_t length = *at == '\\' || *at == '{' ? blank_command(at, is_indent ? '$' : ' ') : 0;
        if (length) {
            at += length;
            continue;
        }
        is_indent = *at == '\n' || *at == ';' || (is_indent && strchr(" \t$", *at));
        bool is_letters = *at == '[' && at > text && strchr(" n", at[-1]);
        if (*at == '"' || is_letters)
            for (at++; *at && *at != '\n' && *at != (is_letters ? ']' : '"'); at++)
                at += *at == '\\' && at[1] && at[1] != '\n';
        else if (*at == '\\' && at[1] == '\\')
            at++;
        is_indent |= *at == '\n';
        at += *at != '\0';
    }
}

size_t spelling_space(const char *text, bool is_in_rules)
{
    if (*text && strchr(is_in_rules ? " \t\r$~" : " \t\r$", *text))
        return 1;
    return text_starts_with(text, "\\ ") ? 2 : longest_of(text, NARROW_SPACES);
}

size_t spelling_sign(const char *text, const char **sign)
{
    size_t longest = 0;

    for (size_t i = 0; i < COUNT(SIGNS); i++) {
        size_t length = longest_of(text, SIGNS[i][1]);
        *sign = length > longest ? SIGNS[i][0] : *sign;
        longest = MAX(longest, length);
    }
    return longest;
}

/* In a_1a_2 the first name ends after the 1. */
static size_t word_length(const char *text)
{
    size_t length = 0, stem = strspn(text, LETTERS), digits = 0;

    if (stem && text[stem] == '_' && (digits = strspn(text + stem + 1, DIGITS)) &&
        !strncmp(text + stem + 1 + digits, text, stem + 1))
        return stem + 1 + digits;
    while (is_word_letter(text[length]))
        length++;
    return length;
}

static size_t read_lowered(const char *text, Buf *subscript)
{
    static const char *const lowered[] = {"₀0", "₁1", "₂2", "₃3", "₄4", "₅5", "₆6", "₇7", "₈8",
                                          "₉9", "₊+", "₋-", "ᵢi", "ⱼj", "ₖk", "ₘm", "ₙn"};
    enum { BYTES = 3 };
    size_t length = 0;

    for (size_t i = 0; i < COUNT(lowered);)
        if (!strncmp(text + length, lowered[i], BYTES)) {
            buf_push(subscript, lowered[i][BYTES]);
            length += BYTES;
            i = 0;
        } else {
            i++;
        }
    return length;
}

/* After an underscore: a group or a word. */
static size_t read_subscript(const char *text, Buf *subscript)
{
    size_t start = strspn(text, " "), length = group_length(text + start);
    Str inside = {text + start, length ? length : word_length(text + start)};

    length = inside.length;
    while (inside.length > 1 && group_length(inside.data) == inside.length)
        inside = (Str){inside.data + 1, inside.length - 2};
    for (size_t i = 0; i < inside.length; i++) {
        size_t space = spelling_space(inside.data + i, true);
        /* The space that ends a command stays. */
        if (space && !(memchr(inside.data, '\\', i) && is_word_letter(inside.data[i - 1])))
            i += space - 1;
        else
            buf_push(subscript, inside.data[i]);
    }
    return subscript->length ? start + length : 0;
}

size_t spelling_name(const char *text, Buf *plain)
{
    AUTO(Buf) subscript = {0};
    size_t length = word_length(text), more;

    if (!length)
        return 0;
    /* A prime, unless it opens a quote such as ','. */
    if (text[length] == '\'' && strchr(" ,_)$\\\n", text[length + 1]) &&
        (!text[length + 1] || text[length + 2] != '\''))
        length++;
    size_t gap = strspn(text + length, " ");
    bool is_open = text[length - 1] == '_' && (text[length + gap] == '{' || text[length] == '(' ||
                                               gap > 1 || text[length] == '\\');
    bool has_mark = text[length + gap] == '_' &&
                    (!gap || strchr(" {", text[length + gap + 1]) || text[length - 1] != '_');
    buf_append(plain, (Str){text, length});
    if (is_open && (more = read_subscript(text + length, &subscript)))
        buf_resize(plain, length - 1);
    else if (has_mark && (more = read_subscript(text + length + gap + 1, &subscript)))
        more += gap + 1;
    else
        more = read_lowered(text + length, &subscript);
    if (more)
        buf_printf(plain,
                   strspn(buf_text(&subscript), LETTERS DIGITS) == subscript.length ? "_%s"
                                                                                    : "_{%s}",
                   buf_text(&subscript));
    return length + more;
}

static bool is_power_of_ten(const char *text)
{
    return text_starts_with(text, "10") &&
           (text[2 + strspn(text + 2, " ")] == '^' || longest_of(text + 2, "** ² ³ ⁴ ⁵ ⁶ ⁷ ⁸ ⁹ ¹"));
}

size_t spelling_times(const char *text)
{
    size_t length = strspn(text, " ");

    if (!text[length] || !strchr(".xX", text[length]))
        return 0;
    length += 1 + strspn(text + length + 1, " ");
    return is_power_of_ten(text + length) ? length : 0;
}

/* The comma in 1,500 parts thousands, but not that in min(1,500) or in n<=100,200<=m. No number
 * starts with a needless zero, so the one in 1,000 always does. */
static bool is_thousands_comma(const char *comma, NumberSetting setting)
{
    const char *after = comma, *sign = "";

    for (; *after == ',' && strspn(after + 1, DIGITS) == 3; after += 4)
        if (after[1] == '0')
            return true;
    after += strspn(after, " ");
    spelling_sign(after, &sign);
    return !setting.is_in_call && !(setting.follows_comparison && (*after == '<' || *sign == '<'));
}

static size_t thousands_mark(const char *text, NumberSetting setting)
{
    size_t length = *text == ',' ? 1 : longest_of(text, "' ’ {,} ~ " NARROW_SPACES);

    if (!length && setting.is_in_rules && *text != '$')
        length = spelling_space(text, true);
    return length && strspn(text + length, DIGITS) == 3 &&
                   (*text != ',' || is_thousands_comma(text, setting))
               ? length
               : 0;
}

size_t spelling_number(const char *text, NumberSetting setting, Buf *plain)
{
    const char *at = text + strspn(text, DIGITS), *start;

    buf_append(plain, (Str){text, (size_t)(at - text)});
    for (size_t mark;
         at > text && (mark = *at == '_' && is_digit(at[1]) ? 1 : thousands_mark(at, setting));) {
        start = at + mark;
        at = start + strspn(start, DIGITS);
        buf_append(plain, (Str){start, (size_t)(at - start)});
        setting.is_in_call = setting.follows_comparison = false;
    }
    if (at == text)
        return 0;
    start = at;
    if (*at == '.' && is_digit(at[1]) && !spelling_times(at))
        at += 1 + strspn(at + 1, DIGITS);
    if ((*at | 32) == 'e' && is_digit(at[1 + (at[1] == '-' || at[1] == '+')]))
        at += 2 + strspn(at + 2, DIGITS);
    buf_append(plain, (Str){start, (size_t)(at - start)});
    return (size_t)(at - text);
}
