#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/options.h"
#include "support/test.h"

enum { REFUSED = FW_EXIT_BAD_INPUT, PARSED = 10 };

/* In a child, since the parser may end the process. Returns its exit status: PARSED, plus the last
 * count, 20 for --quiet, and 40 for each word that is left. */
static int parse(fw_option_syntax syntax, const char *line)
{
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        static char text[256], *argv[32];
        int argc = 0;
        snprintf(text, sizeof text, "program %s", line);
        for (char *word = strtok(text, " "); word; word = strtok(NULL, " "))
            argv[argc++] = word;
        int64_t count = 0;
        bool quiet = false;
        const fw_option more[] = {{"-q --quiet", .set = &quiet}, {0}};
        const fw_option table[] = {{"-n --count", .integer = &count, .high = 9}, {.more = more}};
        close(STDERR_FILENO);
        const long left = argv + argc - fw_parse_options(argc, argv, syntax, table, "");
        _exit((int)(PARSED + count + 20 * quiet + 40 * left));
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

TEST(each_syntax_has_its_rules)
{
    assert_int_equal(parse(FW_OPTIONS_ANYWHERE, "a --cou=3 b -q"), PARSED + 3 + 20 + 80);
    assert_int_equal(parse(FW_OPTIONS_ANYWHERE, "-qn4 -- -n"), PARSED + 4 + 20 + 40);
    assert_int_equal(parse(FW_OPTIONS_FIRST, "-n 2 a -q"), PARSED + 2 + 80);
    assert_int_equal(parse(FW_OPTIONS_EXACT, "-n 2 --quiet"), PARSED + 2 + 20);
    static const char *const inexact[] = {"--cou 3", "--count=3", "-n3", "--n 3", "-quiet", "a"};
    for (size_t i = 0; i < sizeof inexact / sizeof *inexact; i++)
        assert_int_equal(parse(FW_OPTIONS_EXACT, inexact[i]), REFUSED);
    assert_int_equal(parse(FW_OPTIONS_ANYWHERE, "-n 10"), REFUSED);
    assert_int_equal(parse(FW_OPTIONS_ANYWHERE, "--count"), REFUSED);
    assert_int_equal(parse(FW_OPTIONS_ANYWHERE, "--quiet=1"), REFUSED);
}

TEST(gnu_rules_read_alike_whatever_the_exact_ones_accept)
{
    static const char *const words[] = {"-n 3", "--count 7", "-q", "--quiet", "-n",    "5",
                                        "--",   "-",         "-:", "--=",     "-\xff", "WORD"};
    unsigned seed = 6;
    int accepted = 0;
    for (int trial = 0; trial < 150; trial++) {
        char line[128] = "";
        for (int left = rand_r(&seed) % 4; left >= 0; left--)
            snprintf(line + strlen(line), sizeof line - strlen(line), "%s ",
                     words[rand_r(&seed) % (sizeof words / sizeof *words)]);
        const int exact = parse(FW_OPTIONS_EXACT, line), gnu = parse(FW_OPTIONS_ANYWHERE, line);
        assert_true(gnu == REFUSED || gnu >= PARSED);
        assert_true(exact == REFUSED || exact == gnu);
        accepted += exact != REFUSED;
    }
    assert_true(accepted > 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_syntax_has_its_rules),
        cmocka_unit_test(gnu_rules_read_alike_whatever_the_exact_ones_accept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
