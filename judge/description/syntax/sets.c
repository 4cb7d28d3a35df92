#include "description/syntax/sets.h"

#include "description/syntax/parse_expression.h"
#include "description/syntax/phrases.h"
#include "description/syntax/spellings.h"

enum { ASCII = 128, LONGEST_RUN = 1000 };

#define REFUSE(description, token, err, ...) \
    description_error(description, (token)->place, err, __VA_ARGS__)

typedef struct {
    bool has[ASCII];
    int items, ranges, signs, quoted; /* Signs are items that are neither letters nor digits. */
    int commas, spaces;
} LetterList;

static bool is_quote(int letter)
{
    return letter == '"' || letter == '\'' || letter == '`';
}

static bool is_printable(int letter)
{
    return letter >= ' ' && letter <= '~';
}

/* One character, which may be escaped or in quotes; or 0. */
static int take_letter(const char **at, bool *is_quoted)
{
    const char *text = *at;
    bool is_escaped = is_quote(*text) && text[1] == '\\' && text[2] && text[3] == *text;

    if ((*is_quoted = is_escaped || (is_quote(*text) && text[1] && text[2] == *text))) {
        *at += 3 + is_escaped;
        return is_printable(text[1 + is_escaped]) ? text[1 + is_escaped] : 0;
    }
    if (!is_printable(*text) || *text == ',' || *text == ' ' || *text == '\\')
        return 0;
    return *(*at)++;
}

static bool take_item(const char **at, LetterList *list)
{
    const char *closing = is_quote(**at) ? strchr(*at + 1, **at) : NULL;
    bool is_quoted;

    list->items++;
    if (closing && closing > *at + 2 && (*at)[1] != '\\' &&
        (!closing[1] || closing[1] == ',')) { /* As in "abc". */
        for (++*at; *at < closing && is_printable(**at); ++*at)
            list->has[(int)**at] = true;
        list->quoted++;
        return (*at)++ == closing;
    }
    int first = take_letter(at, &is_quoted), last = first;
    const char *next = *at + strspn(*at, " ");
    size_t dash = text_starts_with(next, "..") ? strspn(next, ".") : *next == '-';
    list->quoted += is_quoted;
    if (dash && next[dash] && (is_quoted || is_word_letter(first))) {
        *at = next + dash + strspn(next + dash, " ");
        last = take_letter(at, &is_quoted);
        list->ranges++;
    } else {
        list->signs += !is_quoted && (!is_word_letter(first) || first == '_');
    }
    for (int letter = first; letter <= last; letter++)
        list->has[letter] = true;
    return first && first <= last;
}

/* Whether all of it is characters and ranges with commas or spaces between them. */
static bool read_list(const char *at, LetterList *list)
{
    while (take_item(&at, list)) {
        size_t comma = *at == ',', gap = comma + strspn(at + comma, " ");
        if (!*at)
            return true;
        /* Only ranges such as a..z may touch. */
        if (!gap && !(list->ranges == list->items && strstr(at, "..")))
            return false;
        list->commas += (int)comma;
        list->spaces += gap > comma;
        at += gap;
    }
    return false;
}

static bool read_packed(Description *description, const InputToken *token, bool has[ASCII],
                        Error *err)
{
    if (text_matches(token->text, "^\\^[[:alnum:]]-[[:alnum:]]|^[^|\\](\\|[^|])+$"))
        return REFUSE(
            description, token, err,
            "brackets list every character that may occur, with no ^ for \"not\" and no | "
            "for \"or\"; if that sign is one of them, put it last");
    for (const char *at = token->text; *at; at++) {
        if (*at == '\\' && at[1] && strchr("dsw", at[1]))
            return REFUSE(description, token, err, "write \\%c out, as in [0-9] or [a-zA-Z0-9_]",
                          at[1]);
        int first = (unsigned char)*(at += *at == '\\' && at[1]), last = first;
        if (at[1] == '-' && at[2])
            last = (unsigned char)*(at += 2 + (at[2] == '\\' && at[3]));
        if (first < ' ' || last > '~' || first > last)
            return REFUSE(description, token, err,
                          "a string has printable ASCII characters, and a range of them runs "
                          "upwards; put a - of its own last");
        if ((first == 'A' && last == 'z') || (strchr("+*", first) && last == '/'))
            return REFUSE(description, token, err,
                          "the range %c-%c has other signs between its ends; write %s", first, last,
                          first == 'A' ? "A-Za-z" : "a - of its own last");
        while (first <= last)
            has[first++] = true;
    }
    return true;
}

