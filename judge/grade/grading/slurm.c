#include "grade/grading/slurm.h"

#include "base/clock.h"
#include "base/command.h"
#include "base/interrupt.h"
#include "grade/grading/shards.h"

#include <fcntl.h>
#include <unistd.h>

/* Slurm runs scripts only. This one is fixed, and all else reaches it as arguments. */
static const char SCRIPT[] = "#!/bin/sh\n"
                             "shards=$1 folder=$2\n"
                             "shift 2\n"
                             "exec \"$@\" --shard \"$SLURM_ARRAY_TASK_ID/$shards\" --out "
                             "\"$folder/$SLURM_ARRAY_TASK_ID.json\"\n";

/* By default a shard has about a minute's work, and an array stays within clusters' usual caps. */
enum { PER_SHARD = 25, MOST_BY_DEFAULT = 200 };
/* A node may fail once or twice. More often, it is the shard. */
enum { MOST_ATTEMPTS = 3 };
/* A file from a node may take a moment to show on a shared file system. */
enum { POLLS_UNTIL_DEAD = 3 };
#define FIRST_PERIOD (500 * MILLISECOND)
#define LONGEST_PERIOD (10 * SECOND)
/* Outlasts a restart of the controller. */
#define LONGEST_SILENCE (300 * SECOND)

typedef struct {
    int attempts, absences;
    bool done, queued;
} Task;

typedef struct {
    const Host *host;
    const SlurmOptions *run;
    Task *shards;           /* Counted from 1. */
    const char *folder;     /* That the nodes can write. Shard K leaves K.json there. */
    Strings jobs, clusters; /* A job's cluster is empty if it is the local one. */
} Array;

static bool submit(Array *array, const char *indexes, bool resume, Error *err)
{
    const SlurmOptions *run = array->run;
    AUTO(Text) logs = text_replace(array->folder, "%", "%%");
    AUTO(Strings) words = {0};
    AUTO(Buf) answer = {0};

    strings_add(&words, "sbatch");
    strings_add(&words, "--no-requeue");
    PUSH(&words, text_format("--cpus-per-task=%d", run->processors));
    strings_add_all(&words, run->sbatch_options);
    strings_add(&words, "--parsable");
    PUSH(&words, text_format("--job-name=%s", path_name(array->folder)));
    PUSH(&words, text_format("--array=%s", indexes));
    PUSH(&words, text_format("--output=%s/%%a.log", logs));
    PUSH(&words, path_join(array->folder, "shard.sh"));
    PUSH(&words, text_format("%zu", run->shards));
    strings_add(&words, array->folder);
    strings_add_all(&words, &run->command);
    if (resume)
        strings_add(&words, "--resume");
    if (!command_run(&words, &answer, err))
        return false;
    Str rest = str_trim(buf_view(&answer)), job = {0};
    str_split(&rest, ';', &job);
    PUSH(&array->jobs, str_copy(job));
    PUSH(&array->clusters, str_copy(rest));
    return true;
}

static void add_cluster(Strings *words, const char *cluster)
{
    if (*cluster)
        PUSH(words, text_format("--clusters=%s", cluster));
}

/* The user's defaults would hide jobs from squeue and scancel, or change what is printed. */
static void forget_filters(void)
{
    AUTO(Strings) names = {0};

    for (char **setting = environ; *setting; setting++)
        if (text_starts_with(*setting, "SQUEUE_") || text_starts_with(*setting, "SCANCEL_"))
            PUSH(&names, str_copy((Str){*setting, strcspn(*setting, "=")}));
    FOR_EACH (name, &names)
        unsetenv(*name);
}

static void cancel_jobs(const Array *array)
{
    for (size_t i = 0; i < array->jobs.count; i++) {
        AUTO(Strings) words = {0};
        AUTO(Buf) answer = {0};
        Error uncancelled;
        strings_add(&words, "scancel");
        add_cluster(&words, array->clusters.items[i]);
        strings_add(&words, array->jobs.items[i]);
        if (!command_run(&words, &answer, &uncancelled))
            host_warn(array->host, "%s", uncancelled.message);
    }
}

