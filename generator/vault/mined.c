/* For each goal, the best of 5000000 passcodes and their scores. Written by miner/main.c. */
#include "goals.h"

/* clang-format off */

const VaultFind vault_mined_no_route[VAULT_RANKS] = {
    {"o1rjnr01sv3myds1nut16s80p", 340},
    {"v8i2haxc309zppyl5y44b6e6d1z", 332},
    {"0uz44njtmhd", 314},
    {"8r7l5zdguxczeviwu3j3p3irh0", 313},
    {"gq58ntmhiqynhry9", 309},
    {"31qu7jv3k8", 295},
    {"77bi7fzmoiv39l7y0wmarqssaz6gd2", 291},
    {"0qkknvr92rcynlc9p2f", 284},
};

const VaultFind vault_mined_tie[VAULT_RANKS] = {
    {"ksufaeojx7hy2mfprd8tjyh8gq11i92", 8},
    {"d7sn3y38q", 6},
    {"qxgnyimfa", 6},
    {"xqazte1wr0", 6},
    {"z2tyw9xwz4p", 6},
    {"odqzba04qyod", 6},
    {"1mnubsvmb49i7", 6},
    {"6ib6rbqvrpi5li", 6},
};

const VaultFind vault_mined_long_shortest[VAULT_RANKS] = {
    {"r3cy5rjc4czckzsoh28x", 74},
    {"zxloetyx", 64},
    {"29vj1sij3tl3fnz8yu70y", 64},
    {"rt1x6xgc95rt16lz0u8b6", 62},
    {"46ws1aww", 60},
    {"c441yrfjv0msaw", 60},
    {"pspurad9xx54kl", 60},
    {"kb3pa6zel097lgr", 60},
};

const VaultFind vault_mined_late_route[VAULT_RANKS] = {
    {"sb4e", 470},
    {"r3cy5rjc4czckzsoh28x", 453},
    {"vgt8huym56p", 436},
    {"29vj1sij3tl3fnz8yu70y", 427},
    {"2rzuh", 417},
    {"c441yrfjv0msaw", 416},
    {"bwbdaln", 415},
    {"z46g6xtsd6vrsk", 400},
};

const VaultFind vault_mined_long_longest[VAULT_RANKS] = {
    {"9kww9k2j5w6xmyat9c6ycczm", 2316},
    {"r2t9q00l5zd", 2304},
    {"cyhi2g2ng", 2198},
    {"lptqnpru1143p6cpwi", 2116},
    {"cubslvwwub6", 2098},
    {"wuldfl962x5t4ek70prvqpyxoj", 2064},
    {"k0g52m7", 2052},
    {"9j9uhbyb7c70z", 1916},
};

const VaultFind vault_mined_large_tree[VAULT_RANKS] = {
    {"pn8lesk0ilf", 429408},
    {"tbglnfky8479sd21abaauar", 424058},
    {"wce0t60h", 377894},
    {"uysh3opqcwyksxdxij1ymbva", 377622},
    {"8mymottql2yv1cl8pw", 369517},
    {"p1gkz", 360238},
    {"80x77152wl6zp19auczi", 345010},
    {"6aqaovg8ryb0u18nq4nh8totp98lrg", 342759},
};

const VaultFind vault_mined_dead_end[VAULT_RANKS] = {
    {"31z4715", 63},
    {"km7bl6v", 59},
    {"gawv3kld9uems6lxl3hjnz", 57},
    {"829cl2oaypezhjzc", 55},
    {"1b6n", 54},
    {"rgk62qnfvaxn7etdmzu1d91nv4x8am", 53},
    {"d7tzt68n", 52},
    {"l7ear6oaqv63zkfenkimcasku0", 51},
};

const VaultFind vault_mined_short_passcode[VAULT_RANKS] = {
    {"0", 500044},
    {"m", 500042},
    {"4", 500030},
    {"l", 500022},
    {"r", 500020},
    {"u", 500012},
    {"yg", 490},
    {"ny", 412},
};

const VaultFind vault_mined_long_passcode[VAULT_RANKS] = {
    {"38vczzoldlgx3gotlfmzx9gmcr41w1l5", 48},
    {"5oxwnyxtrlro9d1nswtqjpsst633b9bc", 48},
    {"kwoicdyyjxyhtnjsog8a5d67vupp7lv3", 48},
    {"ialq3fig0emstwzr84jfsfctricu79mm", 46},
    {"w157t8czqlq6y0l6kmej01azh5sdff42", 46},
    {"2xfpkelil853i3inbr1ct8prb6ghxq0u", 44},
    {"bqi3jdv97zfixrdhhwrsn6l3ne5ychso", 44},
    {"fcvg4gsg6u9zv75hp8nttjcdewk0yjho", 44},
};

const VaultFind vault_mined_needs_e[VAULT_RANKS] = {
    {"7pm", 593},
    {"c4c", 593},
    {"e6a", 593},
    {"i1a", 593},
    {"3j3t", 593},
    {"54g6", 593},
    {"7ef7", 593},
    {"9adl", 593},
};

const VaultFind vault_mined_revisit[VAULT_RANKS] = {
    {"5g4", 591},
    {"3sgf", 591},
    {"4933", 591},
    {"4uh9", 591},
    {"joql", 591},
    {"nbnu", 591},
    {"qbjp", 591},
    {"shvs", 591},
};

const VaultFind vault_mined_passes_vault[VAULT_RANKS] = {
    {"dy1643re7jl5yld9ltau1rbsuqb33jqw", 2940},
    {"q0r7su6axolwt7kde", 2904},
    {"ohpfwphus501yp4", 2887},
    {"lhdg8cogkix63xhvuqz9fjazlj", 2881},
    {"btsgd1p", 2880},
    {"gc9wzrh8xuhqww3c4", 2874},
    {"iv0gtlmtir", 2873},
    {"io8fv", 2861},
};

const VaultFind vault_mined_beyond_vault[VAULT_RANKS] = {
    {"c4c", 593},
    {"tbv", 593},
    {"1xqe", 593},
    {"b5fk", 593},
    {"bfa1", 593},
    {"e4tq", 593},
    {"ho6p", 593},
    {"torg", 593},
};