static void set_letters(Description *description, const bool has[ASCII], Variable *variable)
{
    variable->members = (Numbers){0};
    variable->words = (Strings){0};
    for (int letter = 0; letter < ASCII; letter++)
        if (has[letter])
            ARENA_PUSH(description->arena, &variable->members, letter);
    variable->kind = VARIABLE_LETTER;
}

/* [a-z, A-Z] and ['.', '#'] are lists. In [a-z,.] and [a-z ] every character counts. */
static bool read_letters(Description *description, const InputToken *token, Variable *variable,
                         Error *err)
{
    LetterList list = {0};
    bool is_list = read_list(token->text, &list);

    if (is_list && !list.quoted && list.commas == 1 && list.signs &&
        (list.ranges ? list.spaces : !list.spaces))
        return REFUSE(description, token, err,
                      "is the comma one of the characters? If so, write it as \\, and if not, "
                      "leave it out, as in [a-z.#]");
    is_list &= list.quoted || list.spaces > 1 || list.commas > 1 || strstr(token->text, "..") ||
               (list.commas && (list.spaces || !list.signs));
    if (!is_list) {
        const char *comma = strstr(token->text, ", ");
        if (comma && comma > token->text && comma[-1] != '\\' && is_word_letter(comma[2]))
            return REFUSE(description, token, err,
                          "brackets hold a string's characters, as in [a-z.#]; words are a set, as "
                          "in {ADD, DEL}, and a number has bounds, as in 1 <= n <= 100");
        list = (LetterList){0};
        if (!read_packed(description, token, list.has, err))
            return false;
    }
    set_letters(description, list.has, variable);
    return true;
}

bool set_to_letters(Description *description, Variable *variable)
{
    bool has[ASCII] = {false};

    FOR_EACH (member, &variable->members) {
        const char *word = variable->words.count ? variable->words.items[*member] : NULL;
        if (word ? word[1] || !is_printable(*word) : *member < 0 || *member > 9)
            return false;
        has[word ? *word : '0' + *member] = true;
    }
    if (variable->members.count)
        set_letters(description, has, variable);
    return variable->members.count > 0;
}

bool set_as_range(Description *description, const InputToken *token, Phrase *low, Phrase *high)
{
    /* The one comma of [1,100] parts its ends. */
    AUTO(Text) text = text_replace(token->text,
                                   strchr(token->text, ';') ? ";"
                                   : strchr(token->text, ',') == strrchr(token->text, ',') &&
                                           !strstr(token->text, "..")
                                       ? ","
                                       : ", ",
                                   ", ");
    Phrase all = phrase_of(description, token->place, str(text));
    const InputToken *dots = tokens_find(all, "..."), *comma = tokens_find(all, ",");
    int first = 0, next;

    if (dots == all.end) {
        *low = (Phrase){all.at, comma};
        *high = (Phrase){comma + (comma < all.end), all.end};
    } else {
        *low = (Phrase){all.at, MIN(dots, comma)};
        *high = (Phrase){dots + 1 + token_says(dots + 1, ","), all.end};
    }
    /* In {1, 2, ..., n} the first members count up by one. */
    if (comma + 1 < dots && dots < all.end) {
        if (!token_says(dots - 1, ",") || !phrase_integer(*low, &first))
            return false;
        FOR_EACH_PART (part, ((Phrase){comma + 1, dots - 1}), ",")
            if (!phrase_integer(part, &next) || next != ++first)
                return false;
    }
    for (const InputToken *at = all.at; at < all.end; at++)
        if (at->kind == INPUT_QUOTED)
            return false;
    return (dots < all.end ? !phrase_is(*low, INPUT_NAME) || !phrase_is(*high, INPUT_NAME) ||
                                 token->kind == INPUT_LETTERS
                           : token->kind == INPUT_LETTERS) &&
           phrase_length(*low) > 0 && phrase_length(*high) > 0 &&
           tokens_find(*high, ", ...") == high->end;
}

static void add_word(Description *description, Strings *words, Str word)
{
    char *copy = arena_keep(description->arena, str_copy(word));

    if (!strings_contain(words, copy))
        ARENA_PUSH(description->arena, words, copy);
}

