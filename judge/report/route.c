#include "report/route.h"

#include "report/terminal.h"

enum { UP = 1, DOWN = 2, LEFT = 4, RIGHT = 8, VISITED = 16 };
enum { WIDEST_SPACED = 40, SHOWN_EVENTS = 12, SHOWN_MOVES = 200, LINE_WIDTH = 76 };

static int direction(const TraceStep *from, const TraceStep *to)
{
    int down = to->row - from->row, right = to->column - from->column;

    if (abs(down) + abs(right) != 1)
        return 0;
    if (down)
        return down < 0 ? UP : DOWN;
    return right < 0 ? LEFT : RIGHT;
}

static Style letter_style(const Trace *trace, char letter)
{
    static const struct {
        const char *name;
        Style style;
    } styles[] = {{"wall", STYLE_DIM},     {"floor", STYLE_DIM},   {"mark", STYLE_BOLD},
                  {"red", STYLE_RED},      {"green", STYLE_GREEN}, {"blue", STYLE_BLUE},
                  {"yellow", STYLE_YELLOW}};

    for (size_t i = 0; i < COUNT(styles); i++)
        if (str_is(str(trace->styles[letter & 127]), styles[i].name))
            return styles[i].style;
    return STYLE_PLAIN;
}

static void print_cell(const Trace *trace, char letter, int links)
{
    static const char *const lines[] = {"·", "╵", "╷", "│", "╴", "┘", "┐", "┤",
                                        "╶", "└", "┌", "├", "─", "┴", "┬", "┼"};
    const char *style = trace->styles[letter & 127];

    if (links && (style ? !strcmp(style, "floor") : letter == '.'))
        paint(STYLE_MAGENTA, "%s", terminal_has_unicode() ? lines[links & 15] : "*");
    else
        paint(letter_style(trace, letter), "%c", letter);
}

static void print_grid(const Trace *trace, const char *indent)
{
    AUTO(Arena) arena = {0};
    size_t columns = (size_t)trace->columns;
    int *links = arena_allocate(&arena, trace->rows.count * columns, sizeof(int));

    FOR_EACH (step, &trace->steps)
        links[(size_t)step->row * columns + (size_t)step->column] |=
            VISITED | (step > trace->steps.items ? direction(step, step - 1) : 0) |
            (step + 1 < trace->steps.items + trace->steps.count ? direction(step, step + 1) : 0);
    for (size_t row = 0; row < trace->rows.count; row++) {
        say("%s", indent);
        for (size_t column = 0; column < columns; column++) {
            int here = links[row * columns + column];
            print_cell(trace, trace->rows.items[row][column], here);
            if (columns > WIDEST_SPACED || column + 1 == columns)
                continue;
            if (here & RIGHT)
                paint(STYLE_MAGENTA, "%s", terminal_has_unicode() ? "─" : "-");
            else
                say(" ");
        }
        say("\n");
    }
}

static char move_letter(const TraceStep *to)
{
    return "?UD?L???R"[direction(to - 1, to)];
}

static void print_moves(const Trace *trace, const char *indent, bool complete)
{
    size_t moves = trace->steps.count - 1, shown = complete ? moves : MIN(moves, SHOWN_MOVES);

    for (size_t i = 0; i < shown; i++) {
        if (i % LINE_WIDTH == 0)
            paint(STYLE_DIM, "%s%s%s", i ? "\n" : "", indent, i ? "       " : "moves  ");
        say("%c", move_letter(&trace->steps.items[i + 1]));
    }
    say("%s\n", shown < moves ? "..." : "");
}

static void print_events(const Trace *trace, const char *indent, bool complete)
{
    size_t count = 0;

    FOR_EACH (step, &trace->steps) {
        if (!step->event || (count++ >= SHOWN_EVENTS && !complete))
            continue;
        paint(STYLE_DIM, "%smove %-4td row %d, column %d: ", indent, step - trace->steps.items,
              step->row + 1, step->column + 1);
        paint(letter_style(trace, trace->rows.items[step->row][step->column]), "%s", step->event);
        say("\n");
    }
    if (count > SHOWN_EVENTS && !complete)
        paint(STYLE_DIM, "%s... and %s more; `show --all` lists them\n", indent,
              GROUPED(count - SHOWN_EVENTS));
}

void route_print(const Trace *trace, const char *indent, bool complete)
{
    print_grid(trace, indent);
    if (trace->rows.count)
        say("\n");
    FOR_EACH (note, &trace->notes)
        say("%s%s\n", indent, *note);
    if (trace->steps.count > 1)
        print_moves(trace, indent, complete);
    print_events(trace, indent, complete);
}

static json_t *step_json(const TraceStep *step)
{
    json_t *object = json_pack("{sisi}", "row", step->row, "column", step->column);
    const char *const texts[][2] = {
        {"event", step->event}, {"opens", step->opened}, {"closes", step->closed}};

    for (size_t i = 0; i < COUNT(texts); i++)
        if (texts[i][1])
            json_put(object, texts[i][0], json_text(texts[i][1]));
    return object;
}

json_t *route_json(const Trace *trace)
{
    json_t *rows = json_array(), *styles = json_object(), *steps = json_array(),
           *notes = json_array();

    FOR_EACH (row, &trace->rows)
        json_array_append_new(rows, json_text(*row));
    for (size_t letter = ' '; letter < COUNT(trace->styles); letter++)
        if (trace->styles[letter])
            json_put(styles, (char[]){(char)letter, '\0'}, json_text(trace->styles[letter]));
    FOR_EACH (step, &trace->steps)
        json_array_append_new(steps, step_json(step));
    FOR_EACH (note, &trace->notes)
        json_array_append_new(notes, json_text(*note));
    return json_pack("{sososososo}", "rows", rows, "styles", styles, "gates",
                     json_bytes(str(trace->gates)), "steps", steps, "notes", notes);
}
