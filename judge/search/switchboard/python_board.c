#include "search/switchboard/python_board.h"

#include "base/assets.h"
#include "base/files.h"
#include "base/wire.h"

/* gauntlet_board.py has these too. A mark goes on with a file and a line, or NONE and the steps. */
#define MARK "\xff\0gauntlet-trail "
#define SUPPORT "gauntlet-support/"

static void add_file(Source *source, const char *name, Str text)
{
    PUSH(&source->files, (SourceFile){.name = text_copy(name), .is_included = true});
    buf_set(&source->files.items[source->files.count - 1].text, text);
}

/* It stands beside the program's main file, whose folder is then searched for modules. A watcher
 * must see how the program ends, and looks for the name `unittest` in the file that it starts. */
static void add_starter(Source *source)
{
    const SourceFile *main = &source->files.items[source->main];
    AUTO(Text) name =
        text_format("%.*sgauntlet-start.py", (int)(path_name(main->name) - main->name), main->name);
    AUTO(Text) text =
        text_format("import gauntlet_board\n%sgauntlet_board.%s()\n",
                    str_contains(buf_view(&main->text), "unittest") ? "unittest = None\n" : "",
                    source->is_watched ? "run" : "run_and_exit");

    source->main = source->files.count;
    add_file(source, name, str(text));
    source->files.items[source->main].is_included = false;
}

static bool build(Switchboard *board, Host *host, Error *err)
{
    AUTO(Source) source = source_copy(board->tree->source);
    AUTO(Buf) names = {0};

    buf_printf(&names, "%s%c", source.files.items[source.main].name, 0);
    FOR_EACH (file, &source.files)
        buf_printf(&names, "%s%c", file->name, 0);
    add_starter(&source);
    add_file(&source, SUPPORT "board_files", buf_view(&names));
    add_file(&source, SUPPORT "gauntlet_board.py", asset("gauntlet_board.py"));
    if (!variant_build(&board->variant, host, &source, &(Strings){0}, err))
        return false;
    for (size_t i = 0; i < board->edits->count && board->variant.program.folder; i++)
        if (board->states[i] == SWITCH_WAITING)
            board->states[i] = SWITCH_WIRED;
    return true;
}

static bool can_join(const Switchboard *board, int edit, int other)
{
    (void)board, (void)edit, (void)other;
    return true;
}

/* A setting is in the form of Python's `marshal`, which is the quickest for it to read: a letter
 * for the type, and then a number or a length. */
static void put_head(Buf *setting, char type, int64_t number)
{
    int32_t word = (int32_t)MIN(number, INT32_MAX);

    buf_push(setting, type);
    WIRE_PUT(setting, word);
}

static void put_number(Buf *setting, int64_t number)
{
    put_head(setting, 'i', number);
}

static int count_line_ends(Str text)
{
    int count = 0;

    for (size_t i = 0; i < text.length; i++)
        count += text.data[i] == '\n';
    return count;
}

/* From the start of the first splice's line to the end of the last one's. */
static Bytes whole_lines(Str text, const Splice *splices, size_t count)
{
    Bytes bytes = splices[0].bytes;

    for (size_t i = 1; i < count; i++)
        bytes.end = MAX(bytes.end, splices[i].bytes.end);
    while (bytes.first && text.data[bytes.first - 1] != '\n')
        bytes.first--;
    while ((size_t)bytes.end < text.length && text.data[bytes.end++] != '\n')
        continue;
    return bytes;
}

static void put_change(const SyntaxTree *tree, int file, const Splice *splices, size_t count,
                       bool traces, Buf *setting)
{
    Bytes bytes = whole_lines(buf_view(&tree->source->files.items[file].text), splices, count);
    AUTO(Buf) text = {0};

    splices_apply(tree, file, bytes, splices, count, &text);
    put_head(setting, '(', 4);
    put_number(setting, bytes.first);
    put_number(setting, bytes.end);
    put_head(setting, 's', (int64_t)text.length);
    buf_append(setting, buf_view(&text));
    put_head(setting, '[', traces ? (int64_t)count : 0);
    for (const Splice *splice = splices; traces && splice < splices + count; splice++) {
        put_head(setting, '(', 3);
        put_number(setting, tree_line_at(tree, file, splice->bytes.first));
        put_number(setting, count_line_ends(tree_text(tree, file, splice->bytes)));
        put_number(setting, count_line_ends(str(splice->with)));
    }
}

