/* The smaller readers of other people's text. */
#include "fuzz/targets.h"

#include "base/json.h"
#include "base/unicode.h"
#include "run/problem/trace.h"
#include "run/toolchain/scan.h"
#include "search/engine/reduce.h"

int fuzz_text(const uint8_t *data, size_t size)
{
    Str bytes = {(const char *)data, size};
    AUTO(Buf) escaped = {0};
    AUTO(Json) json = json_bytes(bytes);
    AUTO(Trace) trace = {0};
    AUTO(Strings) reduced = {0};
    AUTO(Text) text = str_copy(bytes);
    AUTO(Text) code = scan_code_only(bytes, size % 2 ? "#" : "//");
    AUTO(Text) public_class = NULL;
    AUTO(Text) main_class = NULL;

    HOLDS(json);
    utf8_escape(&escaped, bytes, false);
    for (size_t i = 0; i < escaped.length; i++)
        HOLDS((unsigned char)escaped.data[i] >= ' ');
    HOLDS(strlen(code) == strlen(text));
    scan_classes(bytes, &public_class, &main_class);
    HOLDS(!public_class || !strchr(public_class, '/'));
    trace_parse(&trace, bytes);
    FOR_EACH (step, &trace.steps)
        HOLDS((size_t)step->row < trace.rows.count &&
              step->column < (int)strlen(trace.rows.items[step->row]));
    reduce_text(str(text), size % 2, 0, 200, &reduced);
    FOR_EACH (candidate, &reduced)
        HOLDS(strlen(*candidate) <= strlen(text) && strcmp(*candidate, text) != 0);
    return 0;
}
