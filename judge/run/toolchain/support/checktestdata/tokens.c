#include "run/toolchain/support/checktestdata/tokens.h"

#include "run/toolchain/support/checktestdata/ending.h"

#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define SMALL_LETTERS "abcdefghijklmnopqrstuvwxyz"

static void skip_blanks(Tokens *tokens)
{
    while (is_space(*tokens->rest) || *tokens->rest == '#') {
        tokens->line += *tokens->rest == '\n';
        tokens->rest += *tokens->rest == '#' ? strcspn(tokens->rest, "\r\n") : 1;
    }
}

static const char *read_number(Tokens *tokens)
{
    const char *start = tokens->rest, *whole_end = start + strspn(start, DIGITS), *end = whole_end;

    if (*end == '.')
        end += 1 + strspn(end + 1, DIGITS);
    if (*end == 'e' || *end == 'E') {
        const char *digits = end + 1 + (end[1] == '+' || end[1] == '-');
        end = is_digit(*digits) ? digits + strspn(digits, DIGITS) : end;
    }
    if (!value_of_number((Str){start, (size_t)(end - start)},
                         end == whole_end ? VALUE_INTEGER : VALUE_FLOAT, &tokens->constant))
        script_is_faulty("an exponent may be at most %d", LARGEST_EXPONENT);
    return end;
}

/* `at` is behind the backslash, which stands for itself where no escape follows. */
static const char *read_escape(const char *at, Buf *text)
{
    static const char letters[] = "ntrbf\"\\", meanings[] = "\n\t\r\b\f\"\\";
    const char *letter = *at ? strchr(letters, *at) : NULL;
    size_t octal_digits = MIN(strspn(at, "01234567"), 3);
    int code = 0;

    if (*at == '\n')
        return at + 1;
    if (letter) {
        buf_push(text, meanings[letter - letters]);
        return at + 1;
    }
    for (size_t i = 0; i < octal_digits; i++)
        code = code * 8 + (at[i] - '0');
    buf_push(text, (char)(octal_digits ? code : '\\'));
    return at + octal_digits;
}

static const char *read_string(Tokens *tokens)
{
    const char *at = tokens->rest + 1;
    Buf text = {0};

    while (*at != '"') {
        if (!*at)
            script_is_faulty("a string is not closed");
        tokens->line += at[0] == '\n' || (at[0] == '\\' && at[1] == '\n');
        if (*at == '\\')
            at = read_escape(at + 1, &text);
        else
            buf_push(&text, *at++);
    }
    tokens->constant = (Value){VALUE_STRING, .text = buf_view(&text)};
    return at + 1;
}

/* Scripts may write one keyword straight after another, as in NEWLINEEND. */
static size_t keyword_length(const char *text)
{
    static const char *const KEYWORDS[] = {"ASSERT", "ELSE",       "END",     "EOF",     "FIXED",
                                           "FLOATP", "FLOAT",      "IF",      "INARRAY", "INT",
                                           "ISEOF",  "MATCH",      "NEWLINE", "REGEX",   "REPI",
                                           "REP",    "SCIENTIFIC", "SET",     "SPACE",   "STRING",
                                           "STRLEN", "UNIQUE",     "UNSET",   "WHILEI",  "WHILE"};

    for (size_t i = 0; i < COUNT(KEYWORDS); i++)
        if (text_starts_with(text, KEYWORDS[i]))
            return strlen(KEYWORDS[i]);
    return strspn(text, CAPITALS);
}

static size_t sign_length(const char *text)
{
    static const char *const PAIRS[] = {"<=", ">=", "==", "!=", "&&", "||"};

    for (size_t i = 0; i < COUNT(PAIRS); i++)
        if (text_starts_with(text, PAIRS[i]))
            return 2;
    return 1;
}

void tokens_advance(Tokens *tokens)
{
    skip_blanks(tokens);
    script_line = tokens->line;
    const char *start = tokens->rest, *end = start;
    if (!*start) {
        tokens->kind = TOKEN_END;
    } else if (is_digit(*start) || *start == '"') {
        tokens->kind = TOKEN_CONSTANT;
        end = *start == '"' ? read_string(tokens) : read_number(tokens);
    } else if (strchr(CAPITALS, *start)) {
        tokens->kind = TOKEN_KEYWORD;
        end += keyword_length(start);
    } else if (strchr(SMALL_LETTERS, *start)) {
        tokens->kind = TOKEN_NAME;
        end += strspn(start, SMALL_LETTERS DIGITS);
    } else {
        tokens->kind = TOKEN_SIGN;
        end += sign_length(start);
    }
    tokens->spelling = (Str){start, (size_t)(end - start)};
    tokens->rest = end;
}

Tokens tokens_open(const char *text)
{
    Tokens tokens = {text, .line = 1};

    tokens_advance(&tokens);
    return tokens;
}

bool tokens_take(Tokens *tokens, const char *spelling)
{
    if (!str_is(tokens->spelling, spelling))
        return false;
    tokens_advance(tokens);
    return true;
}

void tokens_require(Tokens *tokens, const char *spelling)
{
    if (!tokens_take(tokens, spelling))
        tokens_lack(tokens, spelling);
}

void tokens_lack(const Tokens *tokens, const char *wanted)
{
    if (tokens->kind == TOKEN_END)
        script_is_faulty("expected %s, but the script ends", wanted);
    script_is_faulty("expected %s, not %.*s", wanted, STR_ARGS(tokens->spelling));
}
