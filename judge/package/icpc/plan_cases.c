#include "package/icpc/plan_cases.h"

#include "base/paths.h"
#include "workspace/config/fields.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_COUNT = 100, MOST_ITEMS = 100000 };

typedef struct {
    Arena *arena;
    PlanItems *items;
    const Strings *roots;          /* The folders of data/ that are read, in that order. */
    int64_t numbered, last_number; /* Cases are numbered across all lists. */
} PlanReader;

typedef struct {
    int64_t values[MOST_COUNT];
    size_t count;
    int width;
} Counts;

static bool is_case(const Node *node)
{
    FOR_EACH (key, &node->keys)
        if (text_matches((*key)->text, "^(copy|generate|count|match|in|ans|out|hint|desc|"
                                       "interaction|yaml|(in|ans)\\.(statement|download))$"))
            return true;
    return node->kind != NODE_MAP;
}

static int width_of(int64_t number)
{
    return snprintf(NULL, 0, "%" PRId64, number);
}

/* N, a list, or A..=B. */
static bool read_counts(const Node *item, Counts *counts, Error *err)
{
    const Node *node = node_get(item, "count");

    *counts = (Counts){.values = {1}, .count = 1, .width = 1};
    if (!node)
        return true;
    const char *text = node->text ? node->text : "1", *dots = strstr(text, "..=");
    int64_t low = 1, high = 0;
    bool read = str_to_int(str(dots ? dots + 3 : text), &high) &&
                (!dots || str_to_int((Str){text, (size_t)(dots - text)}, &low)) &&
                low > INT32_MIN && high < INT32_MAX && low <= high && high - low < MOST_COUNT;

    counts->count = 0;
    for (int64_t value = low; read && value <= high && !node->values.count; value++)
        counts->values[counts->count++] = value;
    for (size_t i = 0; read && i < node->values.count; i++) {
        int64_t value = 0;
        read = i < MOST_COUNT && str_to_int(str(node->values.items[i]->text), &value) &&
               value > INT32_MIN && value < INT32_MAX;
        if (read)
            counts->values[counts->count++] = value;
        low = i ? MIN(low, value) : value;
        high = i ? MAX(high, value) : value;
    }
    counts->width =
        read && high - low + 1 == (int64_t)counts->count ? MAX(width_of(low), width_of(high)) : 0;
    return read || node_error(node, err, "a count is a number, a list or A..=B, for 1 to %d cases",
                              MOST_COUNT);
}

/* A folder's `data` is one mapping, or a list of them. */
static const Node *mapping_at(const Node *data, size_t index)
{
    if (!data || data->kind != NODE_LIST)
        return index ? NULL : data;
    return index < data->values.count ? data->values.items[index] : NULL;
}

static bool count_numbered(PlanReader *reader, const Node *folder, Error *err)
{
    const Node *data = node_get(folder, "data"), *mapping;

    for (size_t i = 0; (mapping = mapping_at(data, i)); i++) {
        if (!node_expect(mapping, NODE_MAP, err))
            return false;
        FOR_EACH (child, &mapping->values) {
            Counts counts = {0};
            if (!(is_case(*child) ? read_counts(*child, &counts, err)
                                  : count_numbered(reader, *child, err)))
                return false;
            reader->numbered += data->kind == NODE_LIST ? (int64_t)counts.count : 0;
        }
    }
    return true;
}

static PlanItem child_of(const PlanItem *parent, const char *key, const Node *node)
{
    const Node *salt = node_get(node, "random_salt"), *solution = node_get(node, "solution");

    return (PlanItem){NULL,
                      key,
                      NULL,
                      node,
                      !is_case(node),
                      1,
                      salt && salt->text ? salt->text : parent->salt,
                      solution ? solution : parent->solution};
}

/* `total` is 0 in a mapping, which does not number its entries. */
static const char *child_path(PlanReader *reader, const PlanItem *parent, const char *key,
                              int64_t number, int64_t total, const char *suffix)
{
    AUTO(Text) prefix =
        total ? text_format("%0*" PRId64 "%s", width_of(total), number, *key ? "-" : "")
              : text_copy("");

    return arena_keep(reader->arena, text_format("%s%s%s%s%s", parent->path,
                                                 *parent->path ? "/" : "", prefix, key, suffix));
}

