/* A site becomes a choice between its own text, with the sites within it, and a copy for each edit:
 *
 *     (!on[3] ? (T)(a + b) : ({ T v = 0; if (on[3] == 7) { v = (T)(a - b); } ... v; }))
 *     if (!on[4]) { f(a); } else { if (on[4] == 9) { f(a); break; } ... }
 *
 * Each copy has lines of its own, so that an error's line tells its edit, and a block of its own,
 * so that the error spoils nothing around it. The site's own text comes first, so that it deduces
 * the types and a copy that disagrees has the error. */
#include "search/switchboard/compiled_text.h"

#include "base/assets.h"
#include "run/toolchain/precompile.h"
#include "run/toolchain/scan.h"
#include "search/switchboard/compiled_directives.h"
#include "search/switchboard/compiled_values.h"

#include <sys/syscall.h>

/* Something to write at a byte: a fitting, or else the start or the end of a branch's site. */
typedef struct {
    int at;
    Turn turn;
    int order;
    const Fitting *fitting;
    const Branch *branch;
} Event;

typedef struct {
    const TreeFacts *facts;
    const Edits *edits;
    const Fittings *fittings;
    const Branches *branches;
    int file;
    Buf text;
    size_t counted;          /* The bytes of it whose lines have owners. */
    ARRAY(LineOwner) owners; /* The last is that of the line being written. */
    ARRAY(int) frames;       /* The sites that are open, by their first branches. */
} Writer;

static void count_lines(Writer *writer)
{
    for (; writer->counted < writer->text.length; writer->counted++)
        if (writer->text.data[writer->counted] == '\n')
            PUSH(&writer->owners, writer->owners.items[writer->owners.count - 1]);
}

/* In a macro's definition, the line goes on. */
static void start_line(Writer *writer, const Site *site, int copy)
{
    int frame = writer->frames.count ? writer->frames.items[writer->frames.count - 1] : NONE;

    buf_append(&writer->text, str(site->node->flags & IS_IN_DEFINITION ? " \\\n" : "\n"));
    count_lines(writer);
    writer->owners.items[writer->owners.count - 1] = (LineOwner){copy, frame};
}

static bool is_spliced_away(const Edit *edit, const Fitting *fitting)
{
    for (const Splice *splice = edit->splices; splice < edit->splices + edit->splice_count;
         splice++)
        if (splice->bytes.first <= fitting->at && fitting->at <= splice->bytes.end &&
            splice->bytes.first < splice->bytes.end)
            return true;
    return false;
}

static void write_copy(Writer *writer, const Branch *branch)
{
    const Site *site = &branch->piece.site;
    const Edit *edit = &writer->edits->items[branch->edit];
    const Splice *next = edit->splices, *end = next + edit->splice_count;
    ARRAY(Splice) splices = {0};

    if (branch->piece.text) {
        buf_append(&writer->text, str(branch->piece.text));
        return;
    }
    FOR_EACH (fitting, &writer->fittings->all) {
        if (fitting->file != site->file || fitting->turn == TURN_OF_PROBES ||
            fitting->at <= site->bytes.first || fitting->at >= site->bytes.end ||
            is_spliced_away(edit, fitting))
            continue;
        for (; next < end && next->bytes.first < fitting->at + (fitting->turn == TURN_OF_PREFIXES);
             next++)
            PUSH(&splices, *next);
        PUSH(&splices, (Splice){{fitting->at, fitting->at}, fitting->text, 0});
    }
    for (; next < end; next++)
        PUSH(&splices, *next);
    splices_apply(writer->facts->tree, site->file, site->bytes, splices.items, splices.count,
                  &writer->text);
    free(splices.items);
}

static void start_site(Writer *writer, const Branch *first)
{
    const Site *site = &first->piece.site;
    const char *guard =
        facts_may_be_evaluated(writer->facts, site->node) ? "!GAUNTLET_RUNS || " : "";

    PUSH(&writer->frames, (int)(first - writer->branches->items));
    start_line(writer, site, NONE);
    if (site->form == SITE_VALUE)
        buf_printf(&writer->text, "(%s!gauntlet_on[%d] ? (%s)(", guard, first->site, site->type);
    else
        buf_printf(&writer->text, "if (%s!gauntlet_on[%d]) { ", guard, first->site);
}

