#include "description/rules/forest.h"

/* These are Sleator and Tarjan's link-cut trees. Each tree is split into paths, and each path is a
 * splay tree in the order of depth. The top of a splay tree has as its parent the vertex that the
 * path hangs from, but is not its child. A flipped node's subtree is still to be reversed. */

static inline bool has_child(const ForestNode *nodes, int node, int child)
{
    return (nodes[node].children[0] == child) | (nodes[node].children[1] == child);
}

static inline void pass_flip_down(ForestNode *nodes, int node)
{
    ForestNode *own = &nodes[node];

    if (!own->is_flipped)
        return;
    *own = (ForestNode){{own->children[1], own->children[0]}, own->parent, false};
    nodes[own->children[0]].is_flipped ^= true;
    nodes[own->children[1]].is_flipped ^= true;
}

static inline int side_of(const ForestNode *nodes, int node)
{
    return nodes[nodes[node].parent].children[1] == node;
}

static inline void attach(ForestNode *nodes, int parent, int side, int child)
{
    nodes[parent].children[side] = child;
    nodes[child].parent = parent;
}

/* Two levels at a time. The node above learns of its new child only when its own turn comes, so
 * `old` is the child that it still has. */
static void splay(ForestNode *nodes, int node)
{
    int old = node, parent = nodes[node].parent;

    pass_flip_down(nodes, node);
    while (has_child(nodes, parent, old)) {
        int above = nodes[parent].parent, next = nodes[above].parent;
        bool has_two_steps = has_child(nodes, above, parent);
        if (has_two_steps)
            pass_flip_down(nodes, above);
        nodes[parent].children[nodes[parent].children[1] == old] = node;
        pass_flip_down(nodes, parent);
        pass_flip_down(nodes, node);
        int side = nodes[parent].children[1] == node;
        attach(nodes, parent, side, nodes[node].children[!side]);
        attach(nodes, node, !side, parent);
        if (!has_two_steps) {
            parent = above;
            break;
        }
        int upper_side = nodes[above].children[1] == parent,
            holder = side == upper_side ? parent : node;
        attach(nodes, above, upper_side, nodes[holder].children[!upper_side]);
        attach(nodes, holder, !upper_side, above);
        old = above;
        parent = next;
    }
    nodes[node].parent = parent;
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

/* Until the first cut, disjoint sets answer the questions. A node's parent then leads to its set's
 * leader, and in place of children it has its degree and the exclusive or of its neighbours. */
enum { DEGREE, NEIGHBOURS };

static int leader(ForestNode *nodes, int node)
{
    for (int above; (above = nodes[node].parent); node = above)
        if (nodes[above].parent)
            above = nodes[node].parent = nodes[above].parent;
    return node;
}

static void count_neighbour(ForestNode *node, int neighbour, int step)
{
    node->children[DEGREE] += step;
    node->children[NEIGHBOURS] ^= neighbour;
}

static bool unite(ForestNode *nodes, int from, int to)
{
    int a = leader(nodes, from), b = leader(nodes, to);

    if (a == b)
        return false;
    nodes[MAX(a, b)].parent = MIN(a, b);
    count_neighbour(&nodes[from], to, 1);
    count_neighbour(&nodes[to], from, 1);
    return true;
}

/* Takes off leaf after leaf, each of which hangs from its one neighbour as a path of its own. */
static void root_trees(Forest *forest)
{
    ForestNode *nodes = forest->nodes.items;

    for (int first = 1; first < (int)forest->nodes.count; first++)
        for (int leaf = first; nodes[leaf].children[DEGREE] == 1;
             leaf = nodes[leaf].children[NEIGHBOURS]) {
            nodes[leaf].children[DEGREE] = 0;
            count_neighbour(&nodes[nodes[leaf].children[NEIGHBOURS]], leaf, -1);
        }
    FOR_EACH (node, &forest->nodes)
        *node = (ForestNode){.parent = node->children[NEIGHBOURS]};
    forest->is_rooted = true;
}

bool forest_joins(Forest *forest, Key ends)
{
    int from = node_of(forest, ends.first), to = node_of(forest, ends.second);

    return forest->is_rooted ? expose_path(forest, from, to)
                             : leader(forest->nodes.items, from) == leader(forest->nodes.items, to);
}

bool forest_link(Forest *forest, Key edge)
{
    int from = node_of(forest, edge.first), to = node_of(forest, edge.second);

    if (!forest->is_rooted)
        return unite(forest->nodes.items, from, to);
    if ((forest->parted[0] != from || forest->parted[1] != to) && expose_path(forest, from, to))
        return false;
    forest->parted[0] = 0;
    forest->waiting[0] = from;
    forest->waiting[1] = to;
    return true;
}

/* Either one end's path hangs from the other end, or the two are neighbours on one path. */
void forest_cut(Forest *forest, Key edge)
{
    int from = node_of(forest, edge.first), to = node_of(forest, edge.second);
    ForestNode *nodes = forest->nodes.items;

    if (!forest->is_rooted)
        root_trees(forest);
    bool is_waiting = forest->waiting[0] == from && forest->waiting[1] == to;
    forest->parted[0] = forest->waiting[0] && !is_waiting ? 0 : from;
    forest->parted[1] = to;
    if (is_waiting) {
        forest->waiting[0] = 0;
        return;
    }
    splay(nodes, from);
    splay(nodes, to);
    if (!has_child(nodes, nodes[from].parent, from)) {
        nodes[nodes[from].parent == to ? from : to].parent = 0;
        return;
    }
    while (nodes[from].parent != to)
        from = nodes[from].parent;
    int side = side_of(nodes, from);
    nodes[to].children[side] = 0;
    /* The upper part goes on hanging where the whole path did. */
    nodes[from].parent = side ? 0 : nodes[to].parent;
    nodes[to].parent = side ? nodes[to].parent : 0;
}

void forest_free(Forest *forest)
{
    key_index_free(&forest->vertices);
    free(forest->nodes.items);
    *forest = (Forest){0};
}