static bool add_cases(PlanReader *reader, const PlanItem *parent, PlanItem item, bool is_numbered,
                      Error *err)
{
    Counts counts;

    if (!read_counts(item.node, &counts, err))
        return false;
    for (size_t i = 0; i < counts.count; i++) {
        AUTO(Text) suffix = node_get(item.node, "count")
                                ? text_format("-%0*" PRId64, counts.width, counts.values[i])
                                : text_copy("");
        item.count_value = counts.values[i];
        item.path = child_path(reader, parent, item.key, reader->last_number += is_numbered,
                               is_numbered ? reader->numbered : 0, suffix);
        PUSH(reader->items, item);
    }
    return true;
}

/* An included case keeps its name, in the including folder. */
static bool add_included(PlanReader *reader, const PlanItem *folder, Error *err)
{
    const Node *list = node_get(folder->node, "include");
    size_t known = reader->items->count;

    for (size_t i = 0; list && i < list->values.count; i++) {
        const char *source = NULL;
        for (size_t j = 0; j < known && !source; j++)
            if (str_is(str(list->values.items[i]->text), reader->items->items[j].key))
                source = reader->items->items[j].path;
        if (!source)
            return node_error(list->values.items[i], err, "no earlier case or group has this key");
        for (size_t j = 0; j < known; j++) {
            PlanItem copy = reader->items->items[j];
            if (copy.is_folder || !path_within(copy.path, source))
                continue;
            copy.original = copy.original ? copy.original : copy.path;
            copy.path = child_path(reader, folder, path_name(copy.path), 0, 0, "");
            PUSH(reader->items, copy);
        }
    }
    return true;
}

static bool add_folder(PlanReader *reader, const PlanItem *folder, Error *err)
{
    const Node *data = node_get(folder->node, "data"), *mapping;
    int64_t groups = 0, number = 0;

    PUSH(reader->items, *folder);
    for (size_t i = 0; (mapping = mapping_at(data, i)) && data->kind == NODE_LIST; i++)
        FOR_EACH (child, &mapping->values)
            groups += !is_case(*child);
    for (size_t i = 0; (mapping = mapping_at(data, i)); i++) {
        AUTO(Strings) keys = {0};
        FOR_EACH (key, &mapping->keys)
            if (*folder->path)
                strings_add(&keys, (*key)->text);
        strings_sort(&keys);
        FOR_EACH (root, reader->roots)
            if (!*folder->path && node_get(mapping, *root))
                strings_add(&keys, *root);
        FOR_EACH (key, &keys) {
            PlanItem child = child_of(folder, arena_keep(reader->arena, text_copy(*key)),
                                      node_get(mapping, *key));
            if (!text_matches(*key, data->kind == NODE_LIST ? "^([[:alnum:]_][[:alnum:]_.-]*)?$"
                                                            : "^[[:alnum:]_][[:alnum:]_.-]*$"))
                return node_error(child.node, err, "\"%.100s\" cannot name a case or a group",
                                  *key);
            child.path =
                child.is_folder ? child_path(reader, folder, *key, ++number, groups, "") : NULL;
            if (!(child.is_folder ? add_folder(reader, &child, err)
                                  : add_cases(reader, folder, child, data->kind == NODE_LIST, err)))
                return false;
            if (reader->items->count > MOST_ITEMS)
                return node_error(child.node, err, "a problem may plan at most %d cases",
                                  MOST_ITEMS);
        }
    }
    return add_included(reader, folder, err);
}

static bool list_items(const Node *root, const Strings *roots, Arena *arena, PlanItems *items,
                       Error *err)
{
    PlanReader reader = {arena, items, .roots = roots};
    PlanItem top = child_of(&(PlanItem){.salt = ""}, "", root);

    top.path = "";
    top.is_folder = true;
    return count_numbered(&reader, root, err) && add_folder(&reader, &top, err);
}

bool plan_list_items(const Node *root, Arena *arena, PlanItems *items, Error *err)
{
    return list_items(root, STRINGS("sample", "secret"), arena, items, err);
}

/* In BAPCtools' order, for a folder may include the cases of those before it. */
bool plan_list_with_self_tests(const Node *root, Arena *arena, PlanItems *items, Error *err)
{
    return list_items(root,
                      STRINGS("sample", "secret", "invalid_output", "invalid_outputs",
                              "invalid_answer", "invalid_answers", "invalid_input",
                              "invalid_inputs", "bad", "valid_output", "valid_outputs"),
                      arena, items, err);
}
