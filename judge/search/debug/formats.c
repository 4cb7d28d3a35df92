#include "search/debug/formats.h"

void conversions_find(Str literal, Conversions *conversions)
{
    for (size_t at = 0; at + 1 < literal.length; at++) {
        if (literal.data[at] != '%')
            continue;
        size_t end = at + 1;
        while (end < literal.length && strchr("-+#0123456789.lLhz", literal.data[end]))
            end++;
        if (end < literal.length && strchr("diufeEgGxXocs", literal.data[end]))
            PUSH(conversions, (Conversion){at, end + 1});
        at += literal.data[at + 1] == '%';
    }
}
