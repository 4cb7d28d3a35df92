#include "statement/page/flow.h"

#include "statement/page/headings.h"
#include "statement/page/notation.h"

static void add_block(Flow *flow, BlockKind kind, Buf *text)
{
    if (text->length || kind == BLOCK_LINES) {
        const char *kept = arena_keep(flow->arena, str_copy(buf_view(text)));
        PUSH(flow->blocks, (Block){kind, flow->depth, kept});
    }
    buf_resize(text, 0);
}

static void end_data(Flow *flow)
{
    if (flow->data.length)
        add_block(flow, BLOCK_LINES, &flow->data);
    flow->expects_sample = false;
}

static void add_prose(Flow *flow, BlockKind kind, Str marked)
{
    AUTO(Buf) text = {0};

    notation_add_prose(&text, marked);
    if (!text.length)
        return;
    end_data(flow);
    HeadingKind heading =
        kind == BLOCK_HEADING ? heading_kind(buf_view(&text)) : label_kind(buf_view(&text));
    if (heading >= HEADING_EXAMPLES || (kind == BLOCK_HEADING && !heading))
        flow->is_in_examples = heading != HEADING_UNKNOWN;
    flow->expects_sample =
        flow->is_in_examples && (heading_is_of_input(heading) || heading_is_of_output(heading));
    flow->expects_input = heading_is_of_input(heading);
    add_block(flow, kind, &text);
}

/* Takes the text up to the next break of either kind. */
static Str take_line(Str *text, bool *is_forced)
{
    Str line = {text->data, 0};

    while (line.length < text->length && line.data[line.length] != '\n' &&
           line.data[line.length] != FORCED_BREAK)
        line.length++;
    *is_forced = line.length < text->length && line.data[line.length] == FORCED_BREAK;
    *text = str_skip(*text, line.length + 1);
    return str_trim(line);
}

static bool ends_with_one_of(Str line, const char *letters)
{
    return line.length && strchr(letters, line.data[line.length - 1]);
}

/* Such as "1 <= n <= 5", with nothing left open. */
static bool is_lone_bound(Str line)
{
    static const char *const signs[] = {"<", "≤", "≦", "\\le"};

    if (!line.length || !(is_digit(line.data[0]) || strchr("$\1-", line.data[0])) ||
        has_sentence(line) || ends_with_one_of(line, ",<=(+-*"))
        return false;
    for (size_t i = 0; i < COUNT(signs); i++)
        if (str_contains(line, signs[i]))
            return true;
    return false;
}

/* Such as "Time limit: 2 seconds". */
static bool is_field(Str line)
{
    return line.length && line.data[0] >= 'A' && line.data[0] <= 'Z' &&
           str_contains(str_head(line, 16), ": ");
}

static bool is_inside_sentence(Str line, Str next)
{
    return has_sentence(line) && !ends_with_one_of(line, ".:;!?") && next.length &&
           ((next.data[0] >= 'a' && next.data[0] <= 'z') || ends_with_one_of(line, ","));
}

/* Whether the line belongs to a sample. An input goes on to the next label, whatever it says. */
static bool is_data(const Flow *flow, Str line, bool follows_data)
{
    Str rest = line, head = {0};

    if (!flow->expects_sample || !str_split(&rest, ':', &head) ||
        label_kind(str_head(line, head.length + 1)))
        return false;
    return follows_data || (flow->expects_input && flow->data.length) || !has_sentence(line);
}

/* Whether the text goes on across the break between two lines. */
static bool continues(Str line, Str next, bool is_forced)
{
    if (is_inside_sentence(line, next))
        return true;
    if (is_forced || (!next.length && ends_with_one_of(line, ".:")) ||
        (is_lone_bound(line) && is_lone_bound(next)))
        return false;
    bool ends_with_word = line.length && line.data[line.length - 1] >= 'a';
    return !(label_kind(next) || is_field(next)) || (ends_with_word && has_sentence(line));
}

void flow_end_paragraph(Flow *flow)
{
    Str rest = buf_view(&flow->text);
    AUTO(Buf) joined = {0};
    bool is_forced = false, is_next_forced = false, follows_data = false;
    int dollars = 0;

    for (Str line = take_line(&rest, &is_forced); line.length || rest.length || joined.length;) {
        bool is_last = !rest.length;
        Str next = take_line(&rest, &is_next_forced);
        bool is_label = !joined.length && label_kind(line);

        follows_data = !is_label && !joined.length && is_data(flow, line, follows_data);
        if (follows_data) {
            notation_add_verbatim(&flow->data, line);
            buf_push(&flow->data, '\n');
        } else {
            for (size_t i = 0; i < line.length; i++)
                dollars += line.data[i] == '$';
            if (joined.length)
                buf_push(&joined, ' ');
            buf_append(&joined, line);
            bool is_open = dollars % 2 && !is_forced;
            if (is_last || is_label || !(is_open || continues(line, next, is_forced))) {
                add_prose(flow, flow->depth ? BLOCK_ITEM : BLOCK_PARAGRAPH, buf_view(&joined));
                buf_resize(&joined, 0);
                dollars = 0;
            }
        }
        line = next;
        is_forced = is_next_forced;
    }
    buf_resize(&flow->text, 0);
}

void flow_end_heading(Flow *flow)
{
    add_prose(flow, BLOCK_HEADING, buf_view(&flow->text));
    buf_resize(&flow->text, 0);
}

void flow_end_row(Flow *flow)
{
    flow->depth++;
    add_prose(flow, BLOCK_ITEM, buf_view(&flow->text));
    flow->depth--;
    buf_resize(&flow->text, 0);
}

void flow_end_lines(Flow *flow, bool keeps_blank_lines)
{
    AUTO(Buf) lines = {0};
    bool is_sample = flow->expects_sample;
    size_t used = 0;

    /* What stood between the label and the sample itself was a button's text. */
    buf_resize(&flow->data, 0);
    flow->expects_sample = false;
    for (size_t i = 0; i < flow->text.length; i++)
        if (flow->text.data[i] == FORCED_BREAK)
            flow->text.data[i] = '\n';
    for (Str rest = buf_view(&flow->text), line; str_split(&rest, '\n', &line);) {
        while (line.length && is_space(line.data[line.length - 1]))
            line.length--;
        if (!line.length && !(keeps_blank_lines && lines.length))
            continue;
        (is_sample ? notation_add_verbatim : notation_add_line)(&lines, line);
        buf_push(&lines, '\n');
        used = line.length ? lines.length : used;
    }
    buf_resize(&lines, used);
    if (used || is_sample)
        add_block(flow, BLOCK_LINES, &lines);
    buf_resize(&flow->text, 0);
}

void flow_add_heading(Flow *flow, const char *text)
{
    flow_end_paragraph(flow);
    add_prose(flow, BLOCK_HEADING, str(text));
}

void flow_finish(Flow *flow)
{
    flow_end_paragraph(flow);
    end_data(flow);
    buf_free(&flow->text);
    buf_free(&flow->data);
}
