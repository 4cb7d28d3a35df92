#include "harness/laid_out.h"

#include "harness/harness.h"

const char *layout_in_one_line(const Layout *layout)
{
    AUTO(Buf) text = {0};

    if (layout->root)
        layout_write(layout, &text);
    FOR_EACH (value, &layout->values)
        if ((*value)->length)
            buf_printf(&text, "len(%s) == %s\n", (*value)->name, (*value)->length);
    AUTO(Text) line = text_replace(buf_text(&text), "\n", "; ");
    return format("%.*s%s", (int)strlen(line) - (*line ? 2 : 0), line,
                  layout->doubts.count ? "?" : "");
}
