#include "workspace/config/fields.h"

#include "workspace/config/values.h"

bool node_expect(const Node *node, NodeKind kind, Error *err)
{
    static const char *const names[] = {[NODE_EMPTY] = "nothing",
                                        [NODE_TEXT] = "a single value",
                                        [NODE_LIST] = "a list",
                                        [NODE_MAP] = "a mapping (KEY: VALUE)"};

    return node->kind == kind || (node->kind == NODE_EMPTY && kind != NODE_TEXT) ||
           node_error(node, err, "expected %s, but found %s", names[kind], names[node->kind]);
}

bool name_is_plain(const char *name)
{
    for (const char *at = name; *at; at++)
        if (!is_word_letter(*at) && *at != '-' && *at != '.')
            return false;
    return is_word_letter(name[0]) && name[0] != '_' && strlen(name) <= 64;
}

static bool refuse_key(const Node *key, const Field *table, Error *err)
{
    AUTO(Strings) known = {0};

    for (const Field *field = table; field->key; field++)
        strings_add(&known, field->key);
    return node_error(key, err, "unknown key \"%.100s\"; the nearest known one is \"%s\"",
                      key->text, strings_nearest(&known, key->text));
}

bool fields_read(const Node *map, const Field *table, void *object, Arena *arena, Error *err)
{
    if (!node_expect(map, NODE_MAP, err))
        return false;
    for (size_t i = 0; i < map->keys.count; i++) {
        const Field *field = table;
        while (field->key && strcmp(field->key, map->keys.items[i]->text) != 0)
            field++;
        if (!field->key)
            return refuse_key(map->keys.items[i], table, err);
        if (field->read &&
            !field->read(map->values.items[i], (char *)object + field->offset, arena, err))
            return false;
    }
    return true;
}

bool field_text(const Node *node, void *target, Arena *arena, Error *err)
{
    (void)arena;
    *(const char **)target = node->text;
    return node_expect(node, NODE_TEXT, err);
}

bool field_words(const Node *node, void *target, Arena *arena, Error *err)
{
    Strings *words = target;

    *words = (Strings){arena_allocate(arena, node->values.count + 1, sizeof(char *)), 0, 0};
    if (node->kind == NODE_TEXT) {
        words->items[words->count++] = node->text;
        return true;
    }
    if (!node_expect(node, NODE_LIST, err))
        return false;
    FOR_EACH (item, &node->values) {
        if ((*item)->kind == NODE_MAP)
            return node_error(*item, err, "expected a single value; put quotes around {braces}");
        if (!field_text(*item, &words->items[words->count++], arena, err))
            return false;
    }
    return true;
}

static bool refuse_value(const Node *node, const char *wanted, Error *err)
{
    if (node->kind != NODE_TEXT)
        return node_error(node, err, "expected %s", wanted);
    return node_error(node, err, "expected %s, but found \"%.100s\"", wanted, node->text);
}

bool field_flag(const Node *node, void *target, Arena *arena, Error *err)
{
    Str text = str(node->text);

    (void)arena;
    *(bool *)target = str_is(text, "true") || str_is(text, "yes");
    return *(bool *)target || str_is(text, "false") || str_is(text, "no") ||
           refuse_value(node, "true or false", err);
}

bool field_whole(const Node *node, void *target, Arena *arena, Error *err)
{
    (void)arena;
    return (str_to_int(str(node->text), target) && *(int64_t *)target >= 0) ||
           refuse_value(node, "a whole number that is not negative", err);
}

bool field_number(const Node *node, void *target, Arena *arena, Error *err)
{
    (void)arena;
    return (parse_decimal(str(node->text), target) && *(double *)target >= 0) ||
           refuse_value(node, "a number that is not negative", err);
}

bool field_duration(const Node *node, void *target, Arena *arena, Error *err)
{
    (void)arena;
    return parse_duration(str(node->text), target) ||
           refuse_value(node, "a time from 1ms to 720h, such as 500ms or 1.5s", err);
}

bool field_bytes(const Node *node, void *target, Arena *arena, Error *err)
{
    (void)arena;
    return parse_bytes(str(node->text), target) ||
           refuse_value(node, "a size from 1B to 1024GiB, such as 256MiB", err);
}