static bool ask_queue(Array *array, Error *err)
{
    AUTO(Strings) words = {0};
    AUTO(Buf) answer = {0};
    AUTO(Strings) clusters = {0};
    int64_t index;

    strings_add(&words, "squeue");
    FOR_EACH (cluster, &array->clusters)
        if (**cluster && !strings_contain(&clusters, *cluster))
            strings_add(&clusters, *cluster);
    AUTO(Text) list = strings_join(&clusters, ",");
    add_cluster(&words, list);
    strings_add(&words, "--all");
    strings_add(&words, "--noheader");
    strings_add(&words, "--array");
    strings_add(&words, "--format=%K");
    PUSH(&words, text_format("--name=%s", path_name(array->folder)));
    if (!command_run(&words, &answer, err))
        return false;
    for (size_t i = 1; i <= array->run->shards; i++)
        array->shards[i].queued = false;
    for (Str rest = buf_view(&answer), word; str_token(&rest, &word);)
        if (str_to_int(word, &index) && index >= 1 && (size_t)index <= array->run->shards)
            array->shards[index].queued = true;
    return true;
}

static bool replace_dead(Array *array, size_t index, Error *err)
{
    enum { SHOWN = 600 };
    AUTO(Text) log = text_format("%s/%zu.log", array->folder, index);
    AUTO(Text) number = text_format("%zu", index);
    AUTO(Buf) said = {0};

    array->shards[index].absences = 0;
    if (++array->shards[index].attempts < MOST_ATTEMPTS) {
        host_warn(array->host, "shard %zu died, and is submitted again", index);
        return submit(array, number, true, err);
    }
    if (!file_read(log, 64 * MIB, &said, err))
        return error_judge(err, "shard %zu died %d times and left no log; can the nodes write %s?",
                           index, MOST_ATTEMPTS, array->folder);
    return error_judge(err, "shard %zu died %d times; its log ends:\n%s", index, MOST_ATTEMPTS,
                       buf_text(&said) + said.length - MIN(said.length, SHOWN));
}

static bool check_shards(Array *array, size_t *done, Error *err)
{
    AUTO(Strings) files = {0};

    *done = 0;
    if (!folder_list(array->folder, &files, err))
        return false;
    for (size_t i = 1; i <= array->run->shards; i++) {
        Task *shard = &array->shards[i];
        AUTO(Text) result = text_format("%zu.json", i);
        shard->done = shard->done || strings_contain(&files, result);
        shard->absences = shard->done || shard->queued ? 0 : shard->absences + 1;
        *done += shard->done;
        if (shard->absences >= POLLS_UNTIL_DEAD && !replace_dead(array, i, err))
            return false;
    }
    return true;
}

static bool attend(Array *array, Error *err)
{
    AUTO(Text) script = path_join(array->folder, "shard.sh");
    AUTO(Text) all = text_format("1-%zu", array->run->shards);
    int64_t started = clock_now(), heard = started;

    if (!file_create(AT_FDCWD, script, str(SCRIPT), 0755, err) || !submit(array, all, false, err))
        return false;
    host_note(array->host, "Submitted %zu shards as Slurm job %s", array->run->shards,
              array->jobs.items[0]);
    for (size_t done = 0; done < array->run->shards;) {
        array->host->observer->progress("Shards finished", done, array->run->shards);
        /* Ever less often, to spare the controller. */
        if (!interrupt_poll(NULL, 0,
                            MIN(FIRST_PERIOD + (clock_now() - started) / 50, LONGEST_PERIOD), err))
            return false;
        if (!ask_queue(array, err)) {
            if (clock_now() - heard > LONGEST_SILENCE)
                return false;
            continue;
        }
        heard = clock_now();
        if (!check_shards(array, &done, err))
            return false;
    }
    return true;
}

bool slurm_grade(const Host *host, SlurmOptions options, size_t submissions, Grading *grading,
                 Error *err)
{
    AUTO(Text) prefix = path_resolve("gauntlet-shards-");
    AUTO(Fd) lock = 0;
    AUTO(TempFolder) folder = NULL;

    forget_filters();
    if (!temp_folder_claim(prefix, &folder, &lock, err))
        return false;
    options.shards =
        MIN(submissions,
            options.shards ? options.shards : MIN(2 + submissions / PER_SHARD, MOST_BY_DEFAULT));
    Array array = {host, &options, allocate(options.shards + 1, sizeof(Task)), .folder = folder};
    bool finished = attend(&array, err);
    if (!finished)
        cancel_jobs(&array);
    strings_free(&array.jobs);
    strings_free(&array.clusters);
    free(array.shards);

    AUTO(Strings) paths = {0};
    for (size_t i = 1; i <= options.shards; i++)
        PUSH(&paths, text_format("%s/%zu.json", folder, i));
    return finished && shards_merge(grading, &paths, err);
}