static bool is_in_statements(const TreeFacts *facts, const SyntaxNode *node)
{
    FOR_EACH_TWIN(twin, facts, node)
    if (!node_statement(twin))
        return false;
    return true;
}

/* Outside functions there are no statements to put the copies in. */
static void write_chain(Writer *writer, const Branch *first, const Branch *end)
{
    const Site *site = &first->piece.site;

    for (const Branch *branch = first; branch < end; branch++) {
        start_line(writer, site, (int)(branch - writer->branches->items));
        buf_printf(&writer->text, "gauntlet_on[%d] == %d ? (%s)(", branch->site, branch->edit + 1,
                   site->type);
        write_copy(writer, branch);
        buf_append(&writer->text, str(") :"));
    }
}

static void write_list(Writer *writer, const Branch *first, const Branch *end, const char *before,
                       const char *after)
{
    for (const Branch *branch = first; branch < end; branch++) {
        start_line(writer, &first->piece.site, (int)(branch - writer->branches->items));
        buf_printf(&writer->text, "if (gauntlet_on[%d] == %d) { %s", branch->site, branch->edit + 1,
                   before);
        write_copy(writer, branch);
        buf_printf(&writer->text, "%s }", after);
    }
}

static void end_site(Writer *writer, const Branch *first)
{
    const Site *site = &first->piece.site;
    const Branch *end = first;
    AUTO(Text) last = NULL;

    while (end < writer->branches->items + writer->branches->count && end->site == first->site)
        end++;
    if (site->form != SITE_VALUE) {
        buf_append(&writer->text, str(" } else {"));
        write_list(writer, first, end, "", "");
        last = text_copy("}");
    } else if (!is_in_statements(writer->facts, site->node)) {
        buf_append(&writer->text, str(") :"));
        write_chain(writer, first, end);
        last = text_format("(%s)0)", site->type);
    } else if (!strcmp(site->type, "void")) {
        buf_append(&writer->text, str(") : (void)({"));
        write_list(writer, first, end, "(void)(", ");");
        last = text_copy("0; }))");
    } else {
        AUTO(Text) assignment = text_format("gauntlet_value = (%s)(", site->type);
        buf_printf(&writer->text, ") : ({ %s gauntlet_value = 0;", site->type);
        write_list(writer, first, end, assignment, ");");
        last = text_copy("gauntlet_value; }))");
    }
    start_line(writer, site, NONE);
    buf_append(&writer->text, str(last));
    writer->frames.count--;
    start_line(writer, site, NONE);
}

static int event_order(const void *a, const void *b)
{
    const Event *first = a, *second = b;

    if (first->at != second->at)
        return first->at - second->at;
    return first->turn != second->turn ? (int)first->turn - (int)second->turn
                                       : first->order - second->order;
}

static void write_code(Writer *writer, Str original)
{
    ARRAY(Event) events = {0};
    size_t done = original.length - str_skip_bom(original).length;

    FOR_EACH (fitting, &writer->fittings->all)
        if (fitting->file == writer->file)
            PUSH(&events, (Event){fitting->at, fitting->turn, .fitting = fitting});
    FOR_EACH (branch, writer->branches) {
        const Site *site = &branch->piece.site;
        if (site->file != writer->file ||
            (branch > writer->branches->items && branch[-1].site == branch->site))
            continue;
        PUSH(&events,
             (Event){site->bytes.first, site->form == SITE_GAP ? TURN_OF_GAPS : TURN_OF_STARTS,
                     branch->site, .branch = branch});
        if (site->form != SITE_GAP)
            PUSH(&events, (Event){site->bytes.end,
                                  site->form == SITE_REST ? TURN_OF_LAST_ENDS : TURN_OF_ENDS,
                                  -branch->site, .branch = branch});
    }
    SORT(&events, event_order);
    FOR_EACH (event, &events) {
        buf_append(&writer->text, str_skip(str_head(original, (size_t)event->at), done));
        done = (size_t)event->at;
        if (event->fitting) {
            buf_append(&writer->text, str(event->fitting->text));
            continue;
        }
        if (event->turn == TURN_OF_STARTS || event->turn == TURN_OF_GAPS)
            start_site(writer, event->branch);
        if (event->turn != TURN_OF_STARTS)
            end_site(writer, event->branch);
    }
    buf_append(&writer->text, str_skip(original, done));
    count_lines(writer);
    free(events.items);
}

