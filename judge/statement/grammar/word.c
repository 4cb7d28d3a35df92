#include "statement/grammar/word.h"

#include "base/unicode.h"
#include "description/model.h"
#include "description/syntax/spellings.h"

enum { LONGEST_GROUP = 200, DEEPEST_BRACES = 32, LONGEST_NUMBER = 400 };

typedef struct {
    Arena *arena;
    Words words;
    bool is_in_formula, starts_formula, follows_space;
    int brackets;
    /* What each open brace is closed as: a set's stays a brace, and TeX's own is a bracket. */
    const char *closers[DEEPEST_BRACES];
    int braces;
} Splitter;

static const char *keep(Splitter *splitter, Str text)
{
    return arena_keep(splitter->arena, str_copy(text));
}

static const Word *last_word(const Splitter *splitter)
{
    static const Word nothing = {WORD_SIGN, .text = ""};

    return splitter->words.count ? &splitter->words.items[splitter->words.count - 1] : &nothing;
}

static void add(Splitter *splitter, Word word)
{
    word.written = word.written ? word.written : word.text;
    word.is_in_formula = splitter->is_in_formula;
    word.starts_formula = splitter->starts_formula;
    word.follows_space = splitter->follows_space;
    splitter->starts_formula = splitter->follows_space = false;
    if (splitter->is_in_formula)
        splitter->brackets += word_is_among(&word, "( [ {") - word_is_among(&word, ") ] }");
    ARENA_PUSH(splitter->arena, &splitter->words, word);
}

static void add_sign(Splitter *splitter, const char *sign)
{
    add(splitter, (Word){WORD_SIGN, sign, .written = strcmp(sign, "==") ? sign : "="});
}

static void add_literal(Splitter *splitter, Str escaped)
{
    AUTO(Buf) text = {0};

    for (size_t i = 0; i < escaped.length; i++) {
        i += escaped.data[i] == '\\' && i + 1 < escaped.length;
        buf_push(&text, escaped.data[i]);
    }
    add(splitter,
        (Word){WORD_LITERAL, keep(splitter, buf_view(&text)),
               .written = arena_keep(splitter->arena, text_format("`%s`", buf_text(&text)))});
}

/* With its braces; or 0. */
static size_t group_length(const char *text)
{
    int depth = 0;

    for (size_t i = 0; *text == '{' && text[i] && i < LONGEST_GROUP; i++) {
        if (text[i] == '\\' && text[i + 1])
            i++;
        else if (!(depth += (text[i] == '{') - (text[i] == '}')))
            return i + 1;
    }
    return 0;
}

/* Of a number such as 1.000.000, which can be no decimal one; or 0. */
static size_t dotted_thousands(const char *text, Buf *plain)
{
    size_t length = strspn(text, DIGITS), groups = 0;

    for (; length && text[length] == '.' && strspn(text + length + 1, DIGITS) == 3; groups++)
        length += strlen(".000");
    for (size_t i = 0; groups > 1 && i < length; i++)
        if (text[i] != '.')
            buf_push(plain, text[i]);
    return groups > 1 ? length : 0;
}

static size_t take_number(Splitter *splitter, const char *at)
{
    AUTO(Buf) plain = {0};
    const Word *last = last_word(splitter);
    /* An exponent is never followed by thousands. */
    NumberSetting setting = {splitter->is_in_formula && !word_is(last, "^"), splitter->brackets > 0,
                             word_is_comparison(last)};
    size_t length = dotted_thousands(at, &plain);

    length = length ? length : spelling_number(at, setting, &plain);
    if (!length)
        return 0;
    if (last->kind == WORD_NUMBER && *at == '0' && strspn(at, DIGITS) == 3 &&
        strlen(last->text) < LONGEST_NUMBER) {
        Word *joined = &splitter->words.items[splitter->words.count - 1];
        joined->text = joined->written =
            arena_keep(splitter->arena, text_format("%s%s", last->text, buf_text(&plain)));
        splitter->starts_formula = splitter->follows_space = false;
    } else {
        add(splitter, (Word){WORD_NUMBER, .text = keep(splitter, buf_view(&plain))});
    }
    size_t times = spelling_times(at + length);
    if (times)
        add_sign(splitter, "*");
    return length + times;
}

