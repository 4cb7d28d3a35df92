#include "statement/layout/format/format_parts.h"

typedef struct {
    Layout *layout;
    bool is_repeated; /* The lines are those of any one row, and may say x_i for x. */
    Arena *arena;
} Builder;

static const char *subscript_of(const Builder *builder, const Node *value)
{
    Buf subscript = {0};

    for (int i = 0; i < value->index_count; i++)
        if (*value->indices[i] &&
            !(builder->is_repeated &&
              strings_contain(STRINGS("i", "j", "k", "q"), value->indices[i])))
            buf_printf(&subscript, subscript.length ? ",%s" : "%s", value->indices[i]);
    return subscript.length ? arena_keep(builder->arena, buf_take(&subscript)) : "";
}

static void add_doubt(const Builder *builder, const char *format, const Node *node)
{
    ARENA_PUSH(builder->arena, &builder->layout->doubts,
               arena_keep(builder->arena, text_format(format, node->mention.sentence->quote)));
}

/* A description has no pairs within a line, so those are one array. */
static const char *count_of_values(const Builder *builder, const Node *run)
{
    const char *count = run->count;

    if (run->nodes.count > 1) {
        count = arena_keep(builder->arena, text_format("%zu * (%s)", run->nodes.count, count));
        add_doubt(builder, "The values that take turns in \"%s\" were read as one array.", run);
    }
    if (run->nodes.count == 1 && run->nodes.items->kind == NODE_RUN)
        count = arena_keep(builder->arena, text_format("(%s) * (%s)", count,
                                                       count_of_values(builder, run->nodes.items)));
    return count;
}

static bool add_field(const Builder *builder, const Node *node, Part *line)
{
    const Node *value = node_first(node);
    Field field = {.is_attached = node->is_attached,
                   .mention = node->mention,
                   .index_shift = node->index_shift};

    if (node->kind == NODE_LITERAL) {
        field.literal = node->text;
    } else if (value->kind == NODE_VALUE && !value->stands_for) {
        field.stem = value->text;
        field.subscript = subscript_of(builder, value);
    } else {
        return false;
    }
    if (node->kind == NODE_RUN) {
        AUTO(Text) own_length = text_format("|%s|", field.stem);
        if (text_starts_with(node->count, own_length))
            field.kind = FIELD_STRING;
        else
            *(node->is_letters ? &field.length : &field.count) = count_of_values(builder, node);
    }
    ARENA_PUSH(builder->arena, &line->fields, field);
    return true;
}

static void doubt_order(const Builder *builder, const Node *node)
{
    if (node->is_backward)
        add_doubt(builder, "The indices fall in \"%s\", but positions are counted from its start.",
                  node);
}

static bool add_fields(Builder builder, const Node *line, Part *part)
{
    /* In s_i s_j, the letters tell two values apart. */
    FOR_EACH (node, &line->nodes)
        for (const Node *other = line->nodes.items; other < node; other++)
            if (node->kind == NODE_VALUE && other->kind == NODE_VALUE && node->index_count == 1 &&
                !strcmp(node->text, other->text))
                builder.is_repeated = false;
    FOR_EACH (node, &line->nodes) {
        doubt_order(&builder, node);
        if (!add_field(&builder, node, part))
            return false;
    }
    return true;
}

static bool add_lines(Builder builder, const Nodes *lines, Part *parent)
{
    static const PartKind kinds[] = {
        [NODE_LINE] = PART_LINE, [NODE_RUN] = PART_REPEAT, [NODE_CHOICE] = PART_CHOICE};

    builder.is_repeated = parent->kind != PART_BLOCK;
    FOR_EACH (node, lines) {
        Part *part = part_add(parent, kinds[node->kind], builder.arena);
        part->mention = node->mention;
        part->count = node->count;
        part->index_shift = node->index_shift;
        part->is_tests = node->is_tests;
        doubt_order(&builder, node);
        if (!(node->kind == NODE_LINE ? add_fields(builder, node, part)
                                      : add_lines(builder, &node->nodes, part)))
            return false;
    }
    return true;
}

bool format_build_layout(const Nodes *lines, Layout *layout, Arena *arena)
{
    layout->root = part_add(NULL, PART_BLOCK, arena);
    return add_lines((Builder){layout, .arena = arena}, lines, layout->root);
}
