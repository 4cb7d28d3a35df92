/* parents(p) and parents(p, -1): a rooted tree whose vertices come in any order. See PropertyType
 * for the functions. */
#pragma once

#include "description/rules/group.h"

/* The vertices count from 0 here. Without a mark, vertex 0 is the root and has no row. */
typedef struct {
    int vertices;
    int first;  /* The vertex of the first row. */
    Wide label; /* Of vertex 0. */
    bool has_mark;
    Wide mark; /* What the root has in place of a parent. */
} ParentList;

ParentList parent_list(const Group *group);
/* Of the row's parent; NONE if that is no vertex. */
int parent_list_vertex(const ParentList *list, int64_t value);
const char *check_parents(const Group *group, Blame *blame);
bool prepare_parents(Description *description, Property *property, Error *err);
