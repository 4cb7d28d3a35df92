#include "statement/page/samples.h"

#include "statement/page/headings.h"
#include "statement/page/notation.h"

/* So that finding repeats takes no longer than reading. */
enum { SAMPLES_COMPARED = 50 };

static const char *as_file(Arena *arena, Str lines)
{
    AUTO(Buf) file = {0};
    size_t used = 0;

    for (Str line; str_split(&lines, '\n', &line);) {
        while (line.length && is_space(line.data[line.length - 1]))
            line.length--;
        if (!line.length && !file.length)
            continue;
        notation_add_original(&file, line);
        buf_push(&file, '\n');
        used = line.length ? file.length : used;
    }
    return arena_keep(arena, str_copy(str_head(buf_view(&file), used)));
}

void samples_add_input(SamplePairer *pairer, Str lines)
{
    if (pairer->was_output)
        pairer->answered = pairer->samples->count;
    pairer->was_output = false;
    PUSH(pairer->samples, (StatementSample){as_file(pairer->arena, lines), NULL});
}

void samples_add_output(SamplePairer *pairer, Str lines)
{
    pairer->was_output = true;
    if (pairer->answered < pairer->samples->count)
        pairer->samples->items[pairer->answered++].output = as_file(pairer->arena, lines);
}

static void add_part(SamplePairer *pairer, HeadingKind kind, const char *start, const char *end)
{
    Str lines = {start, (size_t)(end - start)};

    if (heading_is_of_input(kind))
        samples_add_input(pairer, lines);
    else if (heading_is_of_output(kind))
        samples_add_output(pairer, lines);
}

/* Also for "Input: 3 4", which gives the length of "Input:". */
static HeadingKind leading_label(Str line, size_t *length)
{
    const char *colon = line.length ? memchr(line.data, ':', line.length) : NULL;

    *length = line.length;
    if (colon && !label_kind(line))
        *length = (size_t)(colon + 1 - line.data);
    HeadingKind kind = label_kind(str_head(line, *length));
    while (*length < line.length && line.data[*length] == ' ')
        ++*length;
    return kind;
}

bool samples_add_labelled(SamplePairer *pairer, Str lines)
{
    Str rest = str_trim(lines), line = {0};
    const char *start = NULL, *end = lines.data + lines.length;
    HeadingKind kind = HEADING_UNKNOWN;

    while (str_split(&rest, '\n', &line)) {
        size_t length = 0;
        HeadingKind label = leading_label(line, &length);

        if (!start && !heading_is_of_input(label) && label != HEADING_EXAMPLES &&
            label != HEADING_SAMPLE_OUTPUT && !(label == HEADING_OUTPUT && pairer->samples->count))
            return false;
        if (heading_is_of_input(label) || heading_is_of_output(label) ||
            label == HEADING_EXAMPLES || label == HEADING_NOTES) {
            if (start)
                add_part(pairer, kind, start, line.data);
            kind = label;
            start = line.data + length;
        }
    }
    if (start)
        add_part(pairer, kind, start, end);
    return start != NULL;
}

void samples_finish(SamplePairer *pairer)
{
    StatementSample *samples = pairer->samples->items;
    size_t kept = 0;

    for (size_t i = 0; i < pairer->samples->count; i++) {
        bool is_new = samples[i].input[0];

        for (size_t j = 0; is_new && j < MIN(kept, SAMPLES_COMPARED); j++)
            is_new = strcmp(samples[i].input, samples[j].input) != 0;
        if (is_new)
            samples[kept++] = samples[i];
    }
    pairer->samples->count = kept;
}
