#include "report/markup.h"

#include "base/unicode.h"

void markup_write_text(FILE *out, Str text)
{
    AUTO(Buf) clean = {0};

    utf8_escape(&clean, text, true);
    for (const char *at = buf_text(&clean); *at; at++) {
        /* XML has no U+FFFE or U+FFFF either. */
        bool forbidden =
            text_starts_with(at, "\xEF\xBF\xBE") || text_starts_with(at, "\xEF\xBF\xBF");
        if (forbidden)
            at += 2;
        if (forbidden || strchr("<>&\"'\n\t", *at))
            fprintf(out, "&#%d;", forbidden ? 0xFFFD : *at);
        else
            fputc(*at, out);
    }
}