/* What follows an underscore. In x_iy_i it is one letter. */
static size_t read_subscript(const char *at, Buf *subscript)
{
    size_t gap = strspn(at, " "), length = group_length(at += gap);
    Str inside = {at + 1, length - 2};

    if (!length) {
        length = is_digit(*at) ? strspn(at, DIGITS) : strspn(at, LETTERS);
        length = length && at[length] == '_' && !is_digit(*at) ? 1 : length;
        /* As in x_1i. */
        length += is_digit(*at) && at[length] == 'i' && !is_word_letter(at[length + 1]);
        inside = (Str){at, length};
    }
    while (inside.length > 1 && group_length(inside.data) == inside.length)
        inside = (Str){inside.data + 1, inside.length - 2};
    for (size_t i = 0, step; i < inside.length; i += step) {
        const char *sign = NULL;
        if ((step = spelling_space(inside.data + i, true)))
            continue;
        step = strchr("{}", inside.data[i]) ? 0 : spelling_sign(inside.data + i, &sign);
        buf_append(subscript, step ? str(sign) : (Str){inside.data + i, 1});
        step = MAX(step, 1);
    }
    return length ? gap + length : 0;
}

/* A Greek letter is a name without its backslash. */
static size_t take_name(Splitter *splitter, const char *at)
{
    static const char *const greek[][2] = {
        {"alpha", "α"},   {"beta", "β"},  {"gamma", "γ"},  {"delta", "δ"}, {"Delta", "Δ"},
        {"epsilon", "ε"}, {"theta", "θ"}, {"lambda", "λ"}, {"mu", "μ"},    {"rho", "ρ"},
        {"sigma", "σ"},   {"tau", "τ"},   {"phi", "φ"},    {"omega", "ω"}};
    AUTO(Buf) subscript = {0};
    Str stem = {at + (*at == '\\'), strspn(at + (*at == '\\'), LETTERS)};
    bool is_name = *at != '\\' && stem.length;

    for (size_t i = 0; i < COUNT(greek); i++)
        is_name |= str_is(stem, greek[i][0]);
    stem.length += strspn(stem.data + stem.length, DIGITS);
    stem.length += strspn(stem.data + stem.length, "'");
    const char *end = stem.data + stem.length;
    for (size_t i = 0; i < COUNT(greek) && !is_name; i++)
        if ((is_name = text_starts_with(at, greek[i][1]))) {
            stem = str(greek[i][0]);
            end = at + strlen(greek[i][1]);
        }
    if (!is_name)
        return 0;
    const char *mark = end + strspn(end, " ");
    size_t length = *mark == '_' ? read_subscript(mark + 1, &subscript) : 0;
    const char *lowered = buf_text(&subscript);
    const char *format = !*lowered                                             ? "%.*s%s"
                         : strspn(lowered, LETTERS DIGITS) == subscript.length ? "%.*s_%s"
                                                                               : "%.*s_{%s}";
    add(splitter,
        (Word){WORD_NAME, arena_keep(splitter->arena, text_format(format, STR_ARGS(stem), lowered)),
               .stem = keep(splitter, stem), .subscript = keep(splitter, str(lowered))});
    return (size_t)((length ? mark + 1 + length : end) - at);
}

static size_t take_brace(Splitter *splitter, const char *at)
{
    if (*at == '{') {
        bool is_set = memchr(at, ',', group_length(at)) && !word_is(last_word(splitter), "^");
        if (splitter->braces < DEEPEST_BRACES)
            splitter->closers[splitter->braces++] = is_set ? "}" : ")";
        add(splitter, (Word){WORD_SIGN, is_set ? "{" : "(", .written = "{"});
    } else if (*at == '}') {
        add(splitter,
            (Word){WORD_SIGN, splitter->braces ? splitter->closers[--splitter->braces] : "}",
                   .written = "}"});
    }
    return *at == '{' || *at == '}';
}

/* {a \over b} is \frac{a}{b}. */
static size_t take_over(Splitter *splitter, const char *at)
{
    enum { LONGEST_NUMERATOR = 60 };
    Words *words = &splitter->words;
    size_t length = strlen("\\over"), opening = words->count;
    int depth = 0;

    if (!text_starts_with(at, "\\over") || strspn(at + length, LETTERS) || !splitter->braces)
        return 0;
    while (depth >= 0 && opening && words->count - opening < LONGEST_NUMERATOR) {
        opening--;
        depth += word_is(&words->items[opening], ")") - word_is(&words->items[opening], "(");
    }
    if (depth >= 0)
        return 0;
    add_sign(splitter, "\\frac");
    Word *first = &words->items[opening];
    memmove(first + 1, first, (words->count - 1 - opening) * sizeof *first);
    first->text = first->written = "\\frac";
    first[1].starts_formula = first[1].follows_space = false;
    add(splitter, (Word){WORD_SIGN, ")", .written = "}"});
    add(splitter, (Word){WORD_SIGN, "(", .written = "{"});
    return length;
}

