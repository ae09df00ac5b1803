#include "profile/run.h"

#include "commands.h"
#include "folders.h"
#include "preload/record/counts_file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define PRELOAD_FILE "libflopwatch-preload.so"

enum { CANNOT_EXECUTE = 126, NOT_FOUND = 127, SIGNAL_STATUS = 128 };
enum { COLLECTING_NANOSECONDS = 100000000 };

/* Beside the program, as installed or as built. */
static char *find_preload(void)
{
    char *folder = realpath("/proc/self/exe", NULL);
    if (!folder)
        fw_refuse("cannot find this program's own file: %s", strerror(errno));
    *strrchr(folder, '/') = '\0';
    const char *const places[] = {FW_BIN_TO_LIB, "../lib"};
    char *found = NULL;
    for (size_t i = 0; !found && i < sizeof places / sizeof places[0]; i++) {
        char *path = fw_new_text("%s/%s/" PRELOAD_FILE, folder, places[i]);
        found = realpath(path, NULL);
        free(path);
    }
    if (!found)
        fw_refuse("profile needs " PRELOAD_FILE ", which is not in %s/" FW_BIN_TO_LIB, folder);
    free(folder);
    return found;
}

/* The dynamic linker splits LD_PRELOAD at blanks and colons, and expands dollars. */
static char *plain_path_to(char *library, const char *counts_folder)
{
    static const char special[] = " :$";
    if (!strpbrk(library, special))
        return library;
    char *link = fw_new_text("%s/" PRELOAD_FILE, counts_folder);
    if (strpbrk(link, special))
        fw_refuse("cannot preload %s: set TMPDIR to a path without blanks, colons or $", library);
    fw_need_written(link, symlink(library, link) == 0 ? 0 : errno);
    free(library);
    return link;
}

static void append_to_variable(const char *name, const char *part)
{
    char *value = NULL;
    fw_append_text(&value, ":", getenv(name));
    fw_append_text(&value, ":", part);
    FW_NEED_MEMORY(setenv(name, value, 1) == 0);
    free(value);
}

/* NVTX calls the library that a variable names. Nsight may be there first. */
static void inject_unless_taken(const char *variable, const char *library)
{
    const char *injection = getenv(variable);
    if (!injection || !*injection || strstr(injection, "libflopwatch"))
        FW_NEED_MEMORY(setenv(variable, library, 1) == 0);
}

static void prepare_environment(const char *counts_folder)
{
    char *library = plain_path_to(find_preload(), counts_folder);
    append_to_variable("LD_PRELOAD", library);
    inject_unless_taken("NVTX_INJECTION64_PATH", library);
    free(library);
    /* Or a program built with AddressSanitizer would refuse to start. */
    append_to_variable("ASAN_OPTIONS", "verify_asan_link_order=0");
    FW_NEED_MEMORY(setenv(FW_COUNTS_VARIABLE, counts_folder, 1) == 0);
}

/* What this process inherited, and the program inherits in turn. */
typedef struct {
    sigset_t mask;
    struct sigaction child_action;
} signal_state;

/* `failure` is closed by a successful exec. */
_Noreturn static void become_program(char *const *words, const signal_state *inherited, int failure)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* the one signal that cannot be passed on */
    sigaction(SIGCHLD, &inherited->child_action, NULL);
    sigprocmask(SIG_SETMASK, &inherited->mask, NULL);
    execvp(words[0], words);
    const int error = errno;
    _exit(write(failure, &error, sizeof error) < 0 ? CANNOT_EXECUTE : NOT_FOUND);
}

static pid_t start_program(char *const *words, const signal_state *inherited)
{
    int failure[2], error = 0;
    const pid_t process = pipe2(failure, O_CLOEXEC) == 0 ? fork() : -1;
    if (process < 0)
        fw_refuse("cannot start a process: %s", strerror(errno));
    if (process == 0)
        become_program(words, inherited, failure[1]);
    close(failure[1]);
    if (read(failure[0], &error, sizeof error) > 0) {
        fw_note("cannot run %s: %s", fw_text_excerpt(words[0]).text, strerror(error));
        exit(error == ENOENT ? NOT_FOUND : CANNOT_EXECUTE);
    }
    close(failure[0]);
    return process;
}

/* A signal from the terminal reaches the program by itself, but for the hang-up of a session that
 * this process leads. One from the program was meant for its parent or its group. */
static bool is_meant_for_program(const siginfo_t *signal, pid_t process)
{
    if (signal->si_code == SI_KERNEL)
        return signal->si_signo == SIGALRM || (signal->si_signo == SIGHUP && getsid(0) == getpid());
    return signal->si_signo != SIGCHLD && signal->si_pid != process;
}

int fw_run_profiled(char *const *words, const char *counts_folder, fw_samples *samples)
{
    prepare_environment(counts_folder);
    const int numbers[] = {SIGCHLD, SIGHUP,  SIGINT,  SIGQUIT, SIGTERM,
                           SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU};
    sigset_t awaited;
    sigemptyset(&awaited);
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++)
        sigaddset(&awaited, numbers[i]);
    /* They stay blocked, so that a second Ctrl-C does not cost the profile. */
    signal_state inherited;
    sigprocmask(SIG_BLOCK, &awaited, &inherited.mask);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &inherited.child_action);

    const pid_t process = start_program(words, &inherited);
    signal(SIGPIPE, SIG_IGN); /* a closed stderr must not change the status */
    int status = 0;
    while (waitpid(process, &status, WNOHANG) == 0) {
        siginfo_t signal;
        const struct timespec pause = {.tv_nsec = COLLECTING_NANOSECONDS};
        if (sigtimedwait(&awaited, &signal, &pause) < 0)
            fw_samples_collect(samples, false);
        else if (is_meant_for_program(&signal, process))
            kill(process, signal.si_signo);
    }
    return status;
}

int fw_end_like_program(int status)
{
    if (!WIFSIGNALED(status))
        return WEXITSTATUS(status);
    const int number = WTERMSIG(status);
    fw_remove_scratch_folder();
    fflush(NULL);
    /* The program's core dump is the one to keep. */
    prctl(PR_SET_DUMPABLE, 0);
    sigset_t fatal;
    sigemptyset(&fatal);
    sigaddset(&fatal, number);
    signal(number, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &fatal, NULL);
    raise(number);
    return SIGNAL_STATUS + number;
}
