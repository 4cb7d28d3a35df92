/* Landlock's interface, spelled out because distributions' headers lag behind their kernels. */
#pragma once

#include <stdint.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    LANDLOCK_EXECUTE = 1 << 0,
    LANDLOCK_WRITE_FILE = 1 << 1,
    LANDLOCK_READ_FILE = 1 << 2,
    LANDLOCK_READ_FOLDER = 1 << 3,
    LANDLOCK_REFER = 1 << 13,    /* From version 2. */
    LANDLOCK_TRUNCATE = 1 << 14, /* From version 3. */

    LANDLOCK_SCOPE_SIGNAL = 1 << 1,
    LANDLOCK_VERSION_WITH_TRUNCATE = 3,
    LANDLOCK_VERSION_WITH_SCOPES = 6,
};

static inline int landlock_version(void)
{
    long version = syscall(SYS_landlock_create_ruleset, NULL, 0, 1);
    return version < 0 ? 0 : (int)version;
}

static inline int landlock_ruleset(uint64_t file_rights, uint64_t scopes)
{
    uint64_t handled[] = {file_rights, 0, scopes};
    return (int)syscall(SYS_landlock_create_ruleset, handled, sizeof handled, 0);
}

static inline int landlock_allow(int ruleset, int fd, uint64_t rights)
{
    struct __attribute__((packed)) {
        uint64_t rights;
        int32_t fd;
    } beneath = {rights, fd};
    return (int)syscall(SYS_landlock_add_rule, ruleset, 1, &beneath, 0);
}

static inline int landlock_enter(int ruleset)
{
    return (int)syscall(SYS_landlock_restrict_self, ruleset, 0);
}