/* A sign that has no other spelling is one character, or a TeX command. */
static size_t take_sign(Splitter *splitter, const char *at)
{
    const char *sign;
    uint32_t code;
    size_t length = spelling_sign(at, &sign);

    if (!length) {
        length = *at == '\\' && at[1] ? 1 + MAX(strspn(at + 1, LETTERS), at[1] > 0)
                                      : MAX(utf8_decode((Str){at, strnlen(at, 4)}, &code), 1);
        sign = keep(splitter, (Str){at, length});
    }
    add_sign(splitter, sign);
    return length;
}

/* A part of a formula that has no literal and no \{. */
static void split_mathematics(Splitter *splitter, Str part)
{
    AUTO(Text) text = str_copy(part);

    spelling_blank_looks(text);
    for (const char *at = text; *at;) {
        size_t length = text_starts_with(at, "\\\\") ? 2 : spelling_space(at, true);
        length = length ? length : *at == '&' || *at == '\n';
        if (length)
            splitter->follows_space = true;
        else if (!(length = take_number(splitter, at)) && !(length = take_name(splitter, at)) &&
                 !(length = take_brace(splitter, at)) && !(length = take_over(splitter, at)))
            length = take_sign(splitter, at);
        at += length;
    }
}

static void split_formula(Splitter *splitter, Str formula)
{
    static const struct {
        const char *command, *sign; /* With no sign, a literal follows in braces. */
    } marks[] = {{"\\{", "{"},       {"\\lbrace", "{"},  {"\\}", "}"}, {"\\rbrace", "}"},
                 {"\\texttt", NULL}, {"\\mathtt", NULL}, {"\\t", NULL}};
    AUTO(Text) text = str_copy(formula);
    const char *start = text;

    splitter->is_in_formula = splitter->starts_formula = true;
    splitter->brackets = splitter->braces = 0;
    for (const char *at = text; (at = strchr(at, '\\'));) {
        size_t i = 0;
        while (i < COUNT(marks) &&
               !(text_starts_with(at, marks[i].command) &&
                 (marks[i].sign || group_length(at + strlen(marks[i].command)))))
            i++;
        if (i == COUNT(marks)) {
            at += at[1] ? 2 : 1;
            continue;
        }
        split_mathematics(splitter, (Str){start, (size_t)(at - start)});
        at += strlen(marks[i].command);
        size_t group = marks[i].sign ? 0 : group_length(at);
        if (marks[i].sign)
            add_sign(splitter, marks[i].sign);
        else
            add_literal(splitter, (Str){at + 1, group - 2});
        start = at += group;
    }
    split_mathematics(splitter, str(start));
    splitter->is_in_formula = splitter->starts_formula = false;
    splitter->brackets = 0;
}

static size_t take_english(Splitter *splitter, const char *at)
{
    size_t length = strspn(at, LETTERS);

    for (size_t mark; length && (mark = at[length] == '\''                   ? 1
                                        : text_starts_with(at + length, "’") ? strlen("’")
                                                                             : 0);) {
        size_t more = strspn(at + length + mark, LETTERS);
        if (!more)
            break;
        length += mark + more;
    }
    if (length) {
        bool is_joined = !splitter->follows_space && splitter->words.count && at[-1] == '-' &&
                         !word_is_among(last_word(splitter), "- --");
        const char *written = keep(splitter, (Str){at - is_joined, length + is_joined});
        char *text = arena_keep(splitter->arena, text_replace(written + is_joined, "’", "'"));
        text_to_lower_case(text);
        add(splitter, (Word){WORD_ENGLISH, text, .written = written});
    }
    return length;
}

/* A hyphen between two words is left out, and one before a digit is a minus. */
static size_t take_dash(Splitter *splitter, const char *at)
{
    bool is_wide = text_starts_with(at, "—") || text_starts_with(at, "–");
    size_t length = is_wide ? strlen("—") : strspn(at, "-");
    bool is_joined = splitter->words.count && !splitter->follows_space;

    if (length == 1 && is_joined && strspn(at + 1, LETTERS))
        return 1;
    if (length == 1 && (is_digit(at[1]) || is_joined))
        add_sign(splitter, "-");
    else if (length)
        add(splitter, (Word){WORD_SIGN, "--", .written = keep(splitter, (Str){at, length})});
    return length;
}

