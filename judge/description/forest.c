#include "description/forest.h"

/* These are Sleator and Tarjan's link-cut trees. Each tree is split into paths, and each path is a
 * splay tree in the order of depth. The top of a splay tree has as its parent the vertex that the
 * path hangs from, but is not its child. A flipped node's subtree is still to be reversed. */

static bool is_top(const ForestNode *nodes, int node)
{
    const int32_t *siblings = nodes[nodes[node].parent].children;

    return siblings[0] != node && siblings[1] != node;
}

static void pass_flip_down(ForestNode *nodes, int node)
{
    ForestNode *own = &nodes[node];

    if (!own->is_flipped)
        return;
    *own = (ForestNode){{own->children[1], own->children[0]}, own->parent, false};
    nodes[own->children[0]].is_flipped ^= true;
    nodes[own->children[1]].is_flipped ^= true;
}

static int side_of(const ForestNode *nodes, int node)
{
    return nodes[nodes[node].parent].children[1] == node;
}

static void rotate_up(ForestNode *nodes, int node)
{
    int parent = nodes[node].parent, side = side_of(nodes, node),
        moved = nodes[node].children[!side];

    if (!is_top(nodes, parent))
        nodes[nodes[parent].parent].children[side_of(nodes, parent)] = node;
    nodes[node].parent = nodes[parent].parent;
    nodes[node].children[!side] = parent;
    nodes[parent].parent = node;
    nodes[parent].children[side] = moved;
    nodes[moved].parent = parent;
}

static void splay(ForestNode *nodes, int node)
{
    while (!is_top(nodes, node)) {
        int parent = nodes[node].parent;
        bool has_two_steps = !is_top(nodes, parent);
        if (has_two_steps)
            pass_flip_down(nodes, nodes[parent].parent);
        pass_flip_down(nodes, parent);
        pass_flip_down(nodes, node);
        if (has_two_steps)
            rotate_up(nodes, side_of(nodes, node) == side_of(nodes, parent) ? parent : node);
        rotate_up(nodes, node);
    }
    pass_flip_down(nodes, node);
}

/* Makes one splay tree of the path from the root to the node, with the node on top. */
static void expose(ForestNode *nodes, int node)
{
    for (int below = 0, at = node; at; below = at, at = nodes[at].parent) {
        splay(nodes, at);
        nodes[at].children[1] = below;
    }
    splay(nodes, node);
}

static void make_root(ForestNode *nodes, int node)
{
    expose(nodes, node);
    nodes[node].is_flipped ^= true;
}

static int node_of(Forest *forest, int64_t vertex)
{
    int node = key_index_add(&forest->vertices, (Key){vertex, 0}) + 1;

    while (forest->nodes.count <= (size_t)node)
        PUSH(&forest->nodes, (ForestNode){0});
    return node;
}

/* If the two are in one tree, the first is now its root and the second is on top of their path. */
static bool expose_path(Forest *forest, int from, int to)
{
    ForestNode *nodes = forest->nodes.items;

    if (forest->waiting[0]) {
        make_root(nodes, forest->waiting[0]);
        nodes[forest->waiting[0]].parent = forest->waiting[1];
        forest->waiting[0] = 0;
    }
    make_root(nodes, from);
    expose(nodes, to);
    return from == to || nodes[from].parent;
}

bool forest_joins(Forest *forest, Key ends)
{
    int from = node_of(forest, ends.first), to = node_of(forest, ends.second);

    return expose_path(forest, from, to);
}

bool forest_link(Forest *forest, Key edge)
{
    int from = node_of(forest, edge.first), to = node_of(forest, edge.second);

    if (expose_path(forest, from, to))
        return false;
    forest->waiting[0] = from;
    forest->waiting[1] = to;
    return true;
}

void forest_cut(Forest *forest, Key edge)
{
    int from = node_of(forest, edge.first), to = node_of(forest, edge.second);

    if (forest->waiting[0] == from && forest->waiting[1] == to) {
        forest->waiting[0] = 0;
        return;
    }
    expose_path(forest, from, to);
    forest->nodes.items[to].children[0] = 0;
    forest->nodes.items[from].parent = 0;
}

void forest_free(Forest *forest)
{
    key_index_free(&forest->vertices);
    free(forest->nodes.items);
    *forest = (Forest){0};
}
