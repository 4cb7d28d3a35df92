#include "search/engine/constants.h"

#include "run/toolchain/lexer.h"

enum { MOST_CONSTANTS = 300, MOST_WORDS_KEPT = 100, LONGEST_WORD = 40 };

static void add_number(Hints *hints, int64_t value)
{
    FOR_EACH (known, &hints->constants)
        if (*known == value)
            return;
    if (hints->constants.count < MOST_CONSTANTS)
        PUSH(&hints->constants, value);
}

static void add_token(Hints *hints, const Token *token)
{
    AUTO(Text) text = str_copy(token->text);
    size_t length = token->text.length;

    if (token->kind == TOKEN_NUMBER) {
        double value = strtod(text, NULL);
        add_number(hints, strpbrk(text, ".eE") && !strpbrk(text, "xX") ? (int64_t)MIN(value, 9e18)
                                                                       : strtoll(text, NULL, 0));
    } else if (token->kind == TOKEN_LITERAL && length == 3) {
        add_number(hints, text[1]);
    } else if (*text == '"' && length > 3 && length < LONGEST_WORD && !strpbrk(text, "%\\") &&
               hints->words.count < MOST_WORDS_KEPT) {
        text[length - 1] = '\0';
        if (!strings_contain(&hints->words, text + 1))
            strings_add(&hints->words, text + 1);
    }
}

void constants_find(const Source *source, Hints *hints)
{
    FOR_EACH (file, &source->files) {
        Tokens tokens = {0};
        lex(str(buf_text(&file->text)), &tokens);
        FOR_EACH (token, &tokens)
            add_token(hints, token);
        free(tokens.items);
    }
}
