#include "run/sandbox/probe.h"

#include "base/assets.h"
#include "base/interrupt.h"
#include "run/sandbox/box.h"
#include "run/sandbox/filter.h"
#include "run/sandbox/landlock_abi.h"
#include "run/sandbox/view.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/random.h>

enum { MEMFD_EXECUTABLE = 0x10 }; /* From Linux 6.3. */

/* Programs and libraries, but none of the places where people and services keep data. */
static const char SYSTEM_PATHS[] =
    "/bin /sbin /lib /lib32 /lib64 /usr/bin /usr/sbin /usr/lib /usr/lib32 /usr/lib64 /usr/libexec "
    "/usr/include /usr/share /usr/local/bin /usr/local/lib /usr/local/include /nix/store "
    "/gnu/store /etc/alternatives /etc/ld.so.cache";

/* For a host that runs nothing from memory, as with vm.memfd_noexec=2. */
static bool load_launcher_from_file(Sandbox *sandbox, Error *err)
{
    AUTO(Text) path = path_join(sandbox->folder, "sandbox-init");

    return file_create(AT_FDCWD, path, asset("launcher"), 0500, err) &&
           (((sandbox->launcher = open(path, O_RDONLY | O_CLOEXEC)) >= 0 &&
             access(path, X_OK) == 0) ||
            error_system(err, "cannot run the sandbox's launcher %s", path));
}

static bool load_launcher(Sandbox *sandbox, Error *err)
{
    const unsigned flags = MFD_CLOEXEC | MFD_ALLOW_SEALING;

    sandbox->launcher = memfd_create("sandbox-init", flags | MEMFD_EXECUTABLE);
    if (sandbox->launcher < 0 && errno == EACCES)
        return load_launcher_from_file(sandbox, err);
    if (sandbox->launcher < 0 && errno == EINVAL)
        sandbox->launcher = memfd_create("sandbox-init", flags);
    if (sandbox->launcher < 0 || !fd_write(sandbox->launcher, asset("launcher")) ||
        fcntl(sandbox->launcher, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK) != 0)
        return error_system(err, "cannot load the sandbox's launcher");
    return true;
}

static int find_landlock(void)
{
    int64_t most;
    int version = landlock_version();

    if (str_to_int(str(getenv("GAUNTLET_LANDLOCK_VERSION")), &most) && most >= 0)
        return (int)MIN(version, most);
    return version;
}

/* Some hosts grant a namespace and then refuse what it is for, so try a whole box. Root goes
 * without a user namespace if it can, because one would cut it off from other users' files. */
static void find_namespaces(Sandbox *sandbox)
{
    const int plain = CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC;
    const BoxPolicy policy = {.scratch_limit = MIB};
    Error err;

    for (bool as_user = geteuid() != 0;; as_user = true) {
        AUTO(Box) box = {0};
        sandbox->namespaces = plain | (as_user ? CLONE_NEWUSER : 0);
        if (box_open(&box, sandbox, &policy, &err))
            return;
        if (as_user)
            break;
    }
    sandbox->namespaces = 0;
    snprintf(sandbox->namespace_refusal, sizeof sandbox->namespace_refusal, "%.250s", err.message);
}

bool sandbox_open(Sandbox *sandbox, bool enabled, const char *folder, const Strings *hidden,
                  Error *err)
{
    View view = {0};

    sched_getaffinity(0, sizeof sandbox->processors, &sandbox->processors);
    sandbox->folder = path_resolve(folder);
    FOR_EACH (path, hidden)
        PUSH(&sandbox->hidden, path_resolve(*path));
    for (Str rest = str(SYSTEM_PATHS), token; str_token(&rest, &token);) {
        AUTO(Text) path = str_copy(token);
        view_add(&view, sandbox, path);
    }
    sandbox->system = view.readable;
    if (!load_launcher(sandbox, err))
        return false;
    if (!enabled)
        return true;

    if (getrandom(&sandbox->key, sizeof sandbox->key, 0) != sizeof sandbox->key ||
        getrandom(&sandbox->fork_key, sizeof sandbox->key, 0) != sizeof sandbox->key)
        return error_system(err, "cannot get random bytes");
    sandbox->key |= KEY_MARK;
    sandbox->fork_key |= KEY_MARK;
    sandbox->landlock = find_landlock();
    find_namespaces(sandbox);
    if (interrupt_pending())
        return error_interrupted(err);
    sandbox->seccomp = filter_supported();
    return !sandbox->seccomp || (filter_build(sandbox, false, &sandbox->filters[false], err) &&
                                 filter_build(sandbox, true, &sandbox->filters[true], err));
}
