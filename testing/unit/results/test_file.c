#include "support/test.h"

#include "base/file.h"
#include "support/stderr_capture.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

static char folder[] = "test_file-XXXXXX";

static int save(const char *path, const char *text, int repeats)
{
    fw_file file;
    int error = fw_file_open(&file, path);
    while (!error && repeats-- > 0)
        fputs(text, file.stream);
    return error ? error : fw_file_commit(&file);
}

static void assert_holds(const char *path, const char *expected)
{
    char text[64] = "";
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    assert_string_equal(text, expected);
}

TEST(the_old_file_stays_until_the_new_one_is_whole)
{
    assert_int_equal(save("run", "old", 1), 0);
    assert_int_equal(chmod("run", 0640), 0);
    fw_file file;
    assert_int_equal(fw_file_open(&file, "run"), 0);
    fputs("new", file.stream);
    fflush(file.stream);
    assert_holds("run", "old");
    assert_int_equal(fw_file_commit(&file), 0);
    assert_holds("run", "new");
    struct stat status;
    assert_int_equal(stat("run", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
}

TEST(a_full_disk_leaves_the_old_file)
{
    assert_int_equal(save("run", "old", 1), 0);
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, before.rlim_max});
    int error = save("run", "0123456789", 10000);
    setrlimit(RLIMIT_FSIZE, &before);
    assert_int_equal(error, EFBIG);
    assert_holds("run", "old");
    assert_int_equal(save("/dev/full", "x", 1), ENOSPC);
}

TEST(a_kill_while_writing_leaves_the_old_file)
{
    assert_int_equal(save("run", "old", 1), 0);
    if (fork() == 0) {
        fw_file file;
        if (fw_file_open(&file, "run") == 0 && fputs("half", file.stream) >= 0 &&
            fflush(file.stream) == 0)
            raise(SIGKILL);
        _exit(1);
    }
    int status = 0;
    wait(&status);
    assert_true(WIFSIGNALED(status));
    assert_holds("run", "old");
    assert_int_equal(save("run", "new", 1), 0);
    assert_holds("run", "new");

    /* A file system without unnamed files is left with a hidden one, never taken for results. */
    glob_t found;
    assert_int_equal(glob("*", 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, 1);
    globfree(&found);
    if (glob(".flopwatch-*", 0, NULL, &found) == 0) {
        unlink(found.gl_pathv[0]);
        assert_int_equal(open(".", O_TMPFILE | O_WRONLY, 0600), -1);
    }
    globfree(&found);
}

TEST(what_another_user_left_in_an_open_folder_is_not_used)
{
    const uid_t other = geteuid() + 1;
    assert_int_equal(save("run", "old", 1), 0);
    assert_int_equal(mkdir("open", 0700), 0);
    assert_int_equal(chmod("open", 01777), 0);
    assert_int_equal(symlink("../run", "open/link") | fw_make_folder("open/job", 0777), 0);
    assert_int_equal(fw_make_folder("open/job", 0777), EEXIST);
    assert_int_equal(save("open/link", "own", 1), 0);
    const bool may_give = lchown("open/link", other, -1) == 0 && lchown("open/job", other, -1) == 0;
    if (may_give) {
        assert_int_equal(save("open/link", "other's", 1), EACCES);
        assert_int_equal(fw_make_folder("open/job", 0777), EACCES);
        assert_holds("run", "own");
        assert_int_equal(chmod("open", 0770), 0); /* a group's members trust one another */
        assert_int_equal(save("open/link", "colleague's", 1), 0);
        assert_int_equal(fw_make_folder("open/job", 0777), EEXIST);
    }
    assert_int_equal(unlink("open/link") | rmdir("open/job"), 0);
    assert_int_equal(rmdir("open"), 0);
    if (!may_give)
        skip();
}

TEST(a_link_is_followed_even_to_a_new_file)
{
    assert_int_equal(symlink("target", "link"), 0);
    assert_int_equal(save("link", "through", 1), 0);
    assert_holds("target", "through");
    assert_int_equal(unlink("target"), 0);
    assert_int_equal(symlink("link", "target"), 0);
    assert_int_equal(save("link", "x", 1), ELOOP);
    assert_int_equal(unlink("link") | unlink("target"), 0);
}

TEST(a_redirected_standard_stream_is_added_to)
{
    stderr_capture capture;
    stderr_capture_begin(&capture);
    fputs("before ", stderr);
    int error = save("/dev/stderr", "report", 1);
    fputs(" after", stderr);
    assert_string_equal(stderr_capture_end(&capture), "before report after");
    assert_int_equal(error, 0);
}

TEST(a_check_names_the_cause_and_changes_nothing)
{
    assert_int_equal(fw_file_check("no/such"), ENOENT);
    assert_int_equal(fw_file_check(""), ENOENT);
    assert_int_equal(fw_file_check("."), EISDIR);
    assert_int_equal(fw_file_check("fresh"), 0);
    assert_int_equal(access("fresh", F_OK), -1);
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_int_equal(fw_file_check("pipe"), 0);
    assert_int_equal(unlink("pipe"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_old_file_stays_until_the_new_one_is_whole),
        cmocka_unit_test(a_full_disk_leaves_the_old_file),
        cmocka_unit_test(a_kill_while_writing_leaves_the_old_file),
        cmocka_unit_test(what_another_user_left_in_an_open_folder_is_not_used),
        cmocka_unit_test(a_link_is_followed_even_to_a_new_file),
        cmocka_unit_test(a_redirected_standard_stream_is_added_to),
        cmocka_unit_test(a_check_names_the_cause_and_changes_nothing),
    };
    if (!mkdtemp(folder) || chdir(folder) != 0)
        return 1;
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    /* The folder is empty only if no temporary file was left. */
    return failures || unlink("run") != 0 || chdir("..") != 0 || rmdir(folder) != 0;
}
