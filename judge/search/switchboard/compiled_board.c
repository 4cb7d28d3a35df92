#include "search/switchboard/compiled_board.h"

#include "base/wire.h"
#include "run/toolchain/precompile.h"
#include "search/switchboard/compiled_directives.h"
#include "search/switchboard/compiled_errors.h"

/* Microseconds of compiling that a board's copies may take, by their weights. A dear one takes the
 * room of dozens, so those have only a share. One past the last limit is built as quickly alone. */
enum { BOARD_WEIGHT = 900000, DEAR_WEIGHT = 4000, DEAR_SHARE = 3, MOST_WEIGHT = 150000 };
/* A compiler tells of a template's error only once, so each compile may name another edit. After so
 * many, the edits that share a site with a broken one wait. After the most, none is left. */
enum { PATIENT_COMPILES = 2, MOST_COMPILES = 8 };

#define PATTERN_OPTION "-ftrivial-auto-var-init"

/* What is remembered of a branch. The wires are the watched lines, and then these. */
typedef struct {
    int edit, number;
    Site site; /* Its pointers are not to be followed. */
} Wire;

typedef struct {
    Switchboard *board;
    Host *host;
    TreeFacts facts;
    Placer placer;
    Fittings fittings;
    Branches branches;
    bool *is_put_off; /* For each edit: it waits for a later board. */
    int64_t room, chosen_weight;
    bool hoists_header;  /* The precompiled one is included sooner than its author did. */
    bool needs_inlining; /* It has a function or a constant that is declared, but defined only
                            inline. */
    bool lacks_pattern;  /* The compiler does. */
} Builder;

static void choose_branches(Builder *builder)
{
    Switchboard *board = builder->board;
    int64_t room = builder->room, dear_room = room / DEAR_SHARE;

    builder->branches.count = 0;
    for (int edit = 0; edit < (int)board->edits->count && room > 0; edit++) {
        if (board->states[edit] != SWITCH_WAITING || builder->is_put_off[edit])
            continue;
        Placement placement = placer_place(&builder->placer, &board->edits->items[edit]);
        bool is_dear = placement.weight > DEAR_WEIGHT;
        if (!placement.count || placement.weight > MOST_WEIGHT) {
            board->states[edit] = SWITCH_NEEDS_BUILD;
        } else if (!is_dear || placement.weight <= dear_room) {
            room -= placement.weight;
            dear_room -= is_dear ? placement.weight : 0;
            for (int i = 0; i < placement.count; i++)
                PUSH(&builder->branches, (Branch){placement.pieces[i], edit, 0});
        }
    }
    builder->chosen_weight = builder->room - room;
}

/* An edit that has not been compiled yet could cost another compile. */
static void put_off_the_rest(Builder *builder)
{
    memset(builder->is_put_off, true, builder->board->edits->count);
    FOR_EACH (branch, &builder->branches)
        builder->is_put_off[branch->edit] = false;
}

/* A precompiled header is made with optimisation. GCC takes it without any if two macros stay as
 * they were; Clang needs some. */
static Strings flags_for(const Builder *builder, const Source *source)
{
    const Strings *tools = &host_toolchain(builder->host, source->language)->tools;
    bool is_clang = tools->count && strstr(tools->items[0], "clang");
    Strings flags = {0};

    strings_add_all(&flags, STRINGS("-w", "-O0", "-Wno-fatal-errors"));
    strings_add_all(&flags, is_clang ? STRINGS("-ferror-limit=0", "-fno-caret-diagnostics")
                                     : STRINGS("-fmax-errors=0"));
    if (precompile_suits(source, source->language) && !source_has_flag(source, STRINGS("-O0")))
        strings_add_all(&flags,
                        is_clang ? STRINGS("-Og") : STRINGS("-D__OPTIMIZE__", "-U__NO_INLINE__"));
    if (builder->needs_inlining)
        strings_add(&flags, builder->board->tree->dialect == DIALECT_C ? "-fgnu89-inline" : "-O1");
    if (!builder->lacks_pattern)
        strings_add(&flags, PATTERN_OPTION "=pattern");
    return flags;
}

