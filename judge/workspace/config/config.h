/* A workspace's config.yaml, or without one the user's. It is read once and never changed. */
#pragma once

#include "workspace/config/language.h"
#include "workspace/config/own_setup.h"
#include "workspace/config/problem.h"

enum { CONFIG_FORMAT = 1 };

typedef struct {
    Arena arena;
    const char *folder; /* The workspace, as a path from the current folder; NULL without one. */
    ARRAY(Problem) problems;
    Languages languages;
    const Node *language_changes; /* As config.yaml gives them; or NULL. */
    Limits compile_limits;
    OwnSetup own;
} Config;

/* The nearest workspace at or above the current folder, or NULL. */
char *config_find_workspace(void);
/* With no folder there are no problems, and only the built-in languages. */
bool config_load(Config *config, const char *folder, Error *err);
bool config_parse(Config *config, Str text, const char *folder, Error *err);
/* For one with no folder: adds $XDG_CONFIG_HOME/gauntlet/config.yaml, if that is there. */
bool config_add_users_file(Config *config, Error *err);
bool config_problem(const Config *config, const char *name, const Problem **problem, Error *err);
void config_free(Config *config);
DEFINE_AUTO(Config, config_free)