/* The members of 2..5, 0-9 or a-z. */
static bool add_run(Description *description, Strings *words, Str word)
{
    AUTO(Buf) text = {0};
    int64_t first, last;

    for (size_t i = 0; i < word.length; i++)
        if (word.data[i] != ' ' && !is_quote(word.data[i]))
            buf_push(&text, word.data[i]);
    if (!text.length)
        return false;
    const char *packed = buf_text(&text);
    const char *mark = strstr(packed, "..");
    mark = mark ? mark : strchr(packed + 1, '-');
    if (!mark)
        return false;
    Str from = {packed, (size_t)(mark - packed)},
        to = str(mark + (*mark == '-' ? 1 : strspn(mark, ".")));
    bool are_letters = !str_to_int(from, &first) || !str_to_int(to, &last);
    if (are_letters) {
        if (from.length != 1 || to.length != 1 || *from.data < 'A' || *to.data > 'z' ||
            (*from.data ^ *to.data) & 32 || !is_word_letter(*from.data) ||
            !is_word_letter(*to.data))
            return false;
        first = (unsigned char)*from.data;
        last = (unsigned char)*to.data;
    }
    if (first >= last || (Wide)last - first > LONGEST_RUN)
        return false;
    for (Wide at = first; at <= last; at++) {
        AUTO(Text) member =
            are_letters ? text_format("%c", (int)at) : text_format("%lld", (long long)at);
        add_word(description, words, str(member));
    }
    return true;
}

/* A member such as 10^9, as its value. */
static bool add_power(Description *description, const InputToken *token, Strings *words, Str word)
{
    Phrase tokens = phrase_of(description, token->place, word);
    const Expression *value;
    Error ignored;

    if (tokens_find(tokens, "^") == tokens.end || phrase_has_name(tokens) ||
        !parse_expression(description, tokens, NONE, &value, &ignored) || value->op != OP_NUMBER ||
        value->decimals || value->number != (int64_t)value->number)
        return false;
    AUTO(Text) member = text_format("%lld", (long long)value->number);
    add_word(description, words, str(member));
    return true;
}

static bool read_words(Description *description, const InputToken *token, Strings *words,
                       Error *err)
{
    for (const char *at = token->text, *end, *sign = ""; *at; at = end + (*end != '\0')) {
        at += strspn(at, " \t$");
        bool is_quoted = is_quote(*at) && strchr(at + 1, *at);
        end = is_quoted ? strchr(at + 1, *at) : at;
        /* As in 'a'..'z'. */
        if (is_quoted && str_trim((Str){end + 1, strcspn(end + 1, ",")}).length) {
            Str run = {at, strcspn(at, ",")};
            end = at + run.length;
            if (!add_run(description, words, run))
                return REFUSE(description, token, err,
                              "a set has numbers or single words, parted by commas");
            continue;
        }
        Str word = is_quoted ? (Str){at + 1, (size_t)(end - at - 1)}
                             : str_trim((Str){at, strcspn(at, ",")});
        end += strcspn(end, ",");
        if (!is_quoted && word.length &&
            (add_run(description, words, word) || add_power(description, token, words, word)))
            continue;
        bool has_dots = false;
        for (size_t i = 0; i < word.length && !is_quoted; i++)
            has_dots |= spelling_sign(word.data + i, &sign) && !strcmp(sign, "...");
        if (has_dots)
            return REFUSE(
                description, token, err,
                "dots stand for a range that counts up by one, as in {1..n} or {0, 5..9}; "
                "write other steps as a rule such as x %% 2 == 0");
        if (!word.length || str_contains(word, " "))
            return REFUSE(description, token, err,
                          "a set has numbers or single words, parted by commas");
        if (!is_quoted && str_is(word, "000"))
            return REFUSE(description, token, err,
                          "commas part a set's members; write 1,000 as 1000");
        add_word(description, words, word);
    }
    return true;
}

bool set_read(Description *description, const InputToken *token, Variable *variable, Error *err)
{
    bool are_numbers = true;

    if (token->kind == INPUT_LETTERS)
        return read_letters(description, token, variable, err);
    if (!read_words(description, token, &variable->words, err))
        return false;
    FOR_EACH (word, &variable->words) {
        Wide number;
        int decimals;
        are_numbers &= token_number(str(*word), &number, &decimals) && !decimals &&
                       number == (int64_t)number && (**word != '0' || !(*word)[1]);
        ARENA_PUSH(description->arena, &variable->members, (int64_t)number);
    }
    for (size_t i = 0; i < variable->members.count && !are_numbers; i++)
        variable->members.items[i] = (int64_t)i;
    SORT(&variable->members, numbers_order);
    variable->kind = are_numbers ? VARIABLE_NUMBER : VARIABLE_WORD;
    variable->words.count = are_numbers ? 0 : variable->words.count;
    return true;
}