/* Returns whether the log calls for other flags. */
static bool change_flags(Builder *builder)
{
    Str log = buf_view(&builder->board->variant.log);

    if (!builder->lacks_pattern && str_contains(log, PATTERN_OPTION))
        return builder->lacks_pattern = true;
    if (!builder->needs_inlining && str_contains(log, "undefined reference"))
        return builder->needs_inlining = true;
    return false;
}

static void put_off_site(Builder *builder, int site)
{
    FOR_EACH (branch, &builder->branches)
        builder->is_put_off[branch->edit] |= branch->site == site;
}

/* The function that an edit gives an argument of another type, or NULL. */
static const char *retyped_call(const Edit *edit)
{
    const SyntaxNode *node = edit->node;

    while (node_is_expression(node) && node->place != PLACE_ARGUMENT)
        node = node->parent;
    return edit->sort.traits & EDIT_RETYPES && node->place == PLACE_ARGUMENT ? node->parent->name
                                                                             : NULL;
}

/* Those that are likely to need the same instance of a template. */
static void put_off_alike(Builder *builder, const Branch *broken)
{
    const Edit *edits = builder->board->edits->items;
    const char *call = retyped_call(&edits[broken->edit]), *text = broken->piece.text;

    FOR_EACH (branch, &builder->branches) {
        const char *own_call = call ? retyped_call(&edits[branch->edit]) : NULL;
        builder->is_put_off[branch->edit] |=
            (own_call && !strcmp(call, own_call)) ||
            (text && branch->piece.text &&
             str_equal(str_trim(str(text)), str_trim(str(branch->piece.text))));
    }
}

static bool is_constant(const SyntaxNode *node)
{
    for (; node && node_is_expression(node); node = node->parent)
        if (node->flags & IS_IN_DEFINITION || node->parent->flags & IS_CONSTANT)
            return true;
    return false;
}

/* Where the tree lacks a use that needs a constant's value, the error is far from its site. */
static bool bar_constants(Builder *builder)
{
    size_t before = builder->placer.barred.count;

    FOR_EACH (branch, &builder->branches)
        if (is_constant(branch->piece.site.node))
            PUSH(&builder->placer.barred, branch->piece.site);
    return builder->placer.barred.count > before;
}

/* An error in a frame may only follow from one in a copy, so it counts when there is no other. */
static void learn_from_errors(Builder *builder, const BoardText *text, int compiles)
{
    const Branch *branches = builder->branches.items;
    AUTO(Blame) blame = blame_of(text, buf_view(&builder->board->variant.log));

    put_off_the_rest(builder);
    if (!branches) {
        builder->hoists_header = false;
        return;
    }
    FOR_EACH (copy, &blame.copies) {
        builder->board->states[branches[*copy].edit] = SWITCH_BREAKS_BUILD;
        if (compiles > PATIENT_COMPILES)
            put_off_site(builder, branches[*copy].site);
    }
    FOR_EACH (instance, &blame.instances)
        put_off_alike(builder, &branches[*instance]);
    FOR_EACH (clash, &blame.clashes)
        builder->board->states[branches[*clash].edit] = SWITCH_NEEDS_BUILD;
    if (blame.copies.count || blame.clashes.count)
        return;
    FOR_EACH (frame, &blame.frames)
        PUSH(&builder->placer.barred, branches[*frame].piece.site);
    if (blame.frames.count)
        return;
    if (builder->hoists_header)
        builder->hoists_header = false;
    else if (!bar_constants(builder))
        builder->room = builder->chosen_weight / 2;
}

static void keep_wires(const Builder *builder)
{
    Switchboard *board = builder->board;

    wire_put_str(&board->wires, (Str){(const char *)builder->fittings.lines.items,
                                      builder->fittings.lines.count * sizeof(WatchedLine)});
    FOR_EACH (branch, &builder->branches) {
        Wire wire = {branch->edit, branch->site, branch->piece.site};
        WIRE_PUT(&board->wires, wire);
        board->states[branch->edit] = SWITCH_WIRED;
    }
}

static int edit_order(const void *a, const void *b)
{
    return ((const Branch *)a)->edit - ((const Branch *)b)->edit;
}

