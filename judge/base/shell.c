#include "base/shell.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/unicode.h"

char *shell_quote(const char *word)
{
    bool plain = *word != '\0';
    AUTO(Buf) escaped = {0};
    AUTO(Text) quoted = text_replace(word, "'", "'\\''");

    for (const char *at = word; *at; at++)
        plain &= is_word_letter(*at) || strchr("+,-./:=@%", *at);
    if (plain)
        return text_copy(word);
    utf8_escape(&escaped, str(word), false);
    if (str_is(buf_view(&escaped), word))
        return text_format("'%s'", quoted);
    /* What cannot be shown must be spelled in a way that the shell reads back. */
    buf_set(&escaped, str("$'"));
    for (const char *at = word; *at; at++)
        buf_printf(&escaped, is_word_letter(*at) || strchr("-./ ", *at) ? "%c" : "\\x%02x",
                   (unsigned char)*at);
    return text_format("%s'", buf_text(&escaped));
}

char *shell_quote_path(const char *path)
{
    AUTO(Text) operand = text_format("%s%s", path[0] == '-' ? "./" : "", path);
    return shell_quote(operand);
}

/* wordexp would expand them, which is for a shell to do. */
bool shell_split(Str text, Strings *words, Error *err)
{
    enum { MOST_BYTES = 30000 };
    AUTO(Buf) word = {0};
    bool in_word = false;
    char quote = 0;

    if (text.length > MOST_BYTES)
        return error_usage(err, "the arguments may have only %d bytes", MOST_BYTES);
    for (size_t i = 0; i < text.length; i++) {
        char letter = text.data[i], next = i + 1 < text.length ? text.data[i + 1] : '\n';
        if (!letter || (letter == '\n' && !quote))
            return error_usage(err, "the arguments must be text on one line");
        if (is_space(letter) && !quote) {
            if (in_word)
                PUSH(words, str_copy(buf_view(&word)));
            buf_resize(&word, 0);
        } else if (letter == '\\' && next != '\n' &&
                   (!quote || (quote == '"' && strchr("\"\\$`", next)))) {
            buf_push(&word, text.data[++i]);
        } else if (quote ? letter == quote : letter == '"' || letter == '\'') {
            quote = quote ? 0 : letter;
        } else {
            buf_push(&word, letter);
        }
        in_word = quote || !is_space(letter);
    }
    if (in_word)
        PUSH(words, str_copy(buf_view(&word)));
    return !quote || error_usage(err, "a %c is not closed", quote);
}
