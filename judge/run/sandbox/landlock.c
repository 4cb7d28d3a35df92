/* The Landlock layer: the view may be read, the scratch folder written, and nothing else opened. */
#include "run/sandbox/landlock.h"

#include "run/sandbox/landlock_abi.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

static bool allow(int ruleset, const char *path, uint64_t rights, Error *err)
{
    AUTO(Fd) fd = open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC);
    struct stat status;

    if (fd < 0 || fstat(fd, &status) != 0)
        return error_system(err, "opening %s for Landlock", path);
    if (S_ISLNK(status.st_mode)) /* Its target has a rule of its own, or should have none. */
        return true;
    if (!S_ISDIR(status.st_mode))
        rights &= ~(uint64_t)LANDLOCK_READ_FOLDER;
    return landlock_allow(ruleset, fd, rights) == 0 ||
           error_system(err, "adding %s to Landlock", path);
}

bool landlock_confine(const Sandbox *sandbox, const View *view, int launcher, Error *err)
{
    const uint64_t reading = LANDLOCK_READ_FILE | LANDLOCK_READ_FOLDER;
    uint64_t everything = LANDLOCK_REFER - 1;

    if (sandbox->landlock >= 2)
        everything |= LANDLOCK_REFER;
    if (sandbox->landlock >= LANDLOCK_VERSION_WITH_TRUNCATE)
        everything |= LANDLOCK_TRUNCATE;
    AUTO(Fd) ruleset = landlock_ruleset(everything, 0);
    if (ruleset < 0)
        return error_system(err, "making a Landlock ruleset");

    FOR_EACH (path, &view->readable)
        if (!allow(ruleset, *path, reading | LANDLOCK_EXECUTE, err))
            return false;
    for (size_t i = 0; i < COUNT(VIEW_DEVICES); i++) {
        bool is_null = !strcmp(VIEW_DEVICES[i], "/dev/null");
        if (!allow(ruleset, VIEW_DEVICES[i], reading | (is_null ? LANDLOCK_WRITE_FILE : 0), err))
            return false;
    }
    if (!allow(ruleset, "/proc", reading, err) || !allow(ruleset, view->scratch, everything, err) ||
        (sandbox->namespaces && !allow(ruleset, "/tmp", everything, err)))
        return false;
    /* Only a launcher in a file needs this, and one in memory cannot have it. */
    landlock_allow(ruleset, launcher, LANDLOCK_READ_FILE | LANDLOCK_EXECUTE);
    return landlock_enter(ruleset) == 0 || error_system(err, "entering Landlock");
}