static bool compile_until_built(Builder *builder, Error *err)
{
    Switchboard *board = builder->board;

    for (int compiles = 1;; compiles++) {
        builder->room = compiles < MOST_COMPILES ? builder->room : 0;
        choose_branches(builder);
        AUTO(BoardText) text = board_text_of(&builder->facts, board->edits, &builder->fittings,
                                             &builder->branches, builder->hoists_header);
        AUTO(Strings) flags = flags_for(builder, &text.source);

        if (!variant_build(&board->variant, builder->host, &text.source, &flags, err))
            return false;
        if (board->variant.program.folder)
            break;
        if (change_flags(builder))
            continue;
        if (!builder->branches.count && !builder->hoists_header)
            return true;
        learn_from_errors(builder, &text, compiles);
    }
    SORT(&builder->branches, edit_order);
    keep_wires(builder);
    return true;
}

static bool build(Switchboard *board, Host *host, Error *err)
{
    Builder builder = {board, host, tree_facts_of(board->tree), .room = BOARD_WEIGHT,
                       .is_put_off = allocate(board->edits->count, sizeof(bool))};

    builder.placer.facts = &builder.facts;
    builder.hoists_header = source_may_hoist_header(board->tree->source);
    builder.fittings = fittings_of(&builder.facts);
    bool ran = compile_until_built(&builder, err);
    free(builder.is_put_off);
    free(builder.branches.items);
    fittings_free(&builder.fittings);
    placer_free(&builder.placer);
    tree_facts_free(&builder.facts);
    return ran;
}

/* Those of one edit, of which there are none unless it is wired. */
static int find_wires(const Switchboard *board, int edit, Wire found[MOST_PIECES])
{
    Str wires = buf_view(&board->wires);
    size_t low = 0;
    int count = 0;

    if (!wires.length)
        return 0;
    wire_get_str(&wires);
    for (size_t high = wires.length / sizeof(Wire); low < high;) {
        size_t middle = (low + high) / 2;
        memcpy(found, wires.data + middle * sizeof(Wire), sizeof(Wire));
        if (found->edit < edit)
            low = middle + 1;
        else
            high = middle;
    }
    for (wires = str_skip(wires, low * sizeof(Wire)); wires.length && count < MOST_PIECES;
         count++) {
        WIRE_GET(&wires, found[count]);
        if (found[count].edit != edit)
            break;
    }
    return count;
}

static bool can_join(const Switchboard *board, int edit, int other)
{
    Wire own[MOST_PIECES], others[MOST_PIECES];
    int own_count = find_wires(board, edit, own), other_count = find_wires(board, other, others);

    for (int i = 0; i < own_count; i++)
        for (int j = 0; j < other_count; j++)
            if (sites_nest(&own[i].site, &others[j].site))
                return false;
    return true;
}

static void set(const Switchboard *board, Setting setting, Buf *preamble)
{
    CompiledSetting packed;
    int used = 0;

    memset(&packed, 0, sizeof packed);
    packed.fuel = setting.fuel;
    packed.traces = setting.traces;
    for (int i = 0; i < setting.chosen.count; i++) {
        Wire wires[MOST_PIECES];
        for (int j = find_wires(board, setting.chosen.edits[i], wires); j--; used++) {
            packed.sites[used] = wires[j].number;
            packed.edits[used] = wires[j].edit + 1;
        }
    }
    WIRE_PUT(preamble, packed);
}

static void read_trail(const Switchboard *board, Str printed, Trail *trail)
{
    enum { MOST_DOUBLINGS = 48 };
    const int start[] = {MARK_HEAD, MARK_TAIL};
    Str wires = buf_view(&board->wires);

    for (Str lines = wire_get_str(&wires); lines.length;) {
        WatchedLine line;
        WIRE_GET(&lines, line);
        PUSH(&trail->lines, line);
    }
    for (const char *at;
         printed.length && (at = memmem(printed.data, printed.length, start, sizeof start));) {
        TrailMark mark;
        printed = str_skip(printed, (size_t)(at - printed.data));
        if (printed.length < sizeof mark)
            break;
        WIRE_GET(&printed, mark);
        if (mark.number >= 0 && (size_t)mark.number < trail->lines.count)
            trail->lines.items[mark.number].is_reached = true;
        else if (mark.number < 0 && mark.number >= -MOST_DOUBLINGS)
            trail->steps = (INT64_C(1) << -mark.number) - 1;
    }
}

const Wiring COMPILED_WIRING = {build, can_join, set, read_trail};
