#include "description/infer/examples.h"

void examples_add(Examples *examples, const char *name, Str text)
{
    ExampleInput example = {.name = text_copy(name)};

    char ending = str_contains(text, "\n") ? '\n' : '\r';

    for (Str rest = str_skip_bom(text), line, token; str_split(&rest, ending, &line);) {
        ExampleLine made = {.start = (uint32_t)example.text.length};
        while (str_token(&line, &token)) {
            if (made.width++)
                buf_push(&example.text, ' ');
            buf_append(&example.text, token);
        }
        buf_push(&example.text, '\n');
        PUSH(&example.lines, made);
    }
    for (size_t i = example.lines.count; i--;) {
        ExampleLine *line = &example.lines.items[i];
        line->run_end = i + 1 < example.lines.count && line[1].width == line->width
                            ? line[1].run_end
                            : (uint32_t)i + 1;
    }
    PUSH(examples, example);
}

Str example_line(const ExampleInput *example, size_t line)
{
    size_t end = line + 1 < example->lines.count ? example->lines.items[line + 1].start
                                                 : example->text.length;

    return str_skip(str_head(buf_view(&example->text), end - 1), example->lines.items[line].start);
}

void examples_free(Examples *examples)
{
    FOR_EACH (example, examples) {
        free(example->name);
        buf_free(&example->text);
        free(example->lines.items);
    }
    free(examples->items);
}