/* Of the formula or the literal that starts here, with both its marks. */
static size_t take_marked(Splitter *splitter, const char *at)
{
    size_t length = 1;

    if (*at != '$' && *at != '`')
        return 0;
    while (at[length] && at[length] != *at)
        length += at[length] == '\\' && at[length + 1] ? 2 : 1;
    if (*at == '$')
        split_formula(splitter, (Str){at + 1, length - 1});
    else
        add_literal(splitter, (Str){at + 1, length - 1});
    return length + (at[length] != '\0');
}

Words words_read(Str text, Arena *arena)
{
    AUTO(Text) copy = str_copy(text);
    Splitter splitter = {.arena = arena};

    for (const char *at = copy; *at;) {
        size_t length = *at == '$' || *at == '\\' ? 0 : spelling_space(at, false) + (*at == '\n');
        if (length) {
            splitter.follows_space = true;
        } else if (*at == '\\' && at[1] > 0) {
            add_sign(&splitter, keep(&splitter, (Str){at + 1, 1}));
            length = 2;
        } else if (!(length = take_marked(&splitter, at)) &&
                   !(length = take_english(&splitter, at)) &&
                   !(length = take_number(&splitter, at)) && !(length = take_dash(&splitter, at))) {
            length = take_sign(&splitter, at);
        }
        at += length;
    }
    return splitter.words;
}

Words words_of_formula(Str formula, Arena *arena)
{
    Splitter splitter = {.arena = arena};

    split_formula(&splitter, formula);
    return splitter.words;
}

bool word_is(const Word *word, const char *text)
{
    return word->kind != WORD_LITERAL && !strcmp(word->text, text);
}

bool word_is_among(const Word *word, const char *texts)
{
    Str rest = str(texts), text;

    while (word->kind != WORD_LITERAL && str_token(&rest, &text))
        if (str_is(text, word->text))
            return true;
    return false;
}

bool word_is_comparison(const Word *word)
{
    return word->kind == WORD_SIGN && word_is_among(word, "< <= > >= == !=");
}

static bool is_spaced_sign(const Word *word)
{
    return word_is_comparison(word) || word_is_among(word, "* in and or");
}

/* A minus that takes nothing away. */
static bool is_sign_of_number(const Word *words, size_t at)
{
    return word_is(&words[at], "-") && words[at].is_in_formula &&
           (words[at].starts_formula || !at || word_is_comparison(&words[at - 1]));
}

const char *words_quote(const Word *words, size_t count, Arena *arena)
{
    Buf text = {0};

    for (size_t i = 0; i < count; i++) {
        const Word *word = &words[i];
        bool is_spaced = i && (word->is_in_formula && !word->starts_formula
                                   ? word->follows_space || is_spaced_sign(word) ||
                                         is_spaced_sign(word - 1) || word_is(word - 1, ",")
                                   : word->follows_space);
        if (is_spaced && !word_is(word - 1, "(") && !word_is_among(word, ") ,") &&
            !is_sign_of_number(words, i - 1))
            buf_push(&text, ' ');
        /* The brackets of 10^(5) are TeX's. */
        if (i && i + 2 < count && word_is(word - 1, "^") && word_is(word, "(") &&
            word_is(word + 2, ")")) {
            word++;
            i += 2;
        }
        buf_append(&text, str(word->written));
    }
    return arena_keep(arena, buf_take(&text));
}

const char *words_formula(const Word *words, size_t count, Arena *arena)
{
    Buf text = {0};
    bool is_in_bars = false, is_tight = true;

    for (size_t i = 0; i < count; i++) {
        const Word *word = &words[i];
        bool starts_value = !i || (word[-1].kind == WORD_SIGN && !word_is_among(word - 1, ") ] |"));
        bool is_call = i && word[-1].kind == WORD_NAME && word_is_among(word, "( [");
        if (!is_tight && !is_call && !word_is_among(word, ") ] } , ^") &&
            !(is_in_bars && word_is(word, "|")))
            buf_push(&text, ' ');
        if (i && i + 2 < count && word_is(word - 1, "^") && word_is(word, "(") &&
            word_is(word + 2, ")")) {
            word++;
            i += 2;
        }
        buf_printf(&text, word->kind == WORD_LITERAL ? "\"%s\"" : "%s", word->text);
        is_in_bars ^= word_is(word, "|");
        is_tight = word_is_among(word, "( [ { ^") || (is_in_bars && word_is(word, "|")) ||
                   (starts_value && word_is(word, "-"));
    }
    return arena_keep(arena, buf_take(&text));
}
