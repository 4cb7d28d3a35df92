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
