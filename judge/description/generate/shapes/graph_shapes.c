/* The shapes of trees and graphs. The kit draws them, and wish_graph.c labels them. */
#include "description/generate/shapes/graph_shapes.h"

const Shape TREE_SHAPES[] = {
    {"bushy", .weight = 6},
    {"deep", .weight = 3},
    {"path", 2, .planned = {1, .with = "plain+far+max"}, .traits = IS_THIN},
    {"star", 2, .planned = {1}},
    {"caterpillar", 1, .planned = {1, .with = "far"}},
    {"broom", 1, .planned = {1, .with = "far"}},
    {"binary", 1, .planned = {1, .with = "far"}},
    {"arms", 1, .planned = {1, .with = "far"}, .traits = IS_THIN},
    {0},
};

const Shape GRAPH_SHAPES[] = {
    {"sparse", .weight = 9},
    {"dense", 3, .planned = {1}, .traits = IS_DENSE},
    {"disconnected", 2, .planned = {1, .ruled_out_by = EDGES_CONNECTED}},
    {"cycles", 2, .planned = {1, .ruled_out_by = EDGES_ACYCLIC}, .traits = IS_THIN},
    {"lattice", 1, .planned = {1}},
    {"hubs", 1, .planned = {1}},
    {"loops", 1, .planned = {1, .ruled_out_by = EDGES_NO_LOOPS}},
    {"parallel", 1, .planned = {1, .ruled_out_by = EDGES_NO_REPEATS}},
    {"layers", 1, .planned = {1}},
    {"anti-spfa", 0, .planned = {1, HAS_WEIGHTS}, .traits = IS_KILLER},
    {"anti-dijkstra", 0, .planned = {1, HAS_WEIGHTS}, .traits = IS_KILLER},
    {0},
};

const Shape LABEL_SHAPES[] = {
    {"shuffled", 2, .traits = IS_SHUFFLED},
    {"plain", .weight = 1},
    {0},
};
