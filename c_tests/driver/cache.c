/* The kernel cache. Run it in an empty folder. */
#define _GNU_SOURCE
#include "stage.h"
#include <fcntl.h>
#include <glob.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOBODY = 65534 };

/* Overrides the C library's, so that everything can be another user's without privileges. */
static bool is_someone_else;
uid_t geteuid(void) { return (uid_t)syscall(SYS_geteuid) + is_someone_else; }

/* A context builds its programs anew, as a process would. The scenario has one, and checks its results. */
static bool compiles(void) {
    size_t before = shim.source_builds;
    open_context();
    CHECK(play(open_queue_in_context) == QLIN_OK && play(scenario_named("copies")->play) == QLIN_OK);
    close_context();
    return shim.source_builds > before;
}

static size_t count_files(const char *pattern, char *first) {
    glob_t found = {0};
    size_t count = glob(pattern, GLOB_BRACE, NULL, &found) == 0 ? found.gl_pathc : 0;
    if (first && count) strcpy(first, found.gl_pathv[0]);
    globfree(&found);
    return count;
}

static struct stat status_of(const char *path) {
    struct stat status;
    CHECK(lstat(path, &status) == 0);
    return status;
}

static char entry[256];

static void use_folder(const char *folder) { CHECK(setenv("QLIN_CACHE_DIR", folder, 1) == 0); }

static void check_replaces_the_entry(void) {
    CHECK(compiles() && !compiles());
    CHECK(count_files("cache/{*,.[!.]*}", entry) == 1 && status_of(entry).st_mode == (S_IFREG | 0600));
}

static void check_child(pid_t child) {
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}

static void concurrent_writers(void) {
    pid_t writers[8];
    /* Each writes the entry again and again, while the others read it. */
    FOR(k, 8) if (!(writers[k] = fork())) {
        FOR(round, 50) if (compiles(), round < 49 && count_files("cache/*", entry)) unlink(entry);
        exit(0);
    }
    FOR(k, 8) check_child(writers[k]);
}

static void driver_change(void) {
    for (int version = 0; version < 3; version++) {
        pid_t child = fork();
        shim.driver_version = version == 1 ? "1.1" : "1.0";
        if (!child) use_folder("drivers"), exit(compiles() != (version < 2));
        check_child(child);
    }
}

static void damage(void) {
    off_t lengths[] = {status_of(entry).st_size - 1, 40, 31, 0, (off_t)64 << 30};
    FOR(k, 5) {
        CHECK(truncate(entry, lengths[k]) == 0);
        check_replaces_the_entry();
    }
    int file = open(entry, O_WRONLY);
    CHECK(pwrite(file, "\1", 1, 1000) == 1 && close(file) == 0);
    check_replaces_the_entry();
}

static void privacy(void) {
    char other_program[512];
    CHECK(status_of("cache").st_mode == (S_IFDIR | 0700));
    CHECK(chmod("cache", 0777) == 0 && chmod(entry, 0666) == 0);
    check_replaces_the_entry();
    CHECK(status_of("cache").st_mode == (S_IFDIR | 0777));

    CHECK(rename(entry, "target") == 0 && symlink("../target", entry) == 0);
    ino_t target = status_of("target").st_ino;
    check_replaces_the_entry();
    CHECK(status_of("target").st_ino == target);

    CHECK(unlink(entry) == 0 && mkfifo(entry, 0600) == 0);
    check_replaces_the_entry();

    CHECK(unlink(entry) == 0 && mkdir(entry, 0700) == 0 && compiles() && rmdir(entry) == 0);
    check_replaces_the_entry();

    /* Whoever may write in the folder can rename a sound entry. */
    snprintf(other_program, sizeof other_program, "drivers/%s", entry + strlen("cache/"));
    CHECK(unlink(other_program) == 0 && count_files("drivers/*", other_program) == 1);
    CHECK(rename(other_program, entry) == 0);
    check_replaces_the_entry();

    ino_t before = status_of(entry).st_ino;
    is_someone_else = true;
    CHECK(compiles() && compiles() && status_of(entry).st_ino == before);
    is_someone_else = false;
}

/* Sparse, and last used this many days after 1970. */
static void make_file(const char *path, off_t bytes, time_t day) {
    struct timespec times[2] = {{day * 86400, 0}, {day * 86400, 0}};
    int file = open(path, O_WRONLY | O_CREAT, 0600);
    CHECK((bytes == 0 || ftruncate(file, bytes) == 0) && futimens(file, times) == 0 && close(file) == 0);
}

static void eviction(void) {
    const char *stranger = "cache/0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef";
    make_file(entry, 0, 1);
    CHECK(!compiles() && status_of(entry).st_mtime > 86400);
    make_file(stranger, 1024 * MIB, 1);
    make_file("cache/.unfinished.qlin-kernel", 100 * MIB, 2);
    make_file("cache/old.qlin-kernel", 100 * MIB, 3);
    make_file("cache/newer.qlin-kernel", 100 * MIB, 4);
    make_file("cache/newest.qlin-kernel", 100 * MIB, 5);
    CHECK(symlink("../target", "cache/link.qlin-kernel") == 0);
    CHECK(unlink(entry) == 0 && compiles() && !compiles());
    CHECK(count_files("cache/{old,.unfinished}.*", NULL) == 0 && count_files("cache/{new*,link.*}", NULL) == 3);
    CHECK(status_of(stranger).st_size == 1024 * MIB);
}

static void small_file_limit(void) {
    struct rlimit before;
    use_folder("limited");
    CHECK(getrlimit(RLIMIT_FSIZE, &before) == 0);
    CHECK(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, before.rlim_max}) == 0);
    CHECK(compiles() && compiles());
    CHECK(setrlimit(RLIMIT_FSIZE, &before) == 0);
}

static void use_home(const char *name) {
    char folder[4096], home[4200];
    CHECK(getcwd(folder, sizeof folder));
    snprintf(home, sizeof home, "%s/%s", folder, name);
    CHECK(unsetenv("QLIN_CACHE_DIR") == 0 && unsetenv("XDG_CACHE_HOME") == 0 && setenv("HOME", home, 1) == 0);
}

static void homes(void) {
    use_folder("/dev/null/unusable");
    CHECK(compiles() && compiles());
    use_home("missing");
    CHECK(compiles() && compiles() && access("missing", F_OK) != 0);

    /* Root may write anywhere. */
    bool is_root = geteuid() == 0;
    CHECK(mkdir("home", 0500) == 0 && chmod(".", 0755) == 0);
    if (is_root) CHECK(chown("home", NOBODY, (gid_t)-1) == 0 && seteuid(NOBODY) == 0);
    use_home("home");
    CHECK(compiles() && compiles() && count_files("home/.cache", NULL) == 0);
    CHECK(chmod("home", 0700) == 0 && compiles() && count_files("home/.cache/qlin/*", entry) == 1);
    CHECK(chmod("home/.cache/qlin", 0500) == 0 && chmod(entry, 0400) == 0 && !compiles());
    CHECK(chmod("home/.cache/qlin", 0700) == 0);
    if (is_root) CHECK(seteuid(0) == 0);
}

int main(void) {
    choose_device("weak-cpu");
    alarm(600);
    umask(0);
    use_folder("cache");
    /* These fork, and so precede this process's own use of qlin. */
    driver_change();
    concurrent_writers();
    CHECK(count_files("cache/{*,.[!.]*}", entry) <= 1);
    unlink(entry);
    check_replaces_the_entry();
    damage();
    privacy();
    eviction();
    small_file_limit();
    homes();
    return 0;
}