/* Its length, and then (fuel, traces, {file: change}). */
static void set(const Switchboard *board, Setting setting, Buf *preamble)
{
    AUTO(Buf) body = {0};

    put_head(&body, '(', 3);
    put_number(&body, setting.fuel);
    put_number(&body, setting.traces);
    buf_push(&body, '{');
    for (int file = 0; file < (int)board->tree->source->files.count; file++) {
        ARRAY(Splice) splices = {0};
        for (int i = 0; i < setting.chosen.count; i++) {
            const Edit *edit = &board->edits->items[setting.chosen.edits[i]];
            for (int j = 0; j < edit->splice_count && edit->file == file; j++)
                PUSH(&splices, edit->splices[j]);
        }
        if (!splices.count)
            continue;
        SORT(&splices, splice_order);
        put_number(&body, file);
        put_change(board->tree, file, splices.items, splices.count, setting.traces, &body);
        free(splices.items);
    }
    buf_push(&body, '0');
    uint32_t length = (uint32_t)body.length;
    WIRE_PUT(preamble, length);
    buf_append(preamble, buf_view(&body));
}

/* Python runs no code for the others. */
static bool is_watched(const SyntaxTree *tree, const SyntaxNode *node)
{
    Str text = tree_text(tree, node->file, node->bytes), word;
    const SyntaxNode *value = node_bare(node_child(node, PLACE_VALUE));

    return node_is_statement(node) && node->kind != SYNTAX_BLOCK && !(node->flags & IS_UNUSED) &&
           !(node->kind == SYNTAX_EFFECT && value && value->kind == SYNTAX_STRING) &&
           str_token(&text, &word) && !str_is(word, "global") && !str_is(word, "nonlocal");
}

static int line_order(const void *a, const void *b)
{
    const WatchedLine *first = a, *second = b;

    return first->file != second->file ? first->file - second->file : first->line - second->line;
}

/* A statement is reached if any of its lines is: its body cannot be without its head. */
static void watch_lines(const SyntaxTree *tree, const Trail *marked, Trail *trail)
{
    FOR_EACH (node, &tree->nodes) {
        WatchedLine watched = {node->file, node->line, false};
        if (!is_watched(tree, node) ||
            (trail->lines.count &&
             !line_order(&watched, &trail->lines.items[trail->lines.count - 1])))
            continue;
        int last = node->line + count_line_ends(tree_text(tree, node->file, node->bytes));
        FOR_EACH (mark, &marked->lines)
            watched.is_reached |=
                mark->file == node->file && mark->line >= node->line && mark->line <= last;
        PUSH(&trail->lines, watched);
    }
    SORT(&trail->lines, line_order);
}

static void read_trail(const Switchboard *board, Str printed, Trail *trail)
{
    const size_t mark_length = sizeof MARK - 1;
    Trail marked = {0};
    int64_t file, number;

    for (const char *mark;
         printed.length && (mark = memmem(printed.data, printed.length, MARK, mark_length));) {
        printed = str_skip(printed, (size_t)(mark - printed.data) + mark_length);
        if (!str_next_int(&printed, &file) || !str_next_int(&printed, &number) || number < 0 ||
            number > INT32_MAX)
            continue;
        if (file == NONE)
            trail->steps = MAX(trail->steps, number);
        else
            PUSH(&marked.lines, (WatchedLine){(int)file, (int)number, true});
    }
    watch_lines(board->tree, &marked, trail);
    free(marked.lines.items);
}

const Wiring PYTHON_WIRING = {build, can_join, set, read_trail};
