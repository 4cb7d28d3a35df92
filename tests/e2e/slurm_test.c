/* --on slurm, against a real cluster of two nodes that the test starts in its own folder. */
#include "harness/harness.h"

#include "base/clock.h"

#include <arpa/inet.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#define PATIENCE (60 * SECOND)

static const char SLURM_CONF[] =
    "ClusterName=test\nSlurmctldHost=%s(127.0.0.1)\nSlurmctldPort=%d\nSlurmUser=root\nAuthType="
    "auth/munge\nCredType=cred/munge\n"
    "AuthInfo=socket=%s/munge.socket\nStateSaveLocation=%s\nSlurmdSpoolDir=%s/"
    "spool-%%n\nSlurmctldPidFile=%s/ctld.pid\n"
    "SlurmdPidFile=%s/%%n.pid\nProctrackType=proctrack/linuxproc\nTaskPlugin=task/"
    "none\nJobAcctGatherType=jobacct_gather/none\n"
    "MpiDefault=none\nMailProg=/bin/"
    "true\nCommunicationParameters=NoInAddrAny,NoCtldInAddrAny\nSlurmdParameters=config_overrides\n"
    "SchedulerParameters=batch_sched_delay=0,sched_interval=1\nReturnToService=2\nKillWait=2\n"
    "NodeName=n1 NodeHostname=%s NodeAddr=127.0.0.1 Port=%d CPUs=1\nNodeName=n2 NodeHostname=%s "
    "NodeAddr=127.0.0.1 Port=%d CPUs=1\n"
    "PartitionName=all Nodes=n1,n2 Default=YES State=UP\n";

static Process daemons[4];

static int free_port(void)
{
    AUTO(Fd) fd = socket(AF_INET, SOCK_STREAM, 0);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t length = sizeof address;

    assert_true(bind(fd, (void *)&address, length) == 0 &&
                getsockname(fd, (void *)&address, &length) == 0);
    return ntohs(address.sin_port);
}

/* Also at exit, for a test that failed half way. */
__attribute__((destructor)) static void stop_cluster(void)
{
    for (size_t i = COUNT(daemons); i--;) {
        if (!daemons[i].pid)
            continue;
        kill(daemons[i].pid, SIGKILL);
        AUTO(Ending) ending = process_finish(daemons[i]);
        daemons[i].pid = 0;
    }
}

static void wait_for_output(const char *const *command, const char *wanted)
{
    for (int64_t deadline = clock_now() + PATIENCE;; usleep(100000)) {
        Result result = await(process_start((Launch){0}, command));
        if (result.status == 0 && !strcmp(result.out, wanted))
            return;
        EXPECT(clock_now() < deadline, "%s says:\n%s%s", command[0], result.out, result.err);
    }
}

static void start_cluster(void)
{
    AUTO(Text) here = path_resolve("slurm");
    char host[256] = "";

    stop_cluster();
    need("sbatch");
    if (geteuid() != 0)
        skip_because("a Slurm cluster needs root");
    need("slurmctld");
    need("slurmd");
    need("munged");
    gethostname(host, sizeof host - 1);
    host[strcspn(host, ".")] = '\0';
    put("slurm/munge.key", "a key for this test alone, of more than thirty-two bytes");
    assert_int_equal(chmod("slurm/munge.key", 0600), 0);
    put("slurm/slurm.conf", format(SLURM_CONF, host, free_port(), here, here, here, here, here,
                                   host, free_port(), host, free_port()));
    setenv("SLURM_CONF", format("%s/slurm.conf", here), 1);
    daemons[0] = process_start(
        (Launch){.folder = here},
        WORDS("munged", "--foreground", "--force", format("--key-file=%s/munge.key", here),
              format("--socket=%s/munge.socket", here), format("--pid-file=%s/munge.pid", here),
              format("--seed-file=%s/munge.seed", here)));
    wait_for_output(WORDS("test", "-S", "slurm/munge.socket"), "");
    daemons[1] = process_start((Launch){.folder = here}, WORDS("slurmctld", "-D"));
    daemons[2] = process_start((Launch){.folder = here}, WORDS("slurmd", "-D", "-N", "n1"));
    daemons[3] = process_start((Launch){.folder = here}, WORDS("slurmd", "-D", "-N", "n2"));
    wait_for_output(WORDS("sinfo", "--noheader", "--format=%D %T"), "2 idle\n");
}