static void make_plain_constant(Source *source, const SyntaxNode *variable)
{
    char *type = source->files.items[variable->file].text.data +
                 node_child(variable, PLACE_TYPE)->bytes.first;

    memset(type - strlen("expr "), ' ', strlen("expr"));
}

/* A copy of the descriptor is a system call that no run in place may make. */
static bool may_reopen_output(const Source *source)
{
    FOR_EACH (file, &source->files)
        if (str_contains(buf_view(&file->text), "freopen") ||
            str_contains(buf_view(&file->text), "close"))
            return true;
    return false;
}

static void write_prelude(const Writer *writer, const Source *source, Buf *text)
{
    const Branches *branches = writer->branches;
    const struct {
        const char *name;
        long value;
    } constants[] = {
        {"SWITCHES", MOST_SWITCHES},
        {"SITES", branches->count ? branches->items[branches->count - 1].site + 1 : 0},
        {"LINES", (long)writer->fittings->lines.count},
        {"MARK_HEAD", MARK_HEAD},
        {"MARK_TAIL", MARK_TAIL},
        {"REOPENS", may_reopen_output(source)},
        {"READ", SYS_read},
        {"WRITE", SYS_write},
        {"DUP", SYS_dup},
        {"EXIT", SYS_exit_group},
    };

    buf_append(text, str("#ifndef GAUNTLET_BOARD\n"));
    for (size_t i = 0; i < COUNT(constants); i++)
        buf_printf(text, "#define GAUNTLET_%s %ld\n", constants[i].name, constants[i].value);
    value_define_types(writer->facts->tree->dialect, text);
    buf_append(text, str("#endif\n"));
    buf_append(text, asset("gauntlet_board.h"));
}

static int branch_order(const void *a, const void *b)
{
    const Branch *first = a, *second = b;
    int order = site_order(&first->piece.site, &second->piece.site);

    return order ? order : first->edit - second->edit;
}

static void number_sites(Branches *branches)
{
    SORT(branches, branch_order);
    FOR_EACH (branch, branches)
        branch->site =
            branch == branches->items
                ? 0
                : branch[-1].site + (site_order(&branch[-1].piece.site, &branch->piece.site) != 0);
}

static bool is_parsed(const SyntaxTree *tree, int file)
{
    FOR_EACH (node, &tree->nodes)
        if (node->file == file && node->kind != SYNTAX_FILE)
            return true;
    return false;
}

BoardText board_text_of(const TreeFacts *facts, const Edits *edits, const Fittings *fittings,
                        Branches *branches, bool hoists_header)
{
    BoardText board = {.source = source_copy(facts->tree->source)};
    const Writer blank = {facts, edits, fittings, branches, .file = 0};
    AUTO(Buf) prelude = {0};

    number_sites(branches);
    board.owners = allocate(board.source.files.count, sizeof *board.owners);
    FOR_EACH (branch, branches)
        FOR_EACH_TWIN(twin, facts, branch->piece.site.node)
    if (facts_about(facts, twin)->idle_constexpr)
        make_plain_constant(&board.source, facts_about(facts, twin)->idle_constexpr);
    FOR_EACH (file, &board.source.files)
        if (!file->is_teachers) {
            blank_pragmas(&file->text);
            scan_blank_line_directives(&file->text);
        }
    if (hoists_header || precompile_suits(&board.source, board.source.language))
        buf_printf(&prelude, "#include <%s>\n", board.source.language->precompile);
    write_prelude(&blank, &board.source, &prelude);
    FOR_EACH (file, &board.source.files) {
        Writer writer = blank;
        writer.file = (int)(file - board.source.files.items);
        if (file->is_teachers || !is_parsed(facts->tree, writer.file))
            continue;
        for (int line = 0; line <= 1; line++)
            PUSH(&writer.owners, (LineOwner){NONE, NONE});
        buf_append(&writer.text, buf_view(&prelude));
        write_code(&writer, buf_view(&file->text));
        buf_set(&file->text, buf_view(&prelude));
        fuel_loops(str_skip(buf_view(&writer.text), prelude.length), &file->text);
        board.owners[writer.file].items = writer.owners.items;
        board.owners[writer.file].count = writer.owners.count;
        buf_free(&writer.text);
        free(writer.frames.items);
    }
    return board;
}

void board_text_free(BoardText *text)
{
    for (size_t i = 0; i < text->source.files.count; i++)
        free(text->owners[i].items);
    free(text->owners);
    source_free(&text->source);
}