static void make_class(int pause)
{
    make_sum("    time_limit: 30s\n    groups: [{name: all, cases: \"*\", points: 10, scoring: "
             "each}]\n");
    put("cases/sum/2.in", "2 2\n");
    put("cases/sum/2.ans", "4\n");
    for (int i = 0; i < 6; i++)
        put(format("the class/student %d/a.c", i),
            format("#include <stdio.h>\n#include <unistd.h>\nint main() { int a, b; scanf(\"%%d "
                   "%%d\", &a, &b);\n"
                   "usleep(%d); printf(\"%%d\", a < %d ? a + b : 0); }",
                   pause, i));
}

/* The judge of a shard that is running a program. Slurm's steps are orphans, and so come to us. */
static pid_t wait_for_shard(pid_t head)
{
    for (int64_t deadline = clock_now() + PATIENCE; clock_now() < deadline; usleep(5000)) {
        pid_t found[128], below[16];
        for (size_t i = 0, count = process_descendants(getpid(), found, COUNT(found)); i < count;
             i++)
            for (size_t j = found[i] != head && process_is_named(found[i], "gauntlet")
                                ? process_descendants(found[i], below, COUNT(below))
                                : 0;
                 j--;)
                if (process_is_named(below[j], "program"))
                    return found[i];
    }
    give_up(__FILE__, __LINE__, "no shard runs a program");
}

TEST(a_killed_shard_changes_no_mark_and_ctrl_c_cancels)
{
    start_cluster();
    make_class(500000);
    Process head = start_gauntlet((Launch){0}, WORDS("grade", "sum", "the class", "--on", "slurm",
                                                     "--shards", "3", "--csv", "cluster.csv"));
    assert_int_equal(kill(wait_for_shard(head.pid), SIGKILL), 0);
    EXPECT_IN(EXPECT_STATUS(await(head), 1).err, "died, and is submitted again");
    EXPECT_EXIT(1, "grade", "sum", "the class", "--csv", "local.csv", "-j6");
    assert_string_equal(slurp("cluster.csv"), slurp("local.csv"));
    EXPECT_IN(slurp("cluster.csv"), "\"student 2\",WA,5,5,");
    EXPECT_NOT_IN(TOOL("ls").out, "gauntlet-shards");

    EXPECT_IN(
        EXPECT_EXIT(3, "grade", "sum", "the class", "--on", "slurm", "--sbatch=--partition=nowhere")
            .err,
        "sbatch failed: ");

    make_class(50000000);
    head = start_gauntlet((Launch){0},
                          WORDS("grade", "sum", "the class", "--on", "slurm", "--shards", "4"));
    wait_for_shard(head.pid);
    kill(-head.pid, SIGINT);
    EXPECT_STATUS(await(head), 128 + SIGINT);
    assert_string_equal(
        EXPECT_STATUS(TOOL("squeue", "--noheader", "--states=PENDING,RUNNING"), 0).out, "");
    wait_for_output(WORDS("squeue", "--noheader"), "");
    stop_cluster();
}

/* Slurm's tools as stand-ins. The shard takes a while, and shows only to one who asks rightly. */
TEST(a_shard_on_another_cluster_or_in_a_hidden_partition_is_not_dead)
{
    make_sum("");
    put("a.c", SUM_IN_C);
    put("bin/sbatch",
        "#!/bin/sh\necho x >>submitted\nwhile [ \"${1#-}\" != \"$1\" ]; do shift; done\n(sleep "
        "2.5; SLURM_ARRAY_TASK_ID=1 \"$@\") >/dev/null 2>&1 &\necho '7;far'\n");
    put("bin/squeue", "#!/bin/sh\ncase \"$SQUEUE_PARTITION$*\" in --clusters=far*--all*) printf "
                      "'CLUSTER: far\\n1\\n';; esac\n");
    TOOL("chmod", "+x", "bin/sbatch", "bin/squeue");
    Launch how = {.environment = {format("PATH=bin:%s", getenv("PATH")), "SQUEUE_PARTITION=mine"}};
    EXPECT_STATUS(GAUNTLET_AS(how, "grade", "sum", "a.c", "--on", "slurm"), 0);
    assert_string_equal(slurp("submitted"), "x\n");
}
